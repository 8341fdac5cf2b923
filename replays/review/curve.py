"""The expected final lead at marks through a played game, from games that bots play on from each."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import log2
from statistics import fmean, pstdev
from typing import NamedTuple

from hotwash.replays.log.lines import Line
from hotwash.replays.review.estimates import estimate, is_clear
from hotwash.replays.review.model import Model
from hotwash.replays.review.moments import moments
from hotwash.replays.review.results import CurvePoint
from hotwash.replays.review.sampling import Outcome, Sampler, Watch, gains, outcome
from hotwash.replays.whatif.playouts import Trial, lead
from hotwash.replays.whatif.starts import first_secret, start_at

STRETCHES = 10
SNAPSHOTS = 24
"""In a whole game, for fitting the model."""
OBJECTIVE_WORTH = 1.5
"""In standard deviations of the lead, when choosing which stretch to halve."""


class Stretch(NamedTuple):
    """From one mark to a later one. A mark is the number of the moments that have been played."""

    start: int
    stop: int


class Curve:
    """The outcomes of games from each mark. Marks share their dice, so changes are measured in pairs."""

    def __init__(
        self, line: Line, viewer: str | None, side: str, seats: Mapping[str, str], seed: int, sampler: Sampler
    ) -> None:
        self.line, self.viewer, self.side, self.seats, self.seed = line, viewer, side, seats, seed
        self.sampler = sampler
        self.secret = first_secret(line, viewer)
        """The first event that was kept from the viewer."""
        end = len(line) if line.state().over or self.secret is None else line.step_start(len(line))
        self.moments = [moment for moment in moments(line, viewer) if moment.after < end]
        self.events = [*(moment.after for moment in self.moments), end]
        """The event that each mark comes after."""
        count = len(self.moments)
        edits = [index for index, moment in enumerate(self.moments) if "umpire" in moment.kinds]
        even = {count * part // STRETCHES for part in range(STRETCHES + 1)}
        self.first_marks = sorted(even | {*edits} | {index + 1 for index in edits})
        """Evenly spaced, and on both sides of the umpire's edits, which are neither the plan nor the dice."""
        self.outcomes: dict[int, list[Outcome]] = {}

    @property
    def games(self) -> int:
        """The games that every one of the first marks has."""
        return min(len(self.outcomes[mark]) for mark in self.first_marks)

    @property
    def spread(self) -> float:
        """The standard deviation of the final lead, from the start."""
        return max(pstdev(one.leads[self.side] for one in self.outcomes[0]), 1)

    def begin(self) -> None:
        """Play one game from each of the first marks, even after a stop. It shows what more would cost."""
        for mark in self.first_marks:
            if known := self._known(mark):
                self.outcomes[mark] = [known]
            else:
                self.outcomes[mark] = [outcome(self.line.referee, trial := self._trial(mark), 1)]
                self.sampler.count(trial, self.outcomes[mark])
        self._measure_length()

    def extend(self, marks: Sequence[int], games: int, *, snapshots: bool = False) -> None:
        """Bring marks that have equally many games up to this many. A stop may leave them with fewer."""
        runs = range(len(self.outcomes.get(marks[0], ())) + 1, games + 1)
        known = {mark: self._known(mark) for mark in marks}
        live = [mark for mark in marks if not known[mark]]
        every = max(1, round(self.sampler.length / SNAPSHOTS))
        watch = Watch(Model(self.side, self.viewer), every=every) if snapshots else None
        columns = self.sampler.play([self._trial(mark) for mark in live], runs, self.cost_of_all(live), watch)
        played, count = dict(zip(live, columns, strict=True)), min(map(len, columns), default=len(runs))
        for mark in marks if count else ():
            end = known[mark]
            self.outcomes.setdefault(mark, []).extend([end] * count if end else played[mark])
        self._measure_length()

    def bisect(self, budget: float, games: int, lost: Sequence[tuple[str, str]]) -> float:
        """Halve, again and again, a stretch in which the lead clearly changes or one of the `lost` objectives fades.

        Returns what is left of the budget.
        """
        while not self.sampler.stopped:
            size, (start, stop) = max((self._interest(stretch, lost), stretch) for stretch in self.stretches())
            middle = (start + stop) // 2
            cost = games * self.cost(self.events[middle])
            if not size or cost > budget:
                break
            self.extend([middle], games)
            budget -= cost
        return budget

    def cost(self, n: int) -> float:
        """What a game from just after event `n` takes, in whole games."""
        marks = [mark for mark in sorted(self.outcomes) if mark == 0 or self.events[mark] <= n]
        return (1 + fmean(one.steps for one in self.outcomes[marks[-1]])) / self.sampler.length

    def cost_of_all(self, marks: Iterable[int]) -> float:
        return sum(self.cost(self.events[mark]) for mark in marks)

    def stretches(self) -> list[Stretch]:
        return [Stretch(*pair) for pair in pairwise(sorted(self.outcomes))]

    def stretch_of(self, n: int) -> Stretch:
        stretches = self.stretches()
        return stretches[max(bisect_right(stretches, n - 1, key=lambda stretch: self.events[stretch.start]) - 1, 0)]

    def span(self, stretch: Stretch) -> range:
        """The numbers of a stretch's events."""
        return range(self.events[stretch.start] + 1, self.events[stretch.stop] + 1)

    def change(self, stretch: Stretch, side: str | None = None) -> list[float]:
        return gains(self.outcomes[stretch.start], self.outcomes[stretch.stop], side or self.side)

    def chance_change(self, stretch: Stretch, objective: tuple[str, str]) -> list[float]:
        pairs = zip(self.outcomes[stretch.start], self.outcomes[stretch.stop], strict=False)
        return [(objective in after.met) - (objective in before.met) for before, after in pairs]

    def point(self, mark: int) -> CurvePoint:
        state, leads = self.line.state(self.events[mark]), (one.leads[self.side] for one in self.outcomes[mark])
        return {"n": state.n, "turn": state.turn, **estimate(leads)}

    def points(self) -> list[CurvePoint]:
        return [self.point(mark) for mark in sorted(self.outcomes)]

    def _interest(self, stretch: Stretch, lost: Iterable[tuple[str, str]]) -> float:
        """A narrow stretch counts for less, or the largest change would take every halving."""
        sizes = [abs(fmean(change)) / self.spread if is_clear(change := self.change(stretch)) else 0]
        fades = (self.chance_change(stretch, objective) for objective in lost)
        sizes += [-fmean(fade) * OBJECTIVE_WORTH for fade in fades if is_clear(fade)]
        return max(sizes) * log2(stretch.stop - stretch.start)

    def _trial(self, mark: int) -> Trial:
        return Trial(start_at(self.line, self.events[mark], self.viewer), self.seats, self.seed)

    def _known(self, mark: int) -> Outcome | None:
        """The real outcome, at a mark where the game is over."""
        state = self.line.state(self.events[mark])
        if state.ending is None:
            return None
        met = frozenset((aim.side, aim.text) for aim in state.ending.objectives if aim.met)
        return Outcome({side: lead(state.vp, side) for side in state.vp}, met, 0, False, None, ())

    def _measure_length(self) -> None:
        self.sampler.length = 1 + fmean(one.steps for one in self.outcomes[0])
