"""Victory points as a ledger: each line with its event and its rule."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hotwash.domain.events import Event, PointsScored, TurnStarted
from hotwash.projections.views import seen


class LedgerLine(NamedTuple):
    """One award of points, with the side's running total."""

    n: int
    turn: int
    side: str
    points: int
    total: int
    rule: str | None
    reason: str
    unit: str | None


def ledger(events: Sequence[Event], side: str | None = None) -> list[LedgerLine]:
    lines, turn, totals = [], 0, Counter[str]()
    for n, event in seen(events, side):
        if isinstance(event, TurnStarted):
            turn = event.turn
        elif isinstance(event, PointsScored):
            totals[event.side] += event.points
            lines.append(
                LedgerLine(n, turn, event.side, event.points, totals[event.side], event.rule, event.reason, event.unit)
            )
    return lines
