"""The reviews of a served game. The latest of each line and view is kept for as long as the server runs."""

from time import perf_counter
from typing import NamedTuple, TypedDict

from hotwash.adapters.drawing.curve import ChartPoint
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.viewer.analysis import of_review
from hotwash.adapters.viewer.analysis_types import Analysis
from hotwash.adapters.viewer.turning_points import chart_points
from hotwash.adapters.web.jobs import Details, Jobs, Subject
from hotwash.adapters.web.replies import JobHandle
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import CurvePoint, Review
from hotwash.replays.review.review import review
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import SEED, Trial
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import Start

TIMED_GAMES = 3
TIMING_SECONDS = 2
"""No more games are timed once this long has gone."""


class UnderWay(TypedDict):
    """`curve` is empty until there is a first rough one."""

    handle: JobHandle
    curve: list[ChartPoint]


class Finished(NamedTuple):
    line: Line
    found: Review
    shown: Analysis

    def holds_for(self, line: Line) -> bool:
        """Whether nothing that was reviewed has been taken back. Play may have gone on."""
        return self.line.shared_with(line) == len(self.line)


class Reviews:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._finished: dict[tuple[str, str | None], Finished] = {}
        self._latest: tuple[Line, str | None, UnderWay] | None = None
        self._game_seconds = 0.0

    def start(self, sheet: Sheet, line: Line, side: str | None, games: int) -> JobHandle:
        """`line` must be a copy, which later play does not change."""
        curve: list[ChartPoint] = []

        def show_early(points: list[CurvePoint]) -> None:
            curve[:] = chart_points(points)

        def work(runner: Runner) -> tuple[Analysis, Details]:
            found = review(line, side, games=games, runner=runner, on_curve=show_early)
            shown, before = of_review(sheet, line, found), self.finished(line, side)
            if not (found["stopped"] and before and before.holds_for(line) and not before.found["stopped"]):
                self._finished[line.name, side] = Finished(line, found, shown)
            return shown, None

        handle = self._jobs.handle(self._jobs.start(work, Subject("review", side)))
        self._latest = line, side, {"handle": handle, "curve": curve}
        return handle

    def under_way(self, line: Line, side: str | None) -> UnderWay | None:
        if self._latest is None:
            return None
        reviewed, viewer, progress = self._latest
        same = (reviewed.name, viewer) == (line.name, side) and reviewed.shared_with(line) == len(reviewed)
        return progress if same and self._jobs.is_running(progress["handle"]["job"]) else None

    def finished(self, line: Line, side: str | None) -> Finished | None:
        return self._finished.get((line.name, side))

    def for_report(self, line: Line, side: str | None) -> Review | None:
        """One that ran to its end, of the line as it now stands."""
        kept = self.finished(line, side)
        whole = kept and kept.holds_for(line) and len(kept.line) == len(line) and not kept.found["stopped"]
        return kept.found if kept and whole else None

    def game_seconds(self, line: Line) -> float:
        """How long a whole generated game takes on this machine. It is measured once."""
        if not self._game_seconds:
            trial, times = Trial(Start(State.start(line.opening)), assign_bots(line.opening), SEED), list[float]()
            referee = trial.referee()
            while len(times) < TIMED_GAMES and (len(times) < 2 or sum(times) < TIMING_SECONDS):
                began = perf_counter()
                trial.play(referee, len(times) + 1)
                times.append(perf_counter() - began)
            # The first also works out the map's distances and sight lines.
            self._game_seconds = sum(times[1:]) / len(times[1:])
        return self._game_seconds
