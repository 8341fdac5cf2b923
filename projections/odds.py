"""The exact chance of each result of a roll or a draw, whether it is logged or still open."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias, TypedDict

from hotwash.domain.engine import rolls
from hotwash.domain.engine.notation import Dice
from hotwash.domain.engine.questions import Draw, Roll
from hotwash.domain.errors import Refused
from hotwash.domain.events import Bands, CardDrawn, DiceRolled, GameStarted
from hotwash.projections.totals import totals

RollOrDraw: TypeAlias = Roll | DiceRolled | Draw | CardDrawn

OTHER_CARD = "another card"
"""A logged draw says how many cards were like the one drawn, and not what the others were."""


class ResultOdds(TypedDict):
    """One result of a roll or a draw, and its chance."""

    result: str
    text: str | None
    """What the rule says that the result does."""
    chance: float
    fraction: str
    came_up: bool


def chances(asked: RollOrDraw) -> Mapping[str, Fraction] | None:
    """Each result in the table's order. None for a blind draw, and for dice with too many totals to count."""
    match asked:
        case Draw(blind=False):
            return {card: Fraction(copies, len(asked.cards)) for card, copies in sorted(Counter(asked.cards).items())}
        case CardDrawn(copies=int(copies), among=int(among)) if 0 < copies <= among:
            return {asked.card: Fraction(copies, among), OTHER_CARD: 1 - Fraction(copies, among)}
        case Roll() | DiceRolled():
            return _rows(Dice.of(asked), asked.bands)
    return None


def outcome(event: DiceRolled | CardDrawn) -> str:
    """The result that came up."""
    if isinstance(event, CardDrawn):
        return event.card
    return rolls.result(rolls.total(event, event.faces), event.bands)


def chance_of(event: DiceRolled | CardDrawn) -> Fraction | None:
    """The chance, beforehand, of the result that came up."""
    known = chances(event)
    return None if known is None else known.get(outcome(event), Fraction(0))


def odds(opening: GameStarted, asked: RollOrDraw) -> list[ResultOdds]:
    """Each result as plain data, with what the rule says that it does."""
    known = chances(asked)
    if known is None and isinstance(asked, Draw | CardDrawn):
        raise Refused(f"What is left in {asked.deck} is a secret, so its odds are too.")
    if known is None:
        raise Refused("Those dice can fall in too many ways to work out exactly. Fewer or smaller dice have odds.")
    rule = opening.rulebook.rules.get(asked.rule or "")
    came_up = outcome(asked) if isinstance(asked, DiceRolled | CardDrawn) else None
    return [
        {
            "result": result,
            "text": rule.rows.get(result) if rule else None,
            "chance": float(chance),
            "fraction": str(chance),
            "came_up": result == came_up,
        }
        for result, chance in known.items()
    ]


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage. Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{100 * float(chance):.1f}".removesuffix(".0") + "%"


@lru_cache(maxsize=4096)
def _rows(dice: Dice, bands: Bands | None) -> Mapping[str, Fraction] | None:
    known = totals(dice)
    if known is None:
        return None
    rows = {row: Fraction(0) for _, row in bands or ()}
    for total, chance in known.items():
        row = rolls.result(total, bands)
        rows[row] = rows.get(row, 0) + chance
    return rows
