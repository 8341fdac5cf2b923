"""Plays trials under shared dice on a runner, and counts the work. Work is counted in steps, so all machines agree."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from hotwash.domain.engine.referee import Referee
from hotwash.domain.state import State
from hotwash.replays.review.model import Model, Snapshot
from hotwash.replays.whatif.playouts import Fault, Trial, lead
from hotwash.replays.whatif.runner import Runner, Work

T = TypeVar("T")

PROBE_STEPS = 5
"""What it costs to play one step again and ask the model, in steps of a playout."""


class Outcome(NamedTuple):
    """How one generated game ended, or stood when it was cut off."""

    leads: Mapping[str, float]
    """Each side's final lead, or the model's guess at it."""
    met: frozenset[tuple[str, str]]
    """The side and text of each objective that was met."""
    steps: int
    unfinished: bool
    fault: Fault | None
    snapshots: Sequence[Snapshot]


class Watch(NamedTuple):
    """What a model does in a game: guess its result at the `horizon`, or take a snapshot `every` so many steps."""

    model: Model
    horizon: int | None = None
    every: int | None = None


def outcome(referee: Referee, trial: Trial, run: int, watch: Watch | None = None) -> Outcome:
    steps, snapshots = 0, []

    def after_step(state: State) -> bool:
        nonlocal steps
        steps += 1
        # Each game's snapshots fall at other steps, so that together they cover every part of a turn.
        if watch and watch.every and (steps + run) % watch.every == 0 and not state.over:
            snapshots.append(watch.model.snapshot(referee, state))
        return watch is not None and steps == watch.horizon

    played = trial.play(referee, run, after_step)
    state, fault = played.state, Fault(run, str(played.fault)) if played.fault else None
    leads: dict[str, float] = {side: lead(state.vp, side) for side in state.vp}
    cut_off = watch is not None and steps == watch.horizon
    if watch and cut_off:
        to_come = watch.model.lead(referee, state, watch.model.side) - leads[watch.model.side]
        leads = {side: now + (to_come if side == watch.model.side else -to_come) for side, now in leads.items()}
    met = frozenset((aim.side, aim.text) for aim in (state.ending.objectives if state.ending else ()) if aim.met)
    return Outcome(leads, met, steps, not (state.over or cut_off), fault, snapshots)


@dataclass(frozen=True)
class _Games:
    """Work for a runner. Its jobs go through every trial under one run's dice, and then on to the next run."""

    trials: Sequence[Trial]
    runs: range
    watch: Watch | None

    def __call__(self, jobs: range) -> list[Outcome]:
        play = partial(outcome, self.trials[0].referee(), watch=self.watch)
        pairs = (divmod(job - 1, len(self.trials)) for job in jobs)
        return [play(self.trials[trial], self.runs[run]) for run, trial in pairs]


class Sampler:
    """A runner, with a count of the games that it has played. Costs are in whole games of `length` steps."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.length = 1.0
        self.playouts = self.unfinished = 0
        self.fault: str | None = None
        """The first fault in a rule."""

    @property
    def stopped(self) -> bool:
        return self.runner.stop.is_set()

    def play(
        self, trials: Sequence[Trial], runs: range, cost: float, watch: Watch | None = None
    ) -> list[list[Outcome]]:
        """A column for each trial, where one run of them all takes `cost`. A stop leaves them all short alike."""
        found = self.each(_Games(trials, runs, watch), len(trials) * len(runs), cost / max(len(trials), 1))
        rows = len(found) // max(len(trials), 1)
        columns = [found[k :: len(trials)][:rows] for k in range(len(trials))]
        for trial, column in zip(trials, columns, strict=True):
            self.count(trial, column)
        return columns

    def each(self, work: Work[list[T]], jobs: int, cost: float) -> list[T]:
        """What jobs 1 to `jobs` gave, where each takes `cost`; after a stop, the first so many."""
        if self.stopped or not jobs:
            return []
        return [result for batch in self.runner.results(work, jobs, max(cost, 1e-4)) for result in batch]

    def count(self, trial: Trial, outcomes: Iterable[Outcome]) -> None:
        for one in outcomes:
            self.playouts += 1
            self.unfinished += one.unfinished
            if one.fault and not self.fault:
                self.fault = one.fault.message
                trial.report_fault(one.fault, self.runner)


def gains(before: Iterable[Outcome], after: Iterable[Outcome], side: str) -> list[float]:
    """A side's gain in each run that both columns have."""
    return [b.leads[side] - a.leads[side] for a, b in zip(before, after, strict=False)]
