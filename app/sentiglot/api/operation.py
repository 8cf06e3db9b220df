"""Routes for whoever runs the service: liveness, readiness and metrics."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from sentiglot.api import metrics, openapi, schemas
from sentiglot.api.bodies import respond
from sentiglot.api.problems import NotReadyError, documented
from sentiglot.api.routes import service_of

router = APIRouter()


@router.get("/health", responses=openapi.answer(schemas.Health))
async def health(request: Request) -> Response:
    """Answers as long as the worker lives."""
    service = service_of(request)
    state = {"release": service.current.id, "database": service.database_is_up}
    return respond({"status": "ok"} | state)


@router.get("/ready", responses=openapi.answer(schemas.Health) | documented(503))
async def ready(request: Request) -> Response:
    """Answers 200 only while the worker has languages, and can load any of them."""
    service = service_of(request)
    if not service.database_is_up:
        raise NotReadyError("The database is not available. Only languages in memory answer.")
    if not service.current.languages:
        raise NotReadyError("The release has no languages. Build or import one.")
    return await health(request)


@router.get("/metrics", response_class=PlainTextResponse)
def report_metrics() -> Response:
    """The metrics of all workers, for Prometheus."""
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
