"""The exact chance of each total that some dice can come to, where that takes little work."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING

from hotwash.domain.engine.notation import Dice

if TYPE_CHECKING:
    from icepool import Die

MOST_TOTALS = 2_000
"""The sides of all the dice together, past which exact odds take seconds."""

MOST_STEPS = 400_000
"""The same limit for dice that must be sorted, in the steps that `_is_quick` estimates."""

MOST_SORTED_SIDES = 100
"""icepool sorts dice by recursion, with a call for each face."""


def totals(dice: Dice) -> Mapping[int, Fraction] | None:
    """Each total in rising order, with its chance. None if there is too much to count."""
    if dice.read in ("successes", "pairs"):
        return _totals(dice)
    natural = _totals(dice._replace(plus=0, opposing_plus=0))
    return natural and {total + dice.plus - dice.opposing_plus: chance for total, chance in natural.items()}


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Mapping[int, Fraction] | None:
    if not _is_quick(dice):
        return None
    thrown = _thrown(dice)
    return {total: Fraction(ways, thrown.denominator()) for total, ways in thrown.items() if ways}


def _is_quick(dice: Dice) -> bool:
    count, sides = len(dice.sizes), max(dice.sizes)
    if dice.read == "successes":
        return True
    if dice.read == "digits":
        return prod(dice.sizes) <= MOST_TOTALS
    if (dice.keep or dice.read == "pairs") and sides > MOST_SORTED_SIDES:
        return False
    if dice.read == "pairs":
        # Face by face, any number of each side's dice of each size may be left, and any number of those may show it.
        alike = [number for pool in _pools(dice) for number in Counter(pool).values()]
        return sum(set(dice.sizes)) * count * prod((n + 1) * (n + 2) // 2 for n in alike) <= MOST_STEPS
    if dice.keep:
        return sides * sides * count * dice.keep**2 <= MOST_STEPS
    return sum(dice.sizes) <= MOST_TOTALS


def _pools(dice: Dice) -> tuple[Sequence[int], Sequence[int]]:
    own = len(dice.sizes) - dice.opposing
    return dice.sizes[:own], dice.sizes[own:]


def _thrown(dice: Dice) -> "Die[int]":
    import icepool

    def added_up(sizes: Sequence[int]) -> "Die[int]":
        return sum((count @ scored(size) for size, count in Counter(sizes).items()), icepool.Die([0]))

    def scored(size: int) -> "Die[int]":
        if dice.read != "successes":
            return icepool.d(size)
        faces = range(1 + dice.plus, size + 1 + dice.plus)
        hits = sum(face <= (dice.target or 0) if dice.least is None else face >= dice.least for face in faces)
        return icepool.Die({0: size - hits, 1: hits})

    ours, theirs = _pools(dice)
    if dice.read == "digits":
        return icepool.map(lambda *faces: int("".join(map(str, faces))), *map(icepool.d, ours), star=False)
    if dice.read == "pairs":
        attack = icepool.Pool([icepool.d(size) + dice.plus for size in ours])
        defence = icepool.Pool([icepool.d(size) + dice.opposing_plus for size in theirs])
        # Given pools of unequal size, icepool can pair a die with the wrong one.
        pairs = min(len(ours), len(theirs))
        return attack.highest(pairs).sort_pair(">", defence.highest(pairs)).size()
    if dice.keep:
        die = icepool.d(ours[0])
        return die.highest(len(ours), dice.keep) if dice.keep > 0 else die.lowest(len(ours), -dice.keep)
    return added_up(ours) - added_up(theirs)
