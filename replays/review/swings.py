"""Turning points: a small review, told as the largest changes in the expected final score."""

from collections.abc import Iterable
from statistics import fmean
from typing import TypedDict

from hotwash.domain.errors import Refused
from hotwash.projections.statistics import Estimate
from hotwash.replays.log.lines import Line
from hotwash.replays.review.analysis import CURVE, Analysis
from hotwash.replays.review.curve import Curve, Stretch
from hotwash.replays.review.estimates import estimate, is_clear, total
from hotwash.replays.review.ledger import account, main_cause, verdict_text
from hotwash.replays.review.moments import headline
from hotwash.replays.review.results import Cause, CurvePoint, Effort, MainCause, Span
from hotwash.replays.review.review import effort_of
from hotwash.replays.whatif.playouts import SEED, check_games
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE
from hotwash.replays.whatif.runner import Runner

LARGEST = 5

STEP_BUDGET = 80_000
"""When no number of games is given, it is set so as to play about this many steps in all."""

MOST_BY_DEFAULT = 50
MOST_GAMES = 10_000

MOST_OF_IT = 2 / 3
"""A cause that explains this much of a change is its cause."""


class Causes(TypedDict):
    """The part of a change that is due to each cause. All are None if the work was stopped before it was known."""

    choices: Estimate | None
    dice: Estimate | None
    umpire: Estimate | None
    unexplained: float | None


class Swing(Estimate, Causes, Span):
    """The change in the expected lead between two events. `n` and `text` give the event that best explains it."""

    n: int
    turn: int
    text: str
    single: bool
    """Whether the stretch holds only one order or roll."""
    clear: bool
    cause: Cause | None


class Swings(Effort, Causes):
    """The expected final lead through a game, its largest changes, and what caused them."""

    over: bool
    curve: list[CurvePoint]
    swings: list[Swing]
    games: int
    """The games played from each point of the curve."""
    verdict: MainCause
    text: str


_UNKNOWN = Causes(choices=None, dice=None, umpire=None, unexplained=None)


def swings(
    line: Line,
    games: int | None = None,
    side: str | None = None,
    *,
    scored_for: str | None = None,
    bots: Iterable[str] = (),
    seed: int = SEED,
    runner: Runner | None = None,
) -> Swings:
    """Bots play `games` games on from each of some twenty marks, knowing only what `side` knew there."""
    if games is not None:
        check_games(games, MOST_GAMES)
    analysis = Analysis(line, side, scored_for, bots, seed, runner or Runner())
    curve = analysis.curve
    if not curve.moments:
        raise Refused("Nothing has been ordered or rolled yet, so this game has no turning points.")
    curve.begin()
    each = games or _default_games(curve)
    analysis.run(each * curve.cost_of_all(curve.first_marks) / CURVE, each)
    # Clear changes come first, or one freak game among a dozen would crowd them out.
    changes = {stretch: change for stretch in curve.stretches() if sum(change := curve.change(stretch))}
    largest = sorted(changes, key=lambda one: (is_clear(changes[one]), abs(fmean(changes[one]))), reverse=True)
    found = account(analysis)
    verdict, spent = main_cause(analysis, found), effort_of(analysis)
    caution = " A full review looks harder for mistakes." if verdict == "dice" else ""
    causes = Causes(choices=found.choices, dice=found.dice, umpire=found.umpire, unexplained=found.unexplained)
    return {
        **spent,
        **(_UNKNOWN if spent["stopped"] else causes),
        "over": line.state().over,
        "curve": curve.points(),
        "swings": [_swing(analysis, stretch) for stretch in largest[:LARGEST]],
        "games": curve.games,
        "verdict": verdict,
        "text": verdict_text(analysis, found, verdict, spent["measure"]) + caution,
    }


def _default_games(curve: Curve) -> int:
    """The games to play from each mark. It depends on a game's length, not the clock, so all machines agree."""
    steps = curve.cost_of_all(curve.first_marks) * curve.sampler.length
    return max(FEWEST_TO_JUDGE, min(MOST_BY_DEFAULT, int(STEP_BUDGET * CURVE / steps)))


def _swing(analysis: Analysis, stretch: Stretch) -> Swing:
    curve, line = analysis.curve, analysis.line
    start, stop, single = curve.events[stretch.start], curve.events[stretch.stop], stretch.stop - stretch.start == 1
    change = estimate(curve.change(stretch))
    gainers = {side for side in line.opening.rulebook.sides if (side == curve.side) == (change["mean"] > 0)}
    n, text = headline(line, start, stop, curve.viewer, gainers, single)
    cause, causes = (None, _UNKNOWN) if analysis.sampler.stopped else _causes(analysis, stretch, change)
    return {
        "n": n,
        "turn": line.state(n).turn,
        "text": text,
        "from": start,
        "to": stop,
        "single": single,
        **change,
        "clear": is_clear(curve.change(stretch)),
        "cause": cause,
        **causes,
    }


def _causes(analysis: Analysis, stretch: Stretch, change: Estimate) -> tuple[Cause, Causes]:
    cause, span = analysis.only_cause(stretch), analysis.curve.span(stretch)
    parts: dict[Cause, Estimate] = {cause: change}
    if cause == "mixed":
        parts = {"choices": analysis.choices(analysis.mistakes_in(span)), "dice": analysis.dice(span)}
        cause = next((kind for kind, part in parts.items() if part["mean"] / change["mean"] > MOST_OF_IT), cause)
    return cause, {
        "choices": parts.get("choices", total([])),
        "dice": parts.get("dice", total([])),
        "umpire": parts.get("umpire", total([])),
        "unexplained": change["mean"] - sum(part["mean"] for part in parts.values()),
    }
