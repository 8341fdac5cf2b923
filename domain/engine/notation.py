"""Dice as people write them."""

import re
from typing import NamedTuple

from hotwash.domain import limits


class Dice(NamedTuple):
    """So many dice of so many sides."""

    number: int
    sides: int

    @classmethod
    def parse(cls, word: str) -> "Dice | None":
        """The dice that a word such as `2d6` stands for. None if it is no such word, or is past the limits."""
        written = re.fullmatch(r"([0-9]{0,3})d([0-9]{1,4})", word)
        if written is None:
            return None
        number, sides = int(written[1] or 1), int(written[2])
        return cls(number, sides) if 1 <= number <= limits.DICE and 2 <= sides <= limits.DIE_SIDES else None

    @staticmethod
    def describe() -> str:
        """What `parse` takes, for a question's `Form`."""
        return f"dice such as 2d6, up to {limits.DICE}d{limits.DIE_SIDES}"
