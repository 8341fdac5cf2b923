"""Finds mistakes: screens the orders, plays out the suspects under shared dice, and confirms them on fresh dice."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from hotwash.projections.statistics import RISK
from hotwash.replays.review.curve import Curve
from hotwash.replays.review.estimates import is_clear
from hotwash.replays.review.luck import Luck
from hotwash.replays.review.model import Model
from hotwash.replays.review.sampling import Outcome, Watch, gains
from hotwash.replays.review.screening import Decision, Screened, position_of, screen
from hotwash.replays.whatif.playouts import Trial


class Round(NamedTuple):
    """Each suspect that fits in this `share` of the budget is played under these runs' dice, the likeliest first."""

    share: float
    runs: range
    horizon: float | None = None
    """The part of a game after which the model guesses the rest."""


SCREENING = 0.14
ROUNDS = (Round(0.12, range(1001, 1005), 0.08), Round(0.14, range(2001, 2004)), Round(0.14, range(3001, 3008)))
CONFIRMING = Round(0.46, range(4001, 4017))
"""No two rounds share a run, and none has those of the curve or of a default `whatif`."""

MOST_CONFIRMED, MOST_CONFIRMING_RUNS = 12, 100
PRIOR_RUNS = 3
"""What was thought of a suspect before a round counts as this many of its runs."""
LEAST_GAIN = 0.1
"""In standard deviations of the final lead. A smaller mistake is not worth telling."""


class Confirmed(NamedTuple):
    """A mistake, with the fresh games that show it."""

    found: Screened
    position: Trial
    played: Sequence[Outcome]
    better: Sequence[Outcome]
    repeats: int | None = None
    """The event of a worse mistake that forgoes the same objective."""

    def gains(self, side: str | None = None) -> list[float]:
        return gains(self.played, self.better, side or self.found.decision.side)

    def objectives(self) -> list[tuple[str, str]]:
        """The side and text of each whose chance the better order clearly changes."""
        pairs = list(zip(self.played, self.better, strict=True))
        changed = sorted({aim for played, better in pairs for aim in played.met ^ better.met})
        return [aim for aim in changed if is_clear([(aim in b.met) - (aim in a.met) for a, b in pairs])]


@dataclass
class _Suspect:
    curve: Curve
    found: Screened
    evidence: float
    """The loss that the curve points to. Neither the model, which may be blind to it, nor a few games can clear it."""
    rating: float

    @cached_property
    def position(self) -> Trial:
        curve, decision = self.curve, self.found.decision
        return position_of(curve.line, decision.n, decision.side, curve.seats, curve.seed)

    def cost(self, stage: Round) -> float:
        """Of one run of both orders."""
        return 2 * min(self.curve.cost(self.found.decision.n - 1), stage.horizon or float("inf"))


def find_mistakes(
    curve: Curve,
    model: Model,
    wanted: Sequence[Decision],
    deviations: Collection[int],
    luck: Sequence[Luck],
    budget: float,
) -> tuple[list[Confirmed], int]:
    """The mistakes among these decisions, worst first, and how many decisions were looked at."""
    evidence = _evidence(curve, wanted, deviations, luck)
    screened = screen(curve, model, sorted(wanted, key=lambda one: -evidence[one]), SCREENING * budget)
    suspects = []
    for found in sorted(chain.from_iterable(screened), key=lambda one: -one.gain):
        share = evidence[found.decision] / (1 if found.bots_own else 2)
        suspects.append(_Suspect(curve, found, share, share + max(found.gain, 0) / 2))
    for stage in ROUNDS:
        # A small budget goes further in fewer rounds.
        if raced := _play(curve, model, _affordable(suspects, stage, budget), stage):
            suspects = [_rated(suspect, games.gains(), stage) for suspect, games in raced]
    finalists, last = _finalists(suspects, budget, LEAST_GAIN * curve.spread)
    risk = RISK / max(len(finalists), 1)
    confirmed = [
        games
        for _, games in _play(curve, model, finalists, last)
        if is_clear(games.gains(), risk)
        and fmean(games.gains()) >= LEAST_GAIN * curve.spread
        and not any(one.unfinished for one in games.better)
    ]
    return list(_with_repeats(sorted(confirmed, key=lambda games: -fmean(games.gains())))), len(screened)


def _with_repeats(worst_first: Iterable[Confirmed]) -> Iterator[Confirmed]:
    """Where the bot too passes up several chances at an objective, each shows the gain, but it is lost once."""
    charged: dict[tuple[str, tuple[str, str]], int] = {}
    for mistake in worst_first:
        decision = mistake.found.decision
        aims = [(decision.side, aim) for aim in mistake.objectives()]
        earlier = next((charged[aim] for aim in aims if aim in charged), None) if mistake.found.shared else None
        charged = dict.fromkeys(aims, earlier or decision.n) | charged
        yield mistake._replace(repeats=earlier)


def _evidence(
    curve: Curve, wanted: Sequence[Decision], deviations: Collection[int], luck: Sequence[Luck]
) -> dict[Decision, float]:
    """Where the curve falls by more than luck explains, suspicion is shared among the orders that are not the bot's."""
    own = [one for one in wanted if any(one.n + k in deviations for k in range(len(one.words)))]
    places = {one: (curve.stretch_of(one.n), one.side) for one in own}
    counts, found = Counter(places.values()), dict.fromkeys(wanted, 0.0)
    for decision, (stretch, side) in places.items():
        dice = sum(one.worth["mean"] for one in luck if one.rolls[0] in curve.span(stretch))
        fall = (dice if side == curve.side else -dice) - fmean(curve.change(stretch, side))
        found[decision] = max(fall, LEAST_GAIN * curve.spread) / sqrt(counts[stretch, side])
    return found


def _affordable(suspects: Sequence[_Suspect], stage: Round, budget: float) -> list[_Suspect]:
    left, taken = stage.share * budget, []
    for suspect in sorted(suspects, key=lambda one: -one.rating):
        if (cost := suspect.cost(stage) * len(stage.runs)) > left:
            break
        left -= cost
        taken.append(suspect)
    return taken


def _finalists(suspects: Sequence[_Suspect], budget: float, least: float) -> tuple[list[_Suspect], Round]:
    """The best suspect, and as many more as could each have twice the fewest runs. They share all that there is."""
    likely = _distinct([one for one in suspects if one.rating >= least])
    taken = _affordable(likely, CONFIRMING, budget / 2)[:MOST_CONFIRMED] or _affordable(likely[:1], CONFIRMING, budget)
    runs = CONFIRMING.share * budget / sum(one.cost(CONFIRMING) for one in taken) if taken else 0
    first = CONFIRMING.runs.start
    return taken, CONFIRMING._replace(runs=range(first, first + min(int(runs), MOST_CONFIRMING_RUNS)))


def _distinct(suspects: Sequence[_Suspect]) -> list[_Suspect]:
    """One suspect for each step, and one for a chance that stays open while the bot too would go on missing it."""
    found, taken = [], set[object]()
    for suspect in sorted(suspects, key=lambda one: -one.rating):
        decision = suspect.found.decision
        marks: set[object] = {suspect.curve.line.step_start(decision.n)}
        if suspect.found.shared:
            marks.add((decision.side, suspect.found.better))
        if taken.isdisjoint(marks):
            found.append(suspect)
            taken |= marks
    return found


def _play(curve: Curve, model: Model, suspects: Sequence[_Suspect], stage: Round) -> list[tuple[_Suspect, Confirmed]]:
    trials = [replace(one.position, words=words) for one in suspects for words in (one.found.played, one.found.better)]
    watch = Watch(model, horizon=max(1, round(stage.horizon * curve.sampler.length))) if stage.horizon else None
    columns = curve.sampler.play(trials, stage.runs, sum(one.cost(stage) for one in suspects), watch)
    pairs = zip(suspects, columns[::2], columns[1::2], strict=True)
    return [(one, Confirmed(one.found, one.position, played, better)) for one, played, better in pairs]


def _rated(suspect: _Suspect, gained: Sequence[float], stage: Round) -> _Suspect:
    rating = (PRIOR_RUNS * suspect.rating + sum(gained)) / (PRIOR_RUNS + len(gained))
    suspect.rating = rating if stage is ROUNDS[-1] else max(rating, suspect.evidence)
    return suspect
