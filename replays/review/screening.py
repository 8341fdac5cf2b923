"""A cheap first look at every order: which other order the model likes best, one step on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from statistics import fmean
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.projections.orders import orders
from hotwash.replays.log.lines import Line
from hotwash.replays.review.candidates import Attempt, Words, alternatives, attempt
from hotwash.replays.review.curve import Curve
from hotwash.replays.review.model import Model
from hotwash.replays.review.sampling import PROBE_STEPS
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.starts import start_at

SHORTLIST, RECHECKS = 2, 3
"""So many of the alternatives are played under so many more runs' dice."""
PROMISING = 0.03
"""In standard deviations of the final lead."""
NARROWEST, WIDEST = 3, 48
_FIXED_PROBES = 6
"""For a decision, on average, besides its alternatives."""


class Decision(NamedTuple):
    """An order that was given. Event `n` is its first real choice."""

    n: int
    side: str
    words: Words
    """Up to its first roll."""
    continued: Words
    """To the end of its step."""


class Screened(NamedTuple):
    """An alternative to a decision, with the model's guess at its gain."""

    decision: Decision
    played: Words
    better: Words
    gain: float
    bots_own: bool
    """Whether `better` is what the bot would order."""
    shared: bool
    """Whether `played` is."""


def decisions(line: Line, only: str | None = None) -> Iterator[Decision]:
    """The orders of every side that a player commands, or of `only` one."""
    sides, is_order = line.opening.rulebook.sides, line.referee.scenario.is_order
    for order in orders(enumerate(line.events, 1)):
        if order.by == ev.FORCED or sides[order.side].automatic or only not in (None, order.side):
            continue
        real = [n for n, _ in order.choices if n >= next(k for k, one in order.choices if one.by != ev.FORCED)]
        step = takewhile(lambda event: not isinstance(event, ev.StepEnded), islice(line.events, real[0] - 1, None))
        words = []
        for event in step:
            if isinstance(event, ev.ChoiceMade) and only in (None, event.side):
                if event.side != order.side or not is_order(event.topic, event.choice):
                    break
                words.append(event.choice)
        if words:
            yield Decision(real[0], order.side, tuple(words[: len(real)]), tuple(words))


def position_of(line: Line, n: int, side: str, seats: Mapping[str, str], seed: int) -> Trial:
    """Where a side stood before the order at event `n`, knowing only what it knew."""
    return Trial(start_at(line, n - 1, side), seats, seed, side=side)


def screen(curve: Curve, model: Model, wanted: Sequence[Decision], budget: float) -> list[list[Screened]]:
    """The alternatives that are worth playing out, for as many of the first decisions as the budget allows."""
    probes = budget * curve.sampler.length / PROBE_STEPS
    width = max(NARROWEST, min(WIDEST, int(probes / max(len(wanted), 1)) - _FIXED_PROBES))
    taken = wanted[: max(1, int(probes / (width + _FIXED_PROBES)))]
    work = _Screening(curve.line.events, curve.seats, curve.seed, model, taken, width, PROMISING * curve.spread)
    return curve.sampler.each(work, len(taken), (width + _FIXED_PROBES) * PROBE_STEPS / curve.sampler.length)


@dataclass(frozen=True)
class _Screening:
    """Work for a runner, with a job for each decision."""

    events: list[ev.Event]
    seats: Mapping[str, str]
    seed: int
    model: Model
    decisions: Sequence[Decision]
    width: int
    least: float
    """The gain at first sight that earns a second look."""

    def __call__(self, jobs: range) -> list[list[Screened]]:
        line = Line("", "", self.events, [])
        return [self._screen(line, self.decisions[job - 1]) for job in jobs]

    def _screen(self, line: Line, decision: Decision) -> list[Screened]:
        referee, side = line.referee, decision.side
        try:
            position = position_of(line, decision.n, side, self.seats, self.seed)
        except Refused:
            return []
        played, own = attempt(referee, position, decision.words), attempt(referee, position, ())
        if not played.words:
            return []

        def value(one: Attempt) -> float:
            return self.model.lead(referee, one.state, side)

        def rechecked(words: Words) -> float:
            return fmean(value(attempt(referee, position, words, run)) for run in range(2, 2 + RECHECKS))

        def differs(one: Attempt) -> bool:
            return bool(one.words) and one.words[: len(decision.words)] != decision.words

        known = [played, own] if differs(own) else [played]
        others = filter(differs, islice(alternatives(referee, position, known), self.width))
        least = value(played) + self.least
        promising = sorted(((worth, one.words) for one in others if (worth := value(one)) > least), reverse=True)
        shortlist = [words for _, words in promising[:SHORTLIST]]
        if not (shortlist or differs(own)):
            return []
        # What came after a roll is judged apart. It counts here only in the player's favour.
        base, words = max((rechecked(words), words) for words in {decision.words, decision.continued})
        best = max(((rechecked(words), words) for words in shortlist), default=None)
        found = [Screened(decision, words, best[1], best[0] - base, False, not differs(own))] if best else []
        if differs(own):
            found.append(Screened(decision, words, own.words, rechecked(own.words) - base, True, False))
        return found
