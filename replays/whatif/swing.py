"""One swing: the change in the expected lead over a stretch of a game, divided among its causes."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, TypedDict

from hotwash.projections.statistics import Estimate, excludes_zero
from hotwash.replays.whatif.expected_score import Curve, Stretch, estimate
from hotwash.replays.whatif.moments import Kind, headline
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE

# `from` is a keyword, so it cannot be declared in a class.
_Span = TypedDict("_Span", {"from": int, "to": int})


class Causes(TypedDict):
    """The part of a change that is due to each cause. All are None if the work was stopped before it was known."""

    choices: Estimate | None
    dice: Estimate | None
    umpire: Estimate | None


class Swing(Estimate, Causes, _Span):
    """The change in the expected lead between two events. `n` and `text` give the event that best explains it."""

    n: int
    turn: int
    text: str
    single: bool
    """Whether the stretch holds only one order or roll."""
    clear: bool
    cause: Kind | Literal["mixed"] | None


def swing(curve: Curve, stretch: Stretch, causes: Mapping[Kind, list[int]] | None) -> Swing:
    start, stop, single = curve.events[stretch.start], curve.events[stretch.stop], stretch.stop - stretch.start == 1
    change = estimate(curve.change(stretch))
    gainers = {side for side in curve.line.opening.rulebook.sides if (side == curve.side) == (change["mean"] > 0)}
    n, text = headline(curve.line, start, stop, curve.viewer, gainers, single)
    return {
        "n": n,
        "turn": curve.line.state(n).turn,
        "text": text,
        "from": start,
        "to": stop,
        "single": single,
        **change,
        "clear": is_clear(change, curve.games),
        "cause": _cause(causes, sum(curve.change(stretch))) if causes else None,
        **total_causes([causes] if causes else [], curve.games),
    }


def total_causes(parts: Collection[Mapping[Kind, list[int]]], games: int) -> Causes:
    """Each cause's part, summed over some stretches."""
    if not parts:
        return {"choices": None, "dice": None, "umpire": None}
    return {
        "choices": _total(parts, "choices", games),
        "dice": _total(parts, "dice", games),
        "umpire": _total(parts, "umpire", games),
    }


def _cause(causes: Mapping[Kind, list[int]], change: int) -> Kind | Literal["mixed"]:
    """The only cause there was, or the one that clearly did more than the other."""
    if len(causes) == 1:
        return next(iter(causes))
    gap = estimate(a - b for a, b in zip(causes["choices"], causes["dice"], strict=True))
    if not is_clear(gap, len(causes["dice"])):
        return "mixed"
    return "choices" if gap["mean"] * change > 0 else "dice"


def _total(parts: Iterable[Mapping[Kind, list[int]]], kind: Kind, games: int) -> Estimate:
    return estimate(map(sum, zip([0] * games, *(part[kind] for part in parts if kind in part), strict=True)))


def is_clear(change: Estimate, games: int) -> bool:
    return games >= FEWEST_TO_JUDGE and excludes_zero(change)
