"""The things that players can record, one to a step."""

import re
from collections.abc import Callable
from typing import TypeAlias

from hotwash.domain import limits
from hotwash.domain.kit import SETUP, Form, GameOver, Objective, Table, Unit, Verdict
from hotwash.domain.model import WORD
from hotwash.domain.rulesets.freeform.scenario import Freeform

Log: TypeAlias = Table[Freeform]


def _dice(word: str) -> tuple[int, int] | None:
    written = re.fullmatch(r"([0-9]{0,3})d([0-9]{1,4})", word)
    if written is None:
        return None
    count, sides = int(written[1] or 1), int(written[2])
    return (count, sides) if 1 <= count <= limits.DICE and 2 <= sides <= limits.DIE_SIDES else None


DICE = Form(f"dice such as 2d6, up to {limits.DICE}d{limits.DIE_SIDES}", lambda word: _dice(word) is not None)
POINTS = Form("a whole number", lambda word: re.fullmatch(r"[+-]?[0-9]{1,6}", word) is not None)


def step(table: Log) -> None:
    if table.state.phase == SETUP:
        table.cite("place")
        for unit, force in table.scenario.units.items():
            table.place(unit, force.side, force.kind, force.place, strength=force.strength, name=force.name)
        table.end_phase()
        return
    entries = [name for name, (_, possible) in ENTRIES.items() if possible(table)]
    ENTRIES[_ask(table, "record", "action", "What happens next?", entries)][0](table)


def move(table: Log) -> None:
    unit = _unit(table, "move", "Which unit moves?")
    places = [place for place in table.scenario.board.places if place != unit.place]
    table.move(unit, table.choose("move", unit, "place", f"Where does {unit.name} go?", places))


def roll(table: Log) -> None:
    side = _side(table, "roll", "Who rolls?")
    count, sides = _dice(table.choose("roll", side, "dice", "Which dice?", ["d6", "d20"], form=DICE)) or (1, 6)
    table.roll("roll", side, count, sides, hand="player")


def casualty(table: Log) -> None:
    """A new casualty from a unit, or a new status for an old one."""
    state = table.state
    fit = [unit.id for unit in state.units.values() if unit.strength]
    who = _ask(table, "casualty", "unit", "Which unit takes it, or which casualty?", [*fit, *state.casualties])
    statuses = state.opening.rulebook.statuses
    status = _ask(table, "casualty", "status", "What state is he in?", list(statuses))
    men = int(statuses[status].out)
    if record := state.casualties.get(who):
        unit = state.units.get(record.unit)
        table.set_casualty(record, status, men=men if unit and unit.strength + record.men >= men else record.men)
    else:
        table.casualty(state.units[who], status, men=men)


def points(table: Log) -> None:
    side = _side(table, "points", "Who scores?")
    number = table.choose("points", side, "number", "How many points?", ["one"], form=POINTS)
    table.score(side, 1 if number == "one" else int(number), "points", "As the players agreed")


def place(table: Log) -> None:
    state = table.state
    fresh = next(name for k in range(1, limits.EVENTS) if not state.anyone(name := f"unit-{k}"))
    form = Form("a new id", lambda word: re.fullmatch(WORD, word) is not None and not state.anyone(word))
    unit = _ask(table, "place", "id", "What is the new unit's id?", [fresh], form)
    side = _side(table, "place", "Whose is it?")
    kind = table.choose("place", side, "kind", "What kind is it?", list(table.scenario.kinds))
    table.place(unit, side, kind, table.choose("place", side, "place", "Where?", list(table.scenario.board.places)))


def remove(table: Log) -> None:
    table.remove(_unit(table, "remove", "Which unit leaves the game?"), "removed")


def end_game(table: Log) -> None:
    raise GameOver


def finish(table: Log) -> Verdict:
    vp, sides = table.state.vp, table.scenario.sides
    leaders = [side for side in vp if vp[side] == max(vp.values())]
    winner = leaders[0] if len(leaders) == 1 else None
    objectives = tuple(Objective(side=side, text="Score the most points", met=side == winner) for side in vp)
    return Verdict(f"{sides[winner].name} wins on points." if winner else "Level on points.", winner, objectives)


ENTRIES: dict[str, tuple[Callable[[Log], None], Callable[[Log], object]]] = {
    "move": (move, lambda table: table.state.units and len(table.scenario.board.places) > 1),
    "roll": (roll, lambda _: True),
    "casualty": (casualty, lambda table: table.state.casualties or any(u.strength for u in table.state.units.values())),
    "points": (points, lambda _: True),
    "place": (place, lambda _: True),
    "remove": (remove, lambda table: table.state.units),
    "end-phase": (Table.end_phase, lambda _: True),
    "end-game": (end_game, lambda _: True),
}
"""Each entry, and whether there is anything for it to act on."""


def _ask(table: Log, rule: str, topic: str, prompt: str, options: list[str], form: Form | None = None) -> str:
    """Anyone may keep the log, so its questions go to the first side."""
    return table.choose(rule, next(iter(table.scenario.sides)), topic, prompt, options, form=form)


def _side(table: Log, rule: str, prompt: str) -> str:
    return _ask(table, rule, "side", prompt, list(table.scenario.sides))


def _unit(table: Log, rule: str, prompt: str) -> Unit:
    return table.state.units[_ask(table, rule, "unit", prompt, list(table.state.units))]
