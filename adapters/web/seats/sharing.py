"""A server's shared games: who is behind each request, and keeping each game's seats up with its play."""

from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from secrets import compare_digest, token_urlsafe
from threading import Semaphore
from urllib.parse import quote

from fastapi import Request

from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.listing import stamps_of
from hotwash.adapters.web.seats import limits, notifying, permissions, undo, waiting
from hotwash.adapters.web.seats.addresses import Address
from hotwash.adapters.web.seats.permissions import Forbidden, Permission
from hotwash.adapters.web.seats.record import SECRET_BYTES, digest, path_beside
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.shared_game import SharedGame
from hotwash.adapters.web.seats.visit import HOST_SEAT, Visit
from hotwash.adapters.web.session import GameView, Session
from hotwash.domain.errors import Impossible, Refused

GAME_PREFIX = "/games/{game}"
UPDATES = "GET /api/updates"


class Sharing:
    """The host's link lasts as long as the server does. Nobody is trusted for being on this machine, as a proxy is."""

    def __init__(self, served: Session | Folder, address: Address) -> None:
        self.address, self._served = address, served
        self.host_cookie = f"hotwash-host-{address.port}"
        self.stopping = False
        self._host_token = token_urlsafe(SECRET_BYTES)
        self._games: dict[str | None, SharedGame] = {}
        self._stamps: dict[str | None, object] = {}
        self._what_ifs = Semaphore(limits.WHAT_IFS_AT_ONCE)

    @property
    def host_link(self) -> str:
        return f"{self.address.url}host/{self._host_token}"

    @property
    def pages(self) -> int:
        return sum(len(game.listeners) for game in list(self._games.values()))

    def is_hosts(self, token: str) -> bool:
        return compare_digest(digest(token), digest(self._host_token))

    def links(self, name: str | None = None) -> list[tuple[Seat, str]]:
        shared = self.game(name, create=True)
        with self._session(name, shared).view() as view:
            return shared.links(view.log, view.line)

    def game(self, name: str | None, *, create: bool = False) -> SharedGame:
        """A game's seats, without opening it. A stranger is told the same whether or not there is such a game."""
        if name not in self._games:
            if isinstance(self._served, Session):
                shared = SharedGame(self._served.path, self.address.url, self._served.branch)
            elif path := self._file(self._served, name or "", create):
                shared = SharedGame(path, f"{self.address.url}games/{quote(path.name)}/")
            else:
                raise Forbidden(Permission.WATCH.value)
            self._games.setdefault(name, shared)
        return self._games[name]

    async def admit(self, request: Request) -> AsyncIterator[None]:
        """Runs before every route. It refuses the request, or leaves its `Visit` for the route's context."""
        name = request.path_params.get("game")
        route = _route_of(request)
        needed = permissions.needed_for(route, in_game=name is not None or isinstance(self._served, Session))
        is_host = request.state.is_host = self.is_hosts(request.cookies.get(self.host_cookie, ""))
        if needed is Permission.HOST and not is_host:
            raise Forbidden(needed.value)
        if needed is Permission.PUBLIC or (name is None and isinstance(self._served, Folder)):
            yield
            return
        shared = self.game(name, create=is_host)
        seat, token = (HOST_SEAT, None) if needed is Permission.HOST else _seat_of(request, shared, is_host)
        if needed is not Permission.HOST:
            permissions.require(seat, needed)
        shared.requests.spend(seat.name)
        if needed is Permission.REMARK and seat.plays:
            shared.remarks.spend(seat.name)
        if route == UPDATES:
            shared.listeners.check_room(seat.name, self.pages)
        request.state.visit = Visit(shared, seat, token, needed, partial(self._session, name, shared))
        async with nullcontext() if route == UPDATES else shared.at_once:
            yield

    def when_idle(self) -> None:
        """Notice what other programs write to a game that somebody is watching."""
        for name, shared in list(self._games.items()):
            if len(shared.listeners) and self._stamps.get(name) != (stamps := stamps_of(shared.path)):
                with suppress(Refused):
                    if (session := self._session(name, shared)).is_busy:
                        continue
                    with session.view():
                        pass
                self._stamps[name] = stamps

    def stop(self) -> None:
        """End every stream of updates, which the server would otherwise wait for."""
        self.stopping = True
        for shared in self._games.values():
            shared.listeners.wake()

    def _session(self, name: str | None, shared: SharedGame) -> Session:
        session = self._served if isinstance(self._served, Session) else self._served.session(name or "")
        session.follower, session.jobs.slots = partial(_follow, shared), self._what_ifs
        return session

    def _file(self, folder: Folder, name: str, create: bool) -> Path | None:
        try:
            path = folder.file(name)
        except Refused:
            if create:
                raise
            return None
        return path if create or path_beside(path).exists() else None


def cookie_name(shared: SharedGame) -> str:
    return f"hotwash-{shared.record.id}"


def held_tokens(request: Request, shared: SharedGame) -> list[str]:
    """A browser may hold several seats of a game. The one that it joined last comes first."""
    return [
        token for token in request.cookies.get(cookie_name(shared), "").split(".")[: limits.SEATS_A_BROWSER] if token
    ]


def _route_of(request: Request) -> str:
    """The verb and the path's pattern, within its game if it has one."""
    # Some releases of FastAPI leave the prefixes of including routers out of a route's own path.
    own = request.scope["route"].path.split("/")[1:]
    parts = [*request.scope["path"].split("/")[1 : -len(own)], *own]
    if "game" in request.path_params:
        del parts[: GAME_PREFIX.count("/")]
    return f"{request.method} /{'/'.join(parts)}"


def _seat_of(request: Request, shared: SharedGame, is_host: bool) -> tuple[Seat, str | None]:
    """The seat that the page names, or else the last joined. A host who has joined one is never made the umpire."""
    tokens, named = held_tokens(request, shared), request.query_params.get("seat")
    for token in tokens if named else tokens[:1]:
        if (seat := shared.seat_for(token)) and named in (None, "", seat.name):
            return seat, token
    if is_host and not tokens and not named:
        return HOST_SEAT, None
    raise Forbidden(Permission.WATCH.value)


def _follow(shared: SharedGame, view: GameView) -> None:
    """After any change: play what was waiting for it, and tell the pages and the players."""

    def version() -> str:
        return f"{view.log.journal.game}.{view.page_data.version}.{shared.record.revision}"

    if shared.version == version():
        return
    held = shared.record
    if held.game == view.log.journal.game and (held.waiting or held.undo or held.addresses):
        # The request that made the change has succeeded, whatever comes of this.
        with suppress(Refused, Impossible):
            with shared.changing() as kept:
                with suppress(Refused, Impossible):
                    waiting.play_waiting(kept, view.log, view.line)
                undo.lapse(kept, view.log, view.line)
                to_move = notifying.newly_to_move(kept, view)
            for name in to_move:
                notifying.send_later(shared, name, view.line.opening.title)
    shared.version = version()
    shared.listeners.wake()
