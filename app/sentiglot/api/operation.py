"""Routes for whoever runs the service: liveness, readiness and metrics."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from sentiglot.api import metrics, schemas
from sentiglot.api.bodies import respond
from sentiglot.api.parameters import refuse_query
from sentiglot.api.problems import NotReadyError, documented
from sentiglot.api.service import service_of


async def _no_parameters(request: Request) -> None:
    # As a coroutine it takes no thread, so a probe is answered however busy the threads are.
    refuse_query(request)


router = APIRouter(dependencies=[Depends(_no_parameters)], responses=documented(422))


@router.get("/health", response_model=schemas.Health)
async def health(request: Request) -> Response:
    """Answers as long as the worker lives."""
    service = service_of(request)
    state = {"release": service.current.release, "database": service.database_is_up}
    return respond({"status": "ok"} | state)


@router.get("/ready", response_model=schemas.Health, responses=documented(503))
async def ready(request: Request) -> Response:
    """Answers 200 only while the worker has languages, and can load any of them."""
    service = service_of(request)
    if not service.database_is_up:
        raise NotReadyError("The database is not available. Only languages in memory answer.")
    if not service.current.catalogue.languages:
        raise NotReadyError("The release has no languages. Build or import one.")
    return await health(request)


@router.get("/metrics", response_class=PlainTextResponse)
def report_metrics() -> Response:
    """The metrics of all workers, for Prometheus."""
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
