"""The web application: the API and the pages, behind the guards."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from perilous.errors import NotFound, Refusal
from perilous.hosting import Host
from perilous.hosting.limits import Pace
from perilous.hosting.links import Links
from perilous.web import api, api_schema, pages
from perilous.web.guards import Guards, error_response, refused
from perilous.web.options import Options
from perilous.web.pages.odds import Charts


def create_app(host: Host, options: Options, started: Callable[[], Awaitable[None]] | None = None) -> FastAPI:
    """The app opens the host, awaits `started` before it serves, and closes the host when it stops."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with host:
            if started:
                await started()
            yield

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.host, app.state.options = host, options
    app.state.new_tables = Pace(host.limits.rate and 1 / 60, 20, "That is a lot of new tables. Wait a minute.")
    app.state.uploads = Pace(host.limits.rate and 1 / 10, 30, "That is a lot of uploads. Wait a few seconds.")
    app.state.links, app.state.charts = Links(host), Charts()
    app.add_middleware(Guards, options=options)
    for kind in (Refusal, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, failed)
    for operation in api.OPERATIONS:
        app.add_route(operation.path, operation.handler, [operation.method])
    app.add_route("/api/openapi.json", _openapi)
    pages.install(app)
    return app


async def _openapi(request: Request) -> Response:
    return Response(await asyncio.to_thread(api_schema.document), media_type="application/json")


async def failed(request: Request, error: Exception) -> Response:
    """Whatever went wrong, in the API's one shape; or, for a person who followed a link, as a page."""
    if request.method == "GET" and "text/html" in request.headers.get("accept", "") and "/api/" not in request.url.path:
        if isinstance(error, HTTPException) and error.status_code == 404:
            return pages.shut(NotFound())
        if isinstance(error, Refusal):
            return pages.shut(error)
    if isinstance(error, Refusal):
        return refused(error)
    if isinstance(error, ClientDisconnect):
        return error_response(422, "malformed", "The request was cut off.")
    if isinstance(error, HTTPException):
        message = "There is nothing at that address." if error.status_code == 404 else f"{error.detail}."
        response = error_response(error.status_code, "not_found" if error.status_code == 404 else "refused", message)
        response.headers.update(error.headers or {})
        return response
    return error_response(500, "fault", "That is a fault in Perilous. The server's log has the details.")
