"""The application."""

import gc
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from sentiglot.api import browsing, logs, openapi, operation, page, problems, routes
from sentiglot.api.observer import Observer
from sentiglot.api.service import Service
from sentiglot.api.shortcut import Shortcut
from sentiglot.errors import SentiglotError
from sentiglot.settings import Settings, read_settings
from sentiglot.store import open_store


def create_app(settings: Settings) -> FastAPI:
    """The database is opened when the application starts, not here."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Service]]:
        with open_store(settings) as store:
            service = Service(store, settings)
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
        generate_unique_id_function=lambda route: route.name,
    )
    for router in (routes.direct, routes.catalogue, browsing.router, operation.router):
        app.include_router(router)
    page.install(app)
    app.openapi = partial(_document, app)  # type: ignore[method-assign]
    problems.install(app)
    # Outside FastAPI's own middleware, which the busiest routes then do not pass.
    app.middleware_stack = Observer(Shortcut(app.build_middleware_stack(), routes.direct))
    if origins := settings.cors_origins.replace(",", " ").split():
        app.middleware_stack = CORSMiddleware(
            app.middleware_stack,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "If-None-Match", "X-Request-ID"],
            expose_headers=["Content-Disposition", "ETag", "Retry-After", "X-Request-ID"]
            + [f"Sentiglot-{name}" for name in ("Credit", "Licence", "Release")],
        )
    return app


def _document(app: FastAPI) -> dict[str, Any]:
    document = openapi.document(app)
    document["components"]["schemas"] |= browsing.definitions()
    return document


def worker() -> FastAPI:
    """The application for a process that does nothing but serve."""
    logs.start((settings := read_settings()).log_level)
    try:
        with open_store(settings):
            pass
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
