"""Dice as people write them."""

import re
from typing import NamedTuple

from hotwash.domain import limits
from hotwash.domain.engine import rolls
from hotwash.domain.errors import quoted
from hotwash.domain.events import Bands, Read
from hotwash.domain.model import plain

_EXAMPLES = "2d6+1, 1d6+1d8, d66, d%, 4d6kh3, 2d6>=7, 6d6@4+, 2d6-1d6 or 3d6vs2d6"
_DIGIT_DICE = {66: 2, 666: 3}
_LONGEST = 500
_TERM = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?:k(?P<end>[hl])(?P<keep>[0-9]+))?")
_NEAR_MISSES = {
    r"[0-9]*d": "say how many sides the dice have, as in 2d6",
    r"[0-9]*d[0-9]+k.*": "say which dice are kept and how many: kh3 for the highest three, or kl1 for the lowest",
    r"[0-9]*d[0-9]+d[hl]?[0-9]*": "say which dice are kept, not which are dropped, as in 4d6kh3",
    r"[0-9]*d[0-9]+[!r].*": "dice are not rolled again by themselves, so make that a second roll",
    r".*d.*[*x/].*": "dice can be added and subtracted, but not multiplied or divided",
}


class Dice(NamedTuple):
    """Some dice, and how their faces come to a total."""

    sizes: tuple[int, ...]
    """The sides of each die, with any opposing dice last."""
    read: Read = "sum"
    plus: int = 0
    """Added to the total, or to each die where dice are counted or paired."""
    keep: int | None = None
    """Only so many of the highest dice are added up, or if it is negative, of the lowest."""
    target: int | None = None
    """Where dice are counted, the highest number that succeeds."""
    least: int | None = None
    """Where dice are counted, the lowest number that succeeds."""
    opposing: int = 0
    """How many of the dice are subtracted from the others, or paired with them."""
    opposing_plus: int = 0
    bands: Bands | None = None
    """The table that `>=` or `<=` stands for, with the rows `success` and `failure`."""

    @classmethod
    def parse(cls, text: str) -> "Dice | None":
        """The dice that a text such as `2d6+1` stands for. None if it is no such text, or is past the limits."""
        try:
            return cls.require(text)
        except ValueError:
            return None

    @classmethod
    def require(cls, text: str, *, digits: bool = True) -> "Dice":
        """As `parse`, but raises a ValueError that says what is wrong. Without `digits`, d66 has 66 sides."""
        try:
            return _parse(text, digits)
        except ValueError as cause:
            raise ValueError(f"{quoted(text)} cannot be rolled: {cause}") from None

    @classmethod
    def of(cls, roll: rolls.Terms) -> "Dice":
        """The dice of a question or an event, with all their modifiers and without their table."""
        plus = 0 if roll.read == "successes" else rolls.added(roll.modifiers)
        opposing = (roll.opposed.dice, rolls.added(roll.opposed.modifiers)) if roll.opposed else (0, 0)
        return cls(roll.sizes, roll.read, plus, roll.keep, roll.target, roll.least, *opposing)

    @staticmethod
    def describe() -> str:
        """What `parse` takes, for a question's `Form`."""
        return f"dice such as {_EXAMPLES}"

    def opposed_by(self, other: "Dice", *, pairs: bool = False) -> "Dice":
        """One roll of both sides' dice. Its total is this sum less the other, or with `pairs` the pairs won."""
        if any(dice != Dice(dice.sizes, plus=dice.plus) for dice in (self, other)):
            raise ValueError("each side of an opposed roll has plain dice and a number to add, such as 2d6+1")
        _check_count(len(self.sizes) + len(other.sizes))
        read: Read = "pairs" if pairs else "sum"
        return Dice(self.sizes + other.sizes, read, self.plus, opposing=len(other.sizes), opposing_plus=other.plus)


def _parse(text: str, digits: bool) -> Dice:
    if len(text) > _LONGEST:
        raise ValueError(f"it is longer than {_LONGEST} characters")
    if re.search(r"[0-9]\s+[0-9]", plain(text)):
        raise ValueError("two numbers have no sign between them")
    word = "".join(plain(text).split()).replace("≥", ">=").replace("≤", "<=")
    word, sign, goal = [*re.split(r"([<>=]+)", word, maxsplit=1), "", ""][:3]
    word, counted, need = word.partition("@")
    ours, paired, theirs = word.partition("vs")
    dice = _sum(ours, digits)
    if paired:
        dice = dice.opposed_by(_sum(theirs, digits), pairs=True)
    if counted:
        dice = _counted(dice, need)
    return dice._replace(bands=_goal(sign, goal)) if sign else dice


def _sum(word: str, digits: bool) -> Dice:
    """Dice and numbers, joined by + and -."""
    added: list[Dice] = []
    subtracted: list[Dice] = []
    plus = 0
    parts = ["+", *re.split(r"([+-])", word)]
    for sign, term in zip(parts[::2], parts[1::2], strict=True):
        if re.fullmatch("[0-9]+", term):
            plus = _number(plus + int(sign + term))
        elif term or not word:
            (added if sign == "+" else subtracted).append(_term(term, digits))
        else:
            raise ValueError("+ and - need dice or a number on each side. To count dice one by one, write 6d6@4+")
    if not added:
        raise ValueError("it needs dice that are added, as in 2d6+1")
    if len(added) == 1 and not subtracted:
        return added[0]._replace(plus=plus)
    if any(dice.keep or dice.read == "digits" for dice in added + subtracted):
        raise ValueError("d66, d666, kh and kl cannot be mixed with other dice")
    ours, theirs = (tuple(size for dice in group for size in dice.sizes) for group in (added, subtracted))
    _check_count(len(ours + theirs))
    return Dice(ours + theirs, plus=plus, opposing=len(theirs))


def _term(term: str, digits: bool) -> Dice:
    """Dice of one size."""
    written = _TERM.fullmatch(term)
    if written is None:
        causes = (cause for pattern, cause in _NEAR_MISSES.items() if re.fullmatch(pattern, term))
        raise ValueError(next(causes, f"write {Dice.describe()}"))
    count, sides = int(written["count"] or 1), 100 if written["sides"] == "%" else int(written["sides"])
    _check_count(count)
    if not 2 <= sides <= limits.DIE_SIDES:
        raise ValueError(f"a die has from 2 to {limits.DIE_SIDES} sides")
    if digits and sides in _DIGIT_DICE:
        if count > 1 or written["keep"]:
            raise ValueError(f"d{sides} is {_DIGIT_DICE[sides]}d6 read as digits, and is rolled once, by itself")
        return Dice((6,) * _DIGIT_DICE[sides], "digits")
    keep = int(written["keep"] or count)
    if not 1 <= keep <= count:
        raise ValueError(f"it keeps {keep} of {count}. Keep at least one die, and no more than are rolled")
    return Dice((sides,) * count, keep=None if keep == count else keep if written["end"] == "h" else -keep)


def _counted(dice: Dice, need: str) -> Dice:
    written = re.fullmatch(r"([0-9]+)([+-])", need)
    if written is None:
        raise ValueError("after @ comes what each die needs: @4+ for 4 or more, or @4- for 4 or less")
    if dice != Dice(dice.sizes, plus=dice.plus):
        raise ValueError("only plain dice are counted one by one, as in 6d6@4+")
    number, counted = _number(int(written[1])), dice._replace(read="successes")
    return counted._replace(least=number) if written[2] == "+" else counted._replace(target=number)


def _goal(sign: str, goal: str) -> Bands:
    if not re.fullmatch(r"[+-]?[0-9]+", goal):
        raise ValueError(f"after {sign} comes one whole number, as in 2d6>=7. A modifier goes before it: 2d6+1>=7")
    number = _number(int(goal))
    if sign not in (">=", "<="):
        nearest = {">": f">={number + 1}", "<": f"<={number - 1}"}.get(sign, f">={number} or <={number}")
        raise ValueError(f"a target is written with >= or <=, so write {nearest}")
    return (rolls.at_least if sign == ">=" else rolls.at_most)(number, "success", "failure")


def _number(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise ValueError(f"its numbers can be no larger than {limits.NUMBER:,}")
    return number


def _check_count(count: int) -> None:
    if not 1 <= count <= limits.DICE:
        raise ValueError(f"a roll has from 1 to {limits.DICE} dice")
