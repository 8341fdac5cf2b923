"""The entry for a roll: whose it is, which dice, and what it is for."""

from contextlib import nullcontext
from functools import partial
from typing import Any

from hotwash.domain.kit import Dice, Form, Objection, Table, Unit, is_word

FOR = "for"
ROLLER = "_roller"
"""The marker that names the unit whose roll was the last entry."""

_OFFERED = {"d6": "d6", "two-d6": "2d6", "three-d6": "3d6", "d10": "d10", "d20": "d20", "d100": "d100"}
_PURPOSES = ("morale", "fire", "melee", "initiative")
_ANY_WORD = Form("any one word", is_word)


def roll(table: Table[Any], keeper: str) -> None:
    state, sides = table.state, list(table.state.vp)
    by_unit = Form("a unit", state.units.__contains__) if len(sides) > 1 else None
    with table.secretly() if state.has_secrets else nullcontext():
        name = table.choose("roll", keeper, "side", "Who rolls?", sides, form=by_unit, anyone=True)
    who: Unit | str = name if name in sides else state.units[name]
    purpose = None
    if (dice := _dice(table, who, may_explain=True)) is None:
        purpose = _purpose(table, who)
        dice = _dice(table, who, may_explain=False)
    assert dice is not None
    others = [side for side in sides if side != (who.side if isinstance(who, Unit) else who)]
    opponent = table.pick("roll", who, "opponent", "Against whom?", others) if dice.opposing and others else None
    table.roll_dice("roll", who, dice, opponent=opponent, hand="player", explain=partial(_verdict, dice, purpose))
    if isinstance(who, Unit) and not purpose and who.seen_by is None:
        table.mark(ROLLER, who.id)


def name_last_roll(table: Table[Any], keeper: str) -> None:
    unit = table.state.anyone(table.state.markers.text(ROLLER))
    purpose = _purpose(table, keeper)
    table.apply("roll", FOR, f"That was the {purpose} roll" + (f" of {unit.name}." if unit else "."))
    forget(table)


def forget(table: Table[Any]) -> None:
    table.mark(ROLLER, None)


def _dice(table: Table[Any], who: Unit | str, *, may_explain: bool) -> Dice | None:
    """None if the players want to say first what the roll is for."""
    read = partial(Dice.require, digits=getattr(table.scenario, "d66", "digits") == "digits")

    def why_not(word: str) -> Objection | None:
        try:
            read(word)
        except ValueError as cause:
            return Objection("roll", f"{cause}.")
        return None

    form = Form(Dice.describe(), lambda word: why_not(word) is None or (may_explain and word == FOR))
    word = table.choose("roll", who, "dice", "Which dice?", list(_OFFERED), form=form, why_not=why_not)
    return None if word == FOR else read(_OFFERED.get(word, word))


def _purpose(table: Table[Any], who: Unit | str) -> str:
    return table.choose(
        "roll", who, "purpose", "What is the roll for?", _PURPOSES, form=_ANY_WORD, anyone=isinstance(who, str)
    ).replace("-", " ")


def _verdict(dice: Dice, purpose: str | None, result: str) -> str | None:
    if dice.bands:
        said = f"a {result}"
    elif dice.read == "successes":
        said = f"{result} hit{'s' * (result != '1')}"
    elif purpose:
        said = result
    else:
        return None
    return f"The {purpose} roll: {said}." if purpose else f"{said.capitalize()}."
