"""One game being served. Requests take turns at it, and each sees what the command line has written meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated, Any, NamedTuple, TypeAlias

from fastapi import Depends, Query, Request

from hotwash.adapters.viewer.page_data import PageData
from hotwash.adapters.web.jobs import Jobs
from hotwash.domain.errors import Refused
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line

Report: TypeAlias = Callable[[PageData, Line, str | None, Any], tuple[str, str]]
"""Makes the HTML report and its content security policy, given a line, a viewpoint and any turning points."""


class Seat(NamedTuple):
    """The game from one line and one viewpoint."""

    page_data: PageData
    log: GameLog
    line: Line
    side: str | None


class Session:
    def __init__(
        self, log: GameLog, report: Report, branch: str = MAIN, only: str | None = None, *, writable: bool = True
    ) -> None:
        self.report = report
        line = log.line(branch)
        self.page_data, self.branch, self.only, self.writable = PageData(log), line.name, line.side(only), writable
        self.jobs = Jobs()
        self.turning: dict[tuple[str, str | None], tuple[tuple[str, int], dict[str, Any]]] = {}
        """For a line and a viewpoint: the turning points last found, and the head that they were found at."""
        self._log, self._turns = log, Lock()

    @contextmanager
    def seat(self, branch: str | None = None, side: str | None = None) -> Iterator[Seat]:
        with self._turns:
            self._log.refresh()
            line = self._log.line(branch or self.branch)
            if self.only and line.side(side) not in (None, self.only):
                raise Refused(f"This server was started with --as {self.only}, and shows no other view.")
            yield Seat(self.page_data, self._log, line, self.only or line.side(side))

    def rest(self) -> None:
        """Bring the single file up to date, unless a request is at work."""
        if self._turns.acquire(blocking=False):
            try:
                self._log.store.checkpoint()
            finally:
                self._turns.release()


class Visit:
    """A request's line and viewpoint. Entering it takes the game's turn."""

    def __init__(
        self, request: Request, branch: str | None = None, side: Annotated[str | None, Query(alias="as")] = None
    ) -> None:
        self.session: Session = request.app.state.session
        self._view = branch, side

    @contextmanager
    def seated(self) -> Iterator[Seat]:
        with self.session.seat(*self._view) as seat:
            yield seat


Visiting = Annotated[Visit, Depends()]
