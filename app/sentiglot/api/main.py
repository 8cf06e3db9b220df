"""The application."""

import gc
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from sentiglot.api import downloads, languages, logs, openapi, operation, page, problems, scoring
from sentiglot.api.connection import CountRequests
from sentiglot.api.files import routes as files
from sentiglot.api.observer import Observer
from sentiglot.api.service import Service
from sentiglot.errors import SentiglotError
from sentiglot.opening import open_source
from sentiglot.settings import Settings, read_settings


def create_app(settings: Settings) -> FastAPI:
    """The database is opened when the application starts, not here."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Service]]:
        service = Service(settings)
        service.start()
        try:
            yield {"service": service}
        finally:
            service.stop()
            logs.flush()

    app = FastAPIOffline(
        title="Sentiglot",
        version="1",
        summary="Look words up, score texts and download sentiment lexicons.",
        lifespan=lifespan,
        redoc_url=None,
        # FastAPI's own would record queries, and looks for an exporter at each request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=openapi.operation_id,
    )
    # The router tries its routes in order, so the busiest come first.
    app.router.routes[:0] = scoring.router.routes
    for routes in (languages, downloads, files, operation):
        app.include_router(routes.router)
    page.install(app)
    app.openapi = partial(openapi.document, app)  # type: ignore[method-assign]
    problems.install(app)
    app.add_middleware(Observer)
    app.add_middleware(CountRequests)
    if origins := settings.cors_origins.replace(",", " ").split():
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "If-None-Match", "X-Request-ID"],
            expose_headers=["Content-Disposition", "ETag", "Retry-After", "X-Request-ID"]
            + [f"Sentiglot-{name}" for name in ("Credit", "Licence", "Release")],
        )
    return app


def worker() -> FastAPI:
    """The application for a process that does nothing but serve."""
    logs.start((settings := read_settings()).log_level)
    try:
        open_source(settings).close()
    except SentiglotError as error:
        # Uvicorn starts such a worker again. If one failed later on, it would stop all the others.
        logs.log.error("%s", error)
        time.sleep(settings.refresh_seconds)
        sys.exit(1)
    # While a thread scores a batch, the event loop waits this long for each of its turns.
    sys.setswitchinterval(0.001)
    # A batch makes thousands of objects without cycles; searching them often is waste.
    gc.freeze()
    gc.set_threshold(50_000)
    return create_app(settings)
