"""The local server: one game, or a folder of them with its home page."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response

from hotwash.adapters import debug
from hotwash.adapters.viewer import assets
from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.guard import LOOPBACK, Guard
from hotwash.adapters.web.listing import has_secrets
from hotwash.adapters.web.results import in_page_words
from hotwash.adapters.web.routes import disputes, editor, files, home, links, read, whatif, write
from hotwash.adapters.web.session import Context, Session
from hotwash.domain.errors import Impossible, Refused, Stale

USUAL_PORT = 8765
IDLE_SECONDS = 0.25


def application(served: Session | Folder, port: int) -> FastAPI:
    """The ASGI application, which accepts requests only for this port.

    One game is served at `/`. A folder has its home page there, and each game at `/games/NAME/`.
    """

    @asynccontextmanager
    async def checkpointing(_: FastAPI) -> AsyncIterator[None]:
        async def when_idle() -> None:
            while True:
                await asyncio.sleep(IDLE_SECONDS)
                await asyncio.to_thread(served.when_idle)

        task = asyncio.create_task(when_idle())
        yield
        task.cancel()
        await asyncio.to_thread(served.stop)

    app = FastAPI(lifespan=checkpointing, openapi_url=None)
    app.add_middleware(Guard, port=port)
    for kind in (Refused, Impossible, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    game = APIRouter()
    for module in (read, write, disputes, whatif, files, links):
        game.include_router(module.router)
    game.get("/")(_page)
    game.get("/report")(_report)
    game.get("/static/{name}")(_file)
    if isinstance(served, Folder):
        app.state.folder = served
        for router in (home.router, editor.router, editor.uploads):
            app.include_router(router)
        app.get("/")(_home_page)
        app.get("/static/{name}")(_file)
        app.include_router(game, prefix="/games/{game}")
    else:
        app.state.session = served
        app.include_router(game)
    return app


def listen(port: int | None) -> socket.socket:
    """A loopback socket: on this port, or else on the usual one if that is free, so that old links go on working."""
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise Refused(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from None
    # Connections inherit this. Without it, a reply's body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server(served: Session | Folder, listener: socket.socket) -> uvicorn.Server:
    """A server for a game or a folder, to be run on `listener`."""
    app = application(served, listener.getsockname()[1])
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2))


def _home_page() -> HTMLResponse:
    return HTMLResponse(assets.render(__package__, "home.html.jinja", problem=None))


def _page(context: Context, request: Request) -> HTMLResponse:
    session = context.session
    with session.view() as (page_data, log, _, _):
        config = page_data.config(session.branch, session.only, writable=session.writable)
        served = {
            "game": log.journal.game,
            "file": session.path.name.encode("utf-8", "replace").decode(),
            "secrets": has_secrets(log),
            "bots": list(log.journal.settings.bots),
            "home": "game" in request.path_params,
        }
    return HTMLResponse(
        assets.render(__package__, "page.html.jinja", sheet=page_data.sheet, config=config, served=served)
    )


def _report(context: Context) -> Response:
    with context.view() as (page_data, _, line, side):
        page, policy = context.session.report(page_data, line, side, context.session.turning_points_at(line, side))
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
    if folder := getattr(request.app.state, "folder", None):
        cause = in_page_words(cause, folder.path)
        if request.url.path.endswith("/"):
            return HTMLResponse(assets.render(__package__, "home.html.jinja", problem=cause), 404)
    return JSONResponse({"refused": cause}, 409 if isinstance(error, Stale) else 400)
