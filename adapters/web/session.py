"""A game being served, and each request's locked access to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Annotated, NamedTuple, Protocol, TypeAlias

from fastapi import Depends, Query, Request

from hotwash.adapters.viewer.page_data import PageData
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.adapters.web.jobs import Jobs
from hotwash.adapters.web.reviews import Reviews
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.shared_game import SharedGame
from hotwash.adapters.web.seats.visit import Visit
from hotwash.domain.errors import Refused
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import Review

Report: TypeAlias = Callable[[PageData, Line, str | None, TurningPoints | None, Review | None], tuple[str, str]]
"""Makes the HTML report and its content security policy, given a line, a viewpoint, and what bots have found."""


class ReportWriter(Protocol):
    """Writes a report as files, of the kind that the path's suffix names."""

    def __call__(
        self,
        log: GameLog,
        line: Line,
        path: Path,
        *,
        side: str | None,
        turning: TurningPoints | None,
        review: Review | None,
    ) -> None: ...


class GameView(NamedTuple):
    """The game as one request sees it: one line, from one side or the umpire."""

    page_data: PageData
    log: GameLog
    line: Line
    side: str | None


class Session:
    """One open game, with its cached page data and its background jobs."""

    def __init__(
        self,
        log: GameLog,
        report: Report,
        branch: str = MAIN,
        only: str | None = None,
        *,
        writable: bool = True,
        write_report: ReportWriter | None = None,
    ) -> None:
        self.report, self.write_report = report, write_report
        self.path = Path(log.store.name)
        self.used = monotonic()
        """When a request last had it."""
        line = log.line(branch)
        self.page_data, self.branch, self.only, self.writable = PageData(log), line.name, line.side(only), writable
        self.jobs = Jobs()
        self.reviews = Reviews(self.jobs)
        self.turning_points: dict[tuple[str, str | None], tuple[tuple[str, int], TurningPoints]] = {}
        """For a line and a viewpoint: the turning points last found, and the head that they were found at."""
        self.follower: Callable[[GameView], None] | None = None
        """Is shown the session's own line before and after each request has the game."""
        self._log, self._lock = log, Lock()

    @contextmanager
    def view(self, branch: str | None = None, side: str | None = None) -> Iterator[GameView]:
        """Lock the game, load what other processes have written, and yield it for a branch and side."""
        with self._lock:
            self._log.refresh()
            self._follow()
            line = self._log.line(branch or self.branch)
            if self.only and line.side(side) not in (None, self.only):
                raise Refused(f"This server was started with --as {self.only}, and shows no other view.")
            yield GameView(self.page_data, self._log, line, self.only or line.side(side))
            self._follow()

    def turning_points_at(self, line: Line, side: str | None) -> TurningPoints | None:
        """Those that were found for the line as it now stands."""
        head, turning = self.turning_points.get((line.name, side), (None, None))
        return turning if head == (line.stream, len(line)) else None

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    def stop(self) -> None:
        """End its jobs. The game stays open, for whoever opened it to close."""
        self.jobs.end()

    def close(self) -> None:
        self.stop()
        with self._lock:
            self._log.store.close()

    def when_idle(self) -> None:
        """Copy SQLite's write-ahead log into the game file, unless a request holds the lock."""
        if self._lock.acquire(blocking=False):
            try:
                self._log.store.checkpoint()
            finally:
                self._lock.release()

    def _follow(self) -> None:
        if self.follower:
            self.follower(GameView(self.page_data, self._log, self._log.line(self.branch), None))


class RequestContext:
    """The session, and the branch and side that a request's query names. In a shared game, its seat decides."""

    def __init__(self, request: Request, branch: str | None, side: str | None) -> None:
        self._state, self._name = request.app.state, request.path_params.get("game")
        self.visit: Visit | None = request.state.visit if hasattr(self._state, "sharing") else None
        self._query = branch, side

    @cached_property
    def session(self) -> Session:
        """It may have to be opened, so it is first asked for in the route's thread."""
        if self.visit:
            return self.visit.session()
        session: Session = self._state.session if self._name is None else self._state.folder.session(self._name)
        return session

    @property
    def admitted(self) -> Visit:
        assert self.visit, "only a shared game has this route"
        return self.visit

    @property
    def shared(self) -> SharedGame:
        return self.admitted.shared

    @property
    def seat(self) -> Seat | None:
        """The seat that limits this request. The umpire's limits nothing."""
        return self.visit.seat if self.visit and self.visit.seat.kind != "umpire" else None

    @contextmanager
    def view(self) -> Iterator[GameView]:
        """Lock the game, and yield the view that the request names."""
        with self.visit.view(self.session, *self._query) if self.visit else self.session.view(*self._query) as view:
            yield view


async def _context(
    request: Request, branch: str | None = None, side: Annotated[str | None, Query(alias="as")] = None
) -> RequestContext:
    """A coroutine, because FastAPI would give anything else a thread of its own."""
    return RequestContext(request, branch, side)


Context = Annotated[RequestContext, Depends(_context)]
