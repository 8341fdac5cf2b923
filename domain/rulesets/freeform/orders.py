"""The things that players can record, one to a step."""

import re
from functools import partial
from itertools import count

from hotwash.domain.kit import Dice, Form, GameOver, Menu, Objection, Order, Unit, is_word
from hotwash.domain.rulesets.freeform.scenario import Game

POINTS = Form("a whole number", lambda word: re.fullmatch(r"[+-]?[0-9]{1,6}", word) is not None)


def record(table: Game) -> None:
    ENTRIES.give(table, "record", _recorder(table), "What happens next?", None)


def move(table: Game) -> None:
    unit = _unit(table, "move", "Which unit moves?")
    places = [place for place in table.scenario.board.places if place != unit.place]
    table.move(unit, table.pick("move", unit, "place", f"Where does {unit.name} go?", places))


def roll(table: Game) -> None:
    side = _side(table, "roll", "Who rolls?")
    read = partial(Dice.require, digits=table.scenario.d66 == "digits")

    def why_not(word: str) -> Objection | None:
        try:
            read(word)
        except ValueError as cause:
            return Objection("roll", f"{cause}.")
        return None

    form = Form(Dice.describe(), lambda word: why_not(word) is None)
    dice = read(table.choose("roll", side, "dice", "Which dice?", ["d6", "d20"], form=form, why_not=why_not))
    others = [other for other in table.scenario.sides if other != side]
    opponent = table.pick("roll", side, "opponent", "Against whom?", others) if dice.opposing and others else None
    table.roll_dice("roll", side, dice, opponent=opponent, hand="player", explain=partial(_verdict, dice))


def casualty(table: Game) -> None:
    """A new casualty from a unit, or a new status for an old one."""
    state = table.state
    fit = [unit.id for unit in state.units.values() if unit.strength]
    who = table.choose(
        "casualty", _recorder(table), "unit", "Which unit takes it, or which casualty?", [*fit, *state.casualties]
    )
    statuses = state.opening.rulebook.statuses
    status = table.choose("casualty", _recorder(table), "status", "What state is he in?", list(statuses))
    men = int(statuses[status].out)
    if record := state.casualties.get(who):
        unit = state.units.get(record.unit)
        table.set_casualty(record, status, men=men if unit and unit.strength + record.men >= men else record.men)
    else:
        table.casualty(state.units[who], status, men=men)


def points(table: Game) -> None:
    side = _side(table, "points", "Who scores?")
    number = table.choose("points", side, "number", "How many points?", ["one"], form=POINTS)
    table.score(side, 1 if number == "one" else int(number), "points", "As the players agreed")


def place(table: Game) -> None:
    state = table.state
    fresh = next(name for k in count(1) if not state.anyone(name := f"unit-{k}"))
    form = Form("a new id", lambda word: is_word(word) and not state.anyone(word))
    unit = table.choose("place", _recorder(table), "id", "What is the new unit's id?", [fresh], form=form)
    side = _side(table, "place", "Whose is it?")
    kind = table.choose("place", side, "kind", "What kind is it?", list(table.scenario.kinds))
    table.place(unit, side, kind, table.pick("place", side, "place", "Where?", table.scenario.board.places))


def remove(table: Game) -> None:
    table.remove(_unit(table, "remove", "Which unit leaves the game?"), "removed")


def end_game(table: Game) -> None:
    raise GameOver


def _verdict(dice: Dice, result: str) -> str | None:
    if dice.bands:
        return f"A {result}."
    return f"{result} hit{'s' * (result != '1')}." if dice.read == "successes" else None


def _nothing_to_act_on(table: Game, _: None) -> dict[str, Objection]:
    state, reasons = table.state, {}
    if not state.units:
        reasons["move"] = reasons["remove"] = "There is no unit in play."
    elif len(table.scenario.board.places) < 2:
        reasons["move"] = "The map has no other place to move to."
    if not (state.casualties or any(unit.strength for unit in state.units.values())):
        reasons["casualty"] = "No unit has any strength to lose, and there is no casualty to change."
    return {entry: Objection("record", reason) for entry, reason in reasons.items()}


ENTRIES = Menu[None](
    {
        "move": Order("", lambda table, _: move(table)),
        "roll": Order("", lambda table, _: roll(table)),
        "casualty": Order("", lambda table, _: casualty(table)),
        "points": Order("", lambda table, _: points(table)),
        "place": Order("", lambda table, _: place(table)),
        "remove": Order("", lambda table, _: remove(table)),
        "end-phase": Order("", lambda table, _: table.end_phase()),
        "end-game": Order("", lambda table, _: end_game(table)),
    },
    barred=_nothing_to_act_on,
)


def _recorder(table: Game) -> str:
    """Anyone may keep the log, so its questions go to the first side."""
    return next(iter(table.scenario.sides))


def _side(table: Game, rule: str, prompt: str) -> str:
    return table.choose(rule, _recorder(table), "side", prompt, list(table.scenario.sides))


def _unit(table: Game, rule: str, prompt: str) -> Unit:
    return table.pick(rule, _recorder(table), "unit", prompt, table.state.units.values())
