"""The short way to the busiest routes."""

from fastapi import APIRouter, Request
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api import problems
from app.errors import SentiglotError


class Shortcut:
    """Calls a router's endpoints itself: routing and solving parameters cost more than a tweet.

    It is the innermost middleware, so all others still apply.
    """

    def __init__(self, app: ASGIApp, router: APIRouter) -> None:
        self._app = app
        self._endpoints = {
            (method, route.path): route.endpoint
            for route in router.routes
            if isinstance(route, APIRoute)
            for method in route.methods or ()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        endpoint = scope["type"] == "http" and self._endpoints.get((scope["method"], scope["path"]))
        if not endpoint:
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            response = await endpoint(request)
        except (SentiglotError, ClientDisconnect) as error:
            response = await problems.handle(request, error)
        await response(scope, receive, send)
