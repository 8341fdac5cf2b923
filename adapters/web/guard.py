"""Keeps other web sites away from the game: the server answers only its own page, at its own address."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hotwash.adapters.web.seats.addresses import Address
from hotwash.domain import limits

LOOPBACK = "127.0.0.1"
BODY_BYTES = 256 * 1024
UPLOAD = "/api/upload"
PICTURE_UPLOAD = "/api/editor/upload"
"""The two routes whose body is a file."""

_PAGES = re.compile(r"/(games/[^/]+/?)?")
_SHARED_PAGES = re.compile(r"(/games/[^/]+)?/(seats/|join/[^/]+|host/[^/]+)")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Middleware that refuses other sites' requests and oversized bodies, and adds security headers."""

    def __init__(self, app: ASGIApp, port: int, shared: Address | None = None) -> None:
        self._app, self._shared = app, shared
        names = (LOOPBACK, "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | (set(names) if port == 80 else set())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = JSONResponse({"refused": refusal[1]}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        origins, opens = {f"http://{host}"}, bool(_PAGES.fullmatch(scope["path"]))
        if self._shared:
            origins |= {f"https://{host}", self._shared.origin}
            opens |= bool(_SHARED_PAGES.fullmatch(scope["path"]))
            if not self._shared.answers_to(host):
                return 403, "Hotwash does not answer to that name. Its host can give it with --url."
        elif host not in self._hosts:
            return 403, f"Hotwash answers only at {' and '.join(sorted(self._hosts))}."
        # A link from a chat or a forum may open the page. Nothing else may come from another site.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not opens
        if foreign or headers.get("origin", f"http://{host}") not in origins:
            return 403, "Hotwash answers only its own page."
        if scope["method"] == "POST":
            # A form on another site can send neither of these types.
            is_file = scope["path"] in (UPLOAD, PICTURE_UPLOAD)
            kind, most = (
                ("application/octet-stream", limits.FILE_BYTES) if is_file else ("application/json", BODY_BYTES)
            )
            if headers.get("content-type", "").partition(";")[0].strip() != kind:
                return 415, f"A change is sent as {kind}."
            length = headers.get("content-length", "")
            if not length.isdecimal() or len(length) > 9 or int(length) > most:
                return 413, f"A request states its length, which may be up to {most:,} bytes."
        return None
