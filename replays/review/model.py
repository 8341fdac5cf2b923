"""A cheap guess at the final lead from any position, and the record of a generated game that it is fitted to."""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hotwash.domain.engine.referee import Referee
from hotwash.domain.state import State
from hotwash.replays.review.features import clock, features
from hotwash.replays.whatif.playouts import lead


class Snapshot(NamedTuple):
    """The features of one position in a generated game."""

    clock: float
    lead: int
    names: tuple[str, ...]
    values: Sequence[float]


class Bend(NamedTuple):
    """A correction to a sum of features. Where a game is won outright, a roll matters most while it is close."""

    leads: Sequence[float]
    """Guesses at the final lead, rising."""
    corrections: Sequence[Sequence[float]]
    """For each of them, at evenly spaced times."""

    def at(self, guess: float, part: float) -> float:
        above = bisect_right(self.leads, guess)
        if above in (0, len(self.leads)):
            return _between(self.corrections[max(above - 1, 0)], part)
        low, high = self.leads[above - 1 : above + 1]
        pair = [_between(row, part) for row in self.corrections[above - 1 : above + 1]]
        return _between(pair, (guess - low) / (high - low))


_STRAIGHT = Bend((0,), ((0, 0),))


@dataclass(frozen=True)
class Model:
    """How far a side's lead has still to move, as a bent sum of features. Unfitted, it expects no change."""

    side: str
    viewer: str | None = None
    span: tuple[float, float] = (0, 1)
    """The first and last time that it was fitted for."""
    base: Sequence[float] = (0, 0)
    """The constant term, at evenly spaced times."""
    weights: Mapping[str, tuple[float, float]] | None = None
    """Each feature's weight at the first time and at the last."""
    bend: Bend = _STRAIGHT

    def lead(self, referee: Referee, state: State, side: str) -> float:
        """A side's expected final lead. What the model's own side gains, any other is taken to lose."""
        if state.over or not self.weights:
            return lead(state.vp, side)
        part = self.progress(clock(state))
        to_come = _between(self.base, part)
        for name, value in sorted(features(referee, state, self.side, self.viewer).items()):
            if ends := self.weights.get(name):
                to_come += value * (ends[0] + part * (ends[1] - ends[0]))
        to_come += self.bend.at(lead(state.vp, self.side) + to_come, part)
        return lead(state.vp, side) + (to_come if side == self.side else -to_come)

    def progress(self, time: float) -> float:
        """How far through the span a time is, from 0 to 1."""
        first, last = self.span
        return min(max((time - first) / (last - first or 1), 0), 1)

    def snapshot(self, referee: Referee, state: State) -> Snapshot:
        found = features(referee, state, self.side, self.viewer)
        names = tuple(map(sys.intern, sorted(found)))
        return Snapshot(clock(state), lead(state.vp, self.side), names, array("f", [found[name] for name in names]))


def _between(values: Sequence[float], part: float) -> float:
    """The value so far along evenly spaced ones, from 0 to 1."""
    knot = min(int(place := part * (len(values) - 1)), len(values) - 2)
    return values[knot] + (place - knot) * (values[knot + 1] - values[knot])
