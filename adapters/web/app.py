"""The server: one game, or a folder of them with its home page."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from errno import EACCES, EADDRINUSE

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response

from hotwash.adapters import debug
from hotwash.adapters.viewer import assets
from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.guard import LOOPBACK, Guard
from hotwash.adapters.web.listing import has_secrets
from hotwash.adapters.web.results import in_page_words
from hotwash.adapters.web.routes import (
    disputes,
    editor,
    files,
    home,
    hosting,
    links,
    read,
    review,
    seated,
    whatif,
    write,
)
from hotwash.adapters.web.seats.limits import CONNECTIONS, TooMany
from hotwash.adapters.web.seats.permissions import Forbidden
from hotwash.adapters.web.seats.sharing import GAME_PREFIX, Sharing
from hotwash.adapters.web.session import Context, Session
from hotwash.domain.errors import Impossible, Refused, Stale, quoted
from hotwash.replays.play.players import NotYours

USUAL_PORT = 8765
IDLE_SECONDS = 0.25
_STATUS = {Stale: 409, Forbidden: 403, NotYours: 403, TooMany: 429}


def application(served: Session | Folder, port: int, sharing: Sharing | None = None) -> FastAPI:
    """The ASGI application, which accepts requests only for this port.

    One game is served at `/`. A folder has its home page there, and each game at `/games/NAME/`.
    With `sharing`, every request needs a seat's permission or the host's.
    """

    @asynccontextmanager
    async def checkpointing(_: FastAPI) -> AsyncIterator[None]:
        async def when_idle() -> None:
            while True:
                await asyncio.sleep(IDLE_SECONDS)
                await asyncio.to_thread(served.when_idle)
                if sharing:
                    await asyncio.to_thread(sharing.when_idle)

        task = asyncio.create_task(when_idle())
        yield
        task.cancel()
        await asyncio.to_thread(served.stop)

    app = FastAPI(lifespan=checkpointing, openapi_url=None, dependencies=[Depends(sharing.admit)] if sharing else [])
    app.add_middleware(Guard, port=port, shared=sharing.address if sharing else None)
    for kind in (Refused, Impossible, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    game = APIRouter()
    for module in (read, write, disputes, whatif, review, files, links):
        game.include_router(module.router)
    if sharing:
        app.state.sharing = sharing
        app.include_router(hosting.front)
        game.include_router(hosting.router)
        game.include_router(seated.router)
    game.get("/")(_page)
    game.get("/report")(_report)
    game.get("/static/{name}")(_file)
    if isinstance(served, Folder):
        app.state.folder = served
        for router in (home.router, editor.router, editor.uploads):
            app.include_router(router)
        app.get("/")(_home_page)
        app.get("/static/{name}")(_file)
        if sharing:
            app.get("/seats/")(hosting.page)
        app.include_router(game, prefix=GAME_PREFIX)
    else:
        app.state.session = served
        app.include_router(game)
    return app


def listen(port: int | None, host: str = LOOPBACK) -> socket.socket:
    """A socket: on this port, or else on the usual one if that is free, so that old links go on working."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:
        if port is None:
            return listen(0, host)
        if not isinstance(error, OSError) or (host != LOOPBACK and error.errno not in (EADDRINUSE, EACCES)):
            raise Refused(f"Cannot listen on {quoted(host)}. Give --host one of this machine's addresses.") from None
        raise Refused(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from None
    # Connections inherit this. Without it, a reply's body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server(served: Session | Folder, listener: socket.socket, sharing: Sharing | None = None) -> uvicorn.Server:
    """A server for a game or a folder, to be run on `listener`."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            if sharing:
                sharing.stop()
            await super().shutdown(sockets)

    app, most = application(served, listener.getsockname()[1], sharing), CONNECTIONS if sharing else None
    return Server(
        uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2, limit_concurrency=most)
    )


def _home_page() -> HTMLResponse:
    return HTMLResponse(assets.render(__package__, "home.html.jinja", problem=None))


def _page(context: Context, request: Request) -> HTMLResponse:
    session, visit = context.session, context.visit
    with context.view() if visit else session.view() as (page_data, log, _, _):
        only = visit.seat.view if visit else session.only
        writable = session.writable and (context.seat is None or context.seat.plays)
        config = page_data.config(session.branch, only, writable=writable)
        served: dict[str, object] = {
            "game": log.journal.game,
            "file": session.path.name.encode("utf-8", "replace").decode(),
            "secrets": has_secrets(log),
            "bots": list(log.journal.settings.bots),
            "home": "game" in request.path_params and (visit is None or request.state.is_host),
        }
        if visit:
            seat = visit.seat.model_dump(include={"name", "title", "kind"})
            served["seat"] = seat | {"host": request.state.is_host}
    return HTMLResponse(
        assets.render(__package__, "page.html.jinja", sheet=page_data.sheet, config=config, served=served)
    )


def _report(context: Context) -> Response:
    session = context.session
    with context.view() as (page_data, _, line, side):
        found = session.turning_points_at(line, side), session.reviews.for_report(line, side)
        page, policy = session.report(page_data, line, side, *found)
    return HTMLResponse(page, headers={"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"})


def _file(name: str) -> Response:
    if name not in assets.static_files():
        return JSONResponse({"refused": "There is no such file."}, 404)
    # Stated here, because Windows takes a file's type from a registry that is often wrong about scripts.
    return Response(assets.static_files()[name], media_type="text/css" if name.endswith(".css") else "text/javascript")


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:5])
        return JSONResponse({"refused": f"That request cannot be read. {faults}."}, 422)
    debug.trace(error)
    cause = f"The rules cannot go on: {error}. Nothing was written." if isinstance(error, Impossible) else str(error)
    cause = cause.encode("utf-8", "replace").decode()
    status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
    if folder := getattr(request.app.state, "folder", None):
        cause = in_page_words(cause, folder.path)
    if hasattr(request.app.state, "sharing") and not re.match(r"(/games/[^/]+)?/api/", request.url.path):
        return HTMLResponse(assets.render(__package__, "refused.html.jinja", problem=cause), status)
    if folder and request.url.path.endswith("/"):
        return HTMLResponse(assets.render(__package__, "home.html.jinja", problem=cause), 404)
    return JSONResponse({"refused": cause}, status)
