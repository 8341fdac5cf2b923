"""Every bot that can be named: the engine's own, and `strong`, which searches."""

from collections.abc import Mapping

from hotwash.domain.engine import bots
from hotwash.domain.engine.bots import Adviser, Automatic
from hotwash.domain.engine.referee import Referee

STRONG = "strong"
BOTS = (*bots.BOTS, STRONG)
OFFERED = ("sensible", "random", STRONG)
"""In the order of a menu, whose first is its default."""


def advisers(referee: Referee, seats: Mapping[str, str]) -> dict[str, Adviser]:
    """What `Automatic` needs for the bots in these seats that are not its own."""
    if STRONG not in seats.values():
        return {}
    # Imported late: the search plays generated games, whose players are made here.
    from hotwash.replays.review.strong import Strong

    return {STRONG: Strong(referee).advise}


def seated(referee: Referee, seats: Mapping[str, str]) -> Automatic:
    """Engine dice, and any of `BOTS` for these sides."""
    return Automatic(referee, seats, advisers(referee, seats))
