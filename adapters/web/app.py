"""The local server: the page, its files, and the requests that it makes."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response

from hotwash.adapters import debug
from hotwash.adapters.viewer import assets
from hotwash.adapters.web.guard import LOOPBACK, Guard
from hotwash.adapters.web.routes import disputes, read, whatif, write
from hotwash.adapters.web.session import Context, Session
from hotwash.domain.errors import Impossible, Refused, Stale

USUAL_PORT = 8765
IDLE_SECONDS = 0.25


def application(session: Session, port: int) -> FastAPI:
    """The ASGI application for a session, which accepts requests only for this port."""

    @asynccontextmanager
    async def checkpointing(_: FastAPI) -> AsyncIterator[None]:
        async def when_idle() -> None:
            while True:
                await asyncio.sleep(IDLE_SECONDS)
                await asyncio.to_thread(session.checkpoint)

        task = asyncio.create_task(when_idle())
        yield
        task.cancel()
        await asyncio.to_thread(session.jobs.end)

    app = FastAPI(lifespan=checkpointing, openapi_url=None)
    app.state.session = session
    app.add_middleware(Guard, port=port)
    for kind in (Refused, Impossible, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    for module in (read, write, disputes, whatif):
        app.include_router(module.router)
    app.get("/")(_page)
    app.get("/report")(_report)
    app.get("/static/{name}")(_file)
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


def server(session: Session, listener: socket.socket) -> uvicorn.Server:
    """A server for a session, to be run on `listener`."""
    app = application(session, listener.getsockname()[1])
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2))


def _page(context: Context) -> HTMLResponse:
    session = context.session
    config = session.page_data.config(session.branch, session.only, writable=session.writable)
    return HTMLResponse(assets.render(__package__, "page.html.jinja", sheet=session.page_data.sheet, config=config))


def _report(context: Context) -> Response:
    with context.view() as (page_data, _, line, side):
        head, turning = context.session.turning_points.get((line.name, side), (None, None))
        page, policy = context.session.report(
            page_data, line, side, turning if head == (line.stream, len(line)) else None
        )
    return HTMLResponse(page, headers={"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"})


def _file(name: str) -> Response:
    if name not in assets.static_files():
        return JSONResponse({"refused": "There is no such file."}, 404)
    # Stated here, because Windows takes a file's type from a registry that is often wrong about scripts.
    return Response(assets.static_files()[name], media_type="text/css" if name.endswith(".css") else "text/javascript")


def _refusal(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:5])
        return JSONResponse({"refused": f"That request cannot be read. {faults}."}, 422)
    debug.trace(error)
    cause = f"The rules cannot go on: {error}. Nothing was written." if isinstance(error, Impossible) else str(error)
    return JSONResponse(
        {"refused": cause.encode("utf-8", "replace").decode()}, 409 if isinstance(error, Stale) else 400
    )
