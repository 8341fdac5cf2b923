"""The expected final lead at marks through a played game, and how much of each change between marks was chosen."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from hotwash.domain.engine.referee import Referee
from hotwash.projections import statistics
from hotwash.replays.log.lines import Line
from hotwash.replays.whatif.moments import Kind, deviations, moments
from hotwash.replays.whatif.playouts import Fault, Trial, lead
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import first_secret, start_at


class Stretch(NamedTuple):
    """From one mark to a later one. A mark is the number of the moments that have been played."""

    start: int
    stop: int


class Outcome(NamedTuple):
    """How one generated game ended."""

    lead: int
    over: bool
    fault: Fault | None


@dataclass(frozen=True)
class OutcomeWork:
    """Work for a runner: each run gives a row, with the outcome of every trial under that run's dice."""

    trials: Sequence[Trial]
    side: str
    skip: int = 0
    """The runs that have been played already."""

    def __call__(self, runs: range) -> list[list[Outcome]]:
        referee = self.trials[0].referee(explains=False)
        return [[self._outcome(trial, referee, self.skip + run) for trial in self.trials] for run in runs]

    def _outcome(self, trial: Trial, referee: Referee, run: int) -> Outcome:
        playout = trial.play(referee, run)
        fault = Fault(run, str(playout.fault)) if playout.fault else None
        return Outcome(lead(playout.state.vp, self.side), playout.state.over, fault)


class Curve:
    """The final leads of games played on from each mark. Marks share their dice, so changes are measured in pairs."""

    def __init__(
        self, line: Line, viewer: str | None, side: str, seats: Mapping[str, str], seed: int, runner: Runner
    ) -> None:
        self.line, self.viewer, self.side, self.seats, self.seed, self.runner = line, viewer, side, seats, seed, runner
        whole = line.state().over or first_secret(line, viewer) is None
        end = len(line) if whole else line.step_start(len(line))
        self.moments = [moment for moment in moments(line, viewer) if moment.after < end]
        self.events = [*(moment.after for moment in self.moments), end]
        """The event that each mark comes after."""
        self.games = self.playouts = self.unfinished = 0
        self.fault: str | None = None
        """The first fault in a rule."""
        self.leads: dict[int, list[int]] = {}
        self._deviations = deviations(line, seats, viewer)

    @property
    def deviates(self) -> bool:
        """Whether any order was not the bot's own."""
        return bool(self._deviations)

    def trial(self, mark: int) -> Trial:
        return Trial(start_at(self.line, self.events[mark], self.viewer), self.seats, self.seed)

    def play_more(self, marks: Iterable[int], games: int) -> None:
        """Play `games` more games from each of `marks`, which must be all the marks. A stop may make it fewer."""
        columns = self._columns(marks, games, self.games)
        self.leads = {mark: self.leads.get(mark, []) + column for mark, column in columns.items()}
        self.games = min(map(len, self.leads.values()))

    def add(self, mark: int) -> None:
        """Add a mark, unless a stop leaves it with fewer games than the others."""
        column = self._columns([mark], self.games)[mark]
        if len(column) == self.games:
            self.leads[mark] = column

    def stretches(self) -> list[Stretch]:
        return [Stretch(*pair) for pair in pairwise(sorted(self.leads))]

    def change(self, stretch: Stretch) -> list[int]:
        return list(map(sub, self.leads[stretch.stop], self.leads[stretch.start]))

    def causes(self) -> dict[Stretch, dict[Kind, list[int]]] | None:
        """Each stretch's change, run by run, divided among its causes. None if the runner was stopped first.

        Where orders and dice are mixed, the orders that the bot would not have given are played again under fresh
        dice. What they gain on the bot's own is put down to choices, and the rest of the change to the dice.
        """
        split: dict[Stretch, dict[Kind, list[int]]] = {}
        mixed: dict[Stretch, Trial] = {}
        for stretch in self.stretches():
            kinds = {kind for moment in self.moments[stretch.start : stretch.stop] for kind in moment.kinds}
            start, stop = self.events[stretch.start], self.events[stretch.stop]
            given = {key: word for n, key, word in self._deviations if start < n <= stop}
            if "umpire" in kinds or len(kinds) == 1:
                split[stretch] = {"umpire" if "umpire" in kinds else kinds.pop(): self.change(stretch)}
            elif given:
                mixed[stretch] = replace(self.trial(stretch.start), orders=given)
            else:
                split[stretch] = {"dice": self.change(stretch)}
        if mixed and self.runner.stop.is_set():
            return None
        for stretch, followed in zip(mixed, self._play(list(mixed.values()), self.games), strict=True):
            if len(followed) < self.games:
                return None
            split[stretch] = {
                "choices": list(map(sub, followed, self.leads[stretch.start])),
                "dice": list(map(sub, self.leads[stretch.stop], followed)),
            }
        return split

    def _columns(self, marks: Iterable[int], games: int, skip: int = 0) -> dict[int, list[int]]:
        """A column of leads for each mark. Nothing is played where the game is already over."""
        states = {mark: self.line.state(self.events[mark]) for mark in marks}
        live = [mark for mark, state in states.items() if not state.over]
        played = dict(zip(live, self._play([self.trial(mark) for mark in live], games, skip), strict=True))
        count = min(map(len, played.values()), default=games)
        return {mark: played.get(mark) or [lead(state.vp, self.side)] * count for mark, state in states.items()}

    def _play(self, trials: Sequence[Trial], games: int, skip: int = 0) -> list[list[int]]:
        """A column of leads for each trial."""
        if not trials:
            return []
        batches = self.runner.results(OutcomeWork(trials, self.side, skip), games, len(trials))
        rows = [row for batch in batches for row in batch]
        self.playouts += len(rows) * len(trials)
        for row in rows:
            for trial, outcome in zip(trials, row, strict=True):
                self.unfinished += not outcome.over
                if outcome.fault and not self.fault:
                    self.fault = outcome.fault.message
                    trial.report_fault(outcome.fault, self.runner)
        return [[outcome.lead for outcome in column] for column in zip(*rows, strict=True)]


def estimate(values: Iterable[int]) -> statistics.Estimate:
    return statistics.mean(Counter(values))
