"""Counts of how generated games ended. They take no more memory for more games, and batches can be merged."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeAlias

from hotwash.domain.engine.fast_events import gc_paused
from hotwash.domain.events import Event
from hotwash.projections.losses import men_lost
from hotwash.projections.orders import count_actions
from hotwash.replays.whatif.plan_results import PartTally
from hotwash.replays.whatif.playouts import Fault, Playout, Trial, lead
from hotwash.replays.whatif.undoing import undoings

Measure: TypeAlias = tuple[str, ...]
"""What is counted in each game: `("points", side)`, `("casualties", side, status)`, `("objective", side, text)`."""


@dataclass
class Tally:
    """The counts for one trial's games."""

    games: int = 0
    totals: Counter[str] = field(default_factory=Counter)
    samples: dict[Measure, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    first_run: dict[int, int] = field(default_factory=dict)
    """For each lead, the first game that ended with it."""
    objection: str | None = None
    fault: Fault | None = None
    parts: dict[int, PartTally] = field(default_factory=lambda: defaultdict(PartTally))
    """For each part of the plan."""
    undoings: Counter[str] = field(default_factory=Counter)
    """For each thing that a bot undid, the games in which it did."""

    def sample(self, *measure: str) -> Counter[int]:
        """How many games gave each value of a measure. A game in which it never came up counts as 0."""
        seen = self.samples.get(measure, Counter())
        return seen + Counter({0: self.games - seen.total()})

    def named(self, kind: str) -> list[Measure]:
        """The measures of one kind that have come up, each without its first word."""
        return [measure[1:] for measure in self.samples if measure[0] == kind]

    def count(self, run: int, trial: Trial, playout: Playout, side: str, viewer: str | None) -> int:
        """Add one game, as it stood if it was not finished, and return the side's lead."""
        state = playout.state.view(viewer) if viewer else playout.state
        final_lead = lead(state.vp, side)
        measured = Counter[Measure]({("lead",): final_lead} | {("points", each): vp for each, vp in state.vp.items()})
        for casualty in state.casualties.values():
            if men := men_lost(state, casualty):
                measured["casualties", casualty.side] += men
                measured["status", casualty.side, casualty.status] += men
        if ending := state.ending:
            if ending.winner:
                measured["wins", ending.winner] = 1
            for objective in ending.objectives:
                measured["objective", objective.side, objective.text] = int(objective.met)
        for measure, value in measured.items():
            self.samples[measure][value] += 1
        self.games += 1
        self.first_run.setdefault(final_lead, run)
        if playout.objection and not self.objection:
            self.objection = str(playout.objection)
        if playout.fault and not self.fault:
            self.fault = Fault(run, str(playout.fault))
        for index, outcome in enumerate(playout.parts):
            self.parts[index].count(outcome)
        undone = undoings(trial.start, trial.parts, playout.events, viewer) if trial.words or trial.parts else []
        self.undoings.update(undone)
        self.count_actions(playout.events)
        self.totals.update(
            undone=int(bool(undone)),
            unfinished=int(not state.over),
            cut_short=int(playout.objection is not None),
        )
        return final_lead

    def count_actions(self, events: Sequence[Event]) -> None:
        rolls, orders = count_actions(events)
        self.totals["rolls"] += rolls
        self.totals["orders"] += orders

    def merge(self, later: "Tally") -> None:
        self.games += later.games
        self.totals.update(later.totals)
        for measure, sample in later.samples.items():
            self.samples[measure].update(sample)
        for index, part in later.parts.items():
            self.parts[index].merge(part)
        self.undoings.update(later.undoings)
        self.first_run = later.first_run | self.first_run
        self.objection = self.objection or later.objection
        self.fault = self.fault or later.fault


@dataclass
class Tallies:
    """A tally for each trial, and the differences between trials."""

    each: list[Tally]
    differences: dict[tuple[int, int], Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """For each pair of trials, game by game: the second's lead less the first's."""

    def merge(self, later: "Tallies") -> None:
        for tally, more in zip(self.each, later.each, strict=True):
            tally.merge(more)
        for pair, sample in later.differences.items():
            self.differences[pair].update(sample)


@dataclass(frozen=True)
class TallyWork:
    """Work for a runner: plays every trial under each run's dice, and tallies the games."""

    trials: Sequence[Trial]
    side: str
    viewer: str | None = None

    def empty(self) -> Tallies:
        return Tallies([Tally() for _ in self.trials])

    def __call__(self, runs: range) -> Tallies:
        tallies = self.empty()
        referees = [
            trial.referee(explains=False, sink=None if trial.looks_back else tally.count_actions)
            for trial, tally in zip(self.trials, tallies.each, strict=True)
        ]
        for run in runs:
            # Each game's events are dropped before the collector wakes.
            with gc_paused():
                leads = [
                    tally.count(run, trial, trial.play(referee, run), self.side, self.viewer)
                    for trial, referee, tally in zip(self.trials, referees, tallies.each, strict=True)
                ]
            for a, b in combinations(range(len(leads)), 2):
                tallies.differences[a, b][leads[b] - leads[a]] += 1
        return tallies
