"""The things that players can record, one to a step. A homebrew game offers them too."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any

from hotwash.domain.kit import Casualty, Form, GameOver, Menu, Objection, Order, Phrase, Table, Unit, is_word
from hotwash.domain.rulesets.freeform import rolling

POINTS = Form("a whole number", lambda word: re.fullmatch(r"[+-]?[0-9]{1,6}", word) is not None)
NUMBERS = {"one": 1, "two": 2, "three": 3, "five": 5, "ten": 10, "minus-one": -1}


def record(table: Table[Any], keeper: str) -> None:
    """Anyone may keep the log. Its questions are logged as the `keeper`'s."""
    with _unseen(table):
        word = ENTRIES.choose(table, "record", keeper, "What happens next?", keeper)
    if word != rolling.FOR:
        rolling.forget(table)
    ENTRIES.orders[word].carry_out(table, keeper)


def move(table: Table[Any], keeper: str) -> None:
    unit, board = _unit(table, keeper, "move", "Which unit moves?"), table.scenario.board
    places = [place for place in board.places if place != unit.place]

    def path(word: str) -> list[str]:
        """Its places, or none if any is unknown."""
        found = [board.matches(part) for part in word.split(",")]
        return [place for (place,) in found] if all(len(each) == 1 for each in found) else []

    form = Phrase("a path, such as b3 c3 d3", lambda word: len(path(word)) > 1) if len(places) > 1 else None
    *via, goal = path(table.choose("move", unit, "place", f"Where does {unit.name} go?", places, form=form))
    table.move(unit, goal, via=via)


def casualty(table: Table[Any], keeper: str) -> None:
    """A new casualty from a unit, or a new status for an old one."""
    state, statuses = table.state, table.state.opening.rulebook.statuses
    fit = {unit.id: unit for unit in state.units.values() if unit.strength}
    hints = {
        name: f"casualty {name.rpartition('-')[2]} of {old.name}: {statuses[old.status].name.lower()}"
        + (f", at {table.scenario.board.name(old.place)}" if old.place else "")
        for name, old in state.casualties.items()
    }
    prompt = "Which unit takes it, or which casualty?"
    who = _one_of(table, keeper, "casualty", prompt, {**fit, **state.casualties}, hints)
    with _unseen(table):
        status = table.choose("casualty", keeper, "status", "What state is he in?", list(statuses), anyone=True)
    men = int(statuses[status].out)
    if record := state.casualties.get(who):
        unit = state.units.get(record.unit)
        table.set_casualty(record, status, men=men if unit and unit.strength + record.men >= men else record.men)
    else:
        table.casualty(state.units[who], status, men=men)


def points(table: Table[Any], keeper: str) -> None:
    side = table.choose("points", keeper, "side", "Who scores?", list(table.state.vp), anyone=True)
    number = table.choose("points", side, "number", "How many points?", list(NUMBERS), form=POINTS)
    table.score(side, NUMBERS.get(number) or int(number), "points", "As the players agreed")


def place(table: Table[Any], keeper: str) -> None:
    """A unit is named after its id, so `old-guard` is the Old Guard."""
    state, book, places = table.state, table.state.opening.rulebook, table.scenario.board.places
    fresh = next(name for k in count(1) if not state.anyone(name := f"unit-{k}"))

    def is_new(word: str) -> bool:
        later = word.split(",")[1:]
        answers_more = any(part in book.sides or part in book.kinds or part in places for part in later)
        return is_word(name := word.replace(",", "-")) and not state.anyone(name) and not answers_more

    form = Phrase("a new id, or a name such as Old Guard", is_new)
    unit = table.choose("place", keeper, "id", "What is the new unit called?", [fresh], form=form, anyone=True).replace(
        ",", "-"
    )
    side = table.choose("place", keeper, "side", "Whose is it?", list(book.sides), anyone=True)
    kind = table.choose("place", side, "kind", "What kind is it?", list(book.kinds))
    table.place(unit, side, kind, table.pick("place", side, "place", "Where?", places))


def remove(table: Table[Any], keeper: str) -> None:
    table.remove(_unit(table, keeper, "remove", "Which unit leaves the game?"), "removed")


def end_game(table: Table[Any], keeper: str) -> None:
    raise GameOver


def _nothing_to_act_on(table: Table[Any], keeper: str) -> dict[str, Objection]:
    state, reasons = table.state, {}
    if not state.units:
        reasons["move"] = reasons["remove"] = "There is no unit in play."
    elif len(table.scenario.board.places) < 2:
        reasons["move"] = "The map has no other place to move to."
    if not (state.casualties or any(unit.strength for unit in state.units.values())):
        reasons["casualty"] = "No unit has any strength to lose, and there is no casualty to change."
    if rolling.ROLLER not in state.markers:
        reasons[rolling.FOR] = "This follows a unit's roll. For a side's, write: roll SIDE for PURPOSE DICE."
    return {entry: Objection("record", reason) for entry, reason in reasons.items()}


ENTRIES = Menu[str](
    {
        "move": Order("", move),
        "roll": Order("", rolling.roll),
        rolling.FOR: Order("say what that roll was for", rolling.name_last_roll),
        "casualty": Order("", casualty),
        "points": Order("", points),
        "place": Order("", place),
        "remove": Order("", remove),
        "end-phase": Order("", lambda table, _: table.end_phase()),
        "end-game": Order("", end_game),
    },
    barred=_nothing_to_act_on,
    anyone=True,
)


@contextmanager
def _unseen(table: Table[Any]) -> Iterator[None]:
    """While anything is hidden, only the umpire sees the words of an entry. What it does is seen as usual."""
    if not table.state.has_secrets:
        yield
        return
    with table.secretly():
        yield


def _unit(table: Table[Any], keeper: str, rule: str, prompt: str) -> Unit:
    return table.state.units[_one_of(table, keeper, rule, prompt, table.state.units)]


def _one_of(
    table: Table[Any],
    keeper: str,
    rule: str,
    prompt: str,
    among: Mapping[str, Unit | Casualty],
    hints: Mapping[str, str] | None = None,
) -> str:
    """What is hidden from anyone is not offered, but can be named."""
    seen = [name for name, thing in among.items() if thing.seen_by is None]
    form = Form("a hidden unit's id", among.__contains__) if table.state.has_secrets else None
    with _unseen(table):
        return table.choose(rule, keeper, "unit", prompt, seen, form=form, hints=hints, anyone=True)
