"""The short way to the busiest routes."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send


class Shortcut:
    """Calls a router's endpoints itself: routing and solving parameters cost more than a tweet.

    `Observer` answers its errors.
    """

    def __init__(self, app: ASGIApp, router: APIRouter) -> None:
        self._app = app
        self._routes: dict[str | None, dict[str, APIRoute]] = {}
        for route in router.routes:
            assert isinstance(route, APIRoute) and route.methods
            methods = {*route.methods, "HEAD"} if "GET" in route.methods else route.methods
            self._routes.setdefault(route.path, {}).update(dict.fromkeys(methods, route))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (methods := self._routes.get(scope.get("path"))):
            return await self._app(scope, receive, send)
        if not (route := methods.get(scope["method"])):
            # The router would name the methods of a path's first route alone.
            raise HTTPException(405, headers={"Allow": ", ".join(sorted(methods))})
        scope["route"] = route
        response = await route.endpoint(Request(scope, receive))
        await response(scope, receive, send)
