"""The totals that some dice can come to, for checking a table and for bots. Players' odds come from `projections`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from hotwash.domain.engine import rolls
from hotwash.domain.engine.dice import faces
from hotwash.domain.engine.notation import Dice
from hotwash.domain.events import Modifiers, Opposition, Read

_MOST_COUNTED = 6**5
_SAMPLED_DICE = 4_000


class _Terms(NamedTuple):
    sizes: tuple[int, ...]
    read: Read
    target: int | None
    least: int | None
    keep: int | None
    modifiers: Modifiers | None
    opposed: Opposition | None


@lru_cache(maxsize=1024)
def spread(dice: Dice) -> Mapping[int, float]:
    """The chance of each total, lowest first. Past 7,776 ways to fall it is a fixed sample, with both extremes."""
    terms = _Terms(
        dice.sizes,
        dice.read,
        None if dice.target is None else dice.target - dice.plus,
        None if dice.least is None else dice.least - dice.plus,
        dice.keep,
        ((dice.plus, ""),),
        Opposition(dice=dice.opposing, modifiers=((dice.opposing_plus, ""),)) if dice.opposing else None,
    )
    counts = Counter(rolls.total(terms, throw) for throw in _throws(dice))
    return {total: counts[total] / counts.total() for total in sorted(counts)}


def _throws(dice: Dice) -> Iterable[Sequence[int]]:
    sizes, own = dice.sizes, len(dice.sizes) - dice.opposing
    if prod(sizes) <= _MOST_COUNTED:
        return product(*(range(1, size + 1) for size in sizes))
    extremes = [(1,) * own + sizes[own:], sizes[:own] + (1,) * dice.opposing]
    return [*extremes, *(faces("spread", k, sizes) for k in range(_SAMPLED_DICE // len(sizes)))]
