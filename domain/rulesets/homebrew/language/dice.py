"""Dice with formulas in braces: `{unit.strength}d6@4+`."""

import re
from functools import lru_cache
from typing import NamedTuple

from hotwash.domain.kit import Dice
from hotwash.domain.rulesets.homebrew.language.formulas import Formula, Names, formula, whole

MOST_IN_A_POOL = 50
"""So that two pools make one roll."""

_parsed = lru_cache(maxsize=1024)(Dice.parse)


class DiceFormula(NamedTuple):
    pieces: tuple[str, ...]
    """The text before, between and after the formulas."""
    formulas: tuple[Formula, ...]
    sample: Dice
    """The dice, with 2 for every formula."""

    def __call__(self, names: Names) -> Dice | None:
        """None if they come to nothing that can be rolled, such as no dice."""
        if not self.formulas:
            return self.sample
        return _parsed(_filled(self.pieces, [whole(part(names)) for part in self.formulas]))


@lru_cache(maxsize=1024)
def dice_formula(text: str) -> DiceFormula:
    """Raises a ValueError that says what is wrong."""
    parts = re.split(r"\{([^{}]*)\}", text.lower())
    pieces, formulas = tuple(parts[::2]), tuple(map(formula, parts[1::2]))
    return DiceFormula(pieces, formulas, Dice.require(_filled(pieces, [2] * len(formulas))))


def _filled(pieces: tuple[str, ...], numbers: list[int]) -> str:
    text = pieces[0]
    for number, after in zip(numbers, pieces[1:], strict=True):
        if after.lstrip().startswith("d"):
            number = max(0, min(number, MOST_IN_A_POOL))
        elif (before := text.rstrip()).endswith("@"):
            number = max(number, 0)
        elif number < 0 and before.endswith(("+", "-")):
            text, number = before[:-1] + ("-" if before.endswith("+") else "+"), -number
        text += f"{number}{after}"
    return text
