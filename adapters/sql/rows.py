"""A line of play as the rows of each table in schema.sql, as far as a side may know them."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.engine import rolls
from hotwash.domain.state import State, Unit
from hotwash.projections import odds
from hotwash.projections.board import casualty_data, unit_data
from hotwash.projections.losses import losses
from hotwash.projections.narrative import narrate
from hotwash.projections.orders import orders
from hotwash.projections.points import ledger
from hotwash.projections.views import seen, walk
from hotwash.replays.disputes.notes import notes
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line

Rows: TypeAlias = Iterator[Mapping[str, object]]
"""Without the `game` column. A key that is not a column is dropped."""

_IN_COLUMNS = {"type", "cause", "rule"}
_LARGEST = 2**63 - 1


@dataclass
class Source:
    """The line and viewpoint that rows are made from, with what several tables need."""

    log: GameLog
    line: Line
    side: str | None

    @cached_property
    def end(self) -> State:
        return self.line.state(side=self.side)

    @cached_property
    def seen(self) -> dict[int, ev.Event]:
        return dict(seen(self.line.events, self.side))

    @cached_property
    def when(self) -> dict[int, dict[str, object]]:
        """Each event's turn and phase."""
        return {n: {"n": n, "turn": s.turn, "phase": s.phase} for n, _, s in walk(self.line.events, self.side)}


def _games(source: Source) -> Rows:
    opening, end = source.line.opening, source.end
    yield {
        "file": source.log.store.name,
        "branch": source.line.name,
        "scenario": opening.name,
        "title": opening.title,
        "ruleset": opening.ruleset,
        "created": source.log.journal.entries[0].at,
        "readings": json.dumps(end.readings),
        "options": json.dumps(opening.options),
        "events": end.n,
        "turns": end.turn,
        "finished": end.over,
        "result": end.ending and end.ending.result,
        "winner": end.ending and end.ending.winner,
    }


def _sides(source: Source) -> Rows:
    lost = losses(source.end)
    for side, about in source.line.opening.rulebook.sides.items():
        yield {"side": side, "name": about.name, "vp": source.end.vp[side], "lost": lost[side]}


def _rules(source: Source) -> Rows:
    for name, rule in source.line.state().opening.rulebook.rules.items():
        yield {"rule": name, "title": rule.title, "origin": rule.origin, "text": rule.text}


def _events(source: Source) -> Rows:
    for told in narrate(source.line.events, source.side):
        event, fields = told.event, told.event.__dict__
        yield {
            "n": told.n,
            "turn": told.turn,
            "phase": told.phase,
            "type": event.type,
            "cause": event.cause,
            "rule": event.rule,
            "side": fields.get("side"),
            "unit": fields.get("unit"),
            "story": told.text,
            "data": "{}" if told.n == 1 else event.model_dump_json(exclude=_IN_COLUMNS, exclude_none=True),
            "hash": None if source.side else source.line.hashes[told.n - 1],
        }


def _rolls(source: Source) -> Rows:
    for n, roll in source.seen.items():
        if isinstance(roll, ev.DiceRolled):
            chance = odds.chance_of(roll)
            yield {
                **roll.model_dump(include={"side", "unit", "against", "rule", "source", "sides", "target", "least"}),
                **source.when[n],
                "dice": len(roll.faces),
                "faces": json.dumps(roll.faces),
                "modifier": rolls.added(roll.modifiers) - rolls.added(roll.opposed.modifiers if roll.opposed else None),
                "opponent": roll.opposed and roll.opposed.side,
                "total": min(rolls.total(roll, roll.faces), _LARGEST),
                "result": odds.outcome(roll),
                "chance": None if chance is None else float(chance),
            }


def _dice(source: Source) -> Rows:
    for n, roll in source.seen.items():
        if isinstance(roll, ev.DiceRolled):
            for die, (side, sides, face) in enumerate(zip(rolls.owners(roll), roll.sizes, roll.faces, strict=True), 1):
                yield {"n": n, "die": die, "side": side, "source": roll.source, "sides": sides, "face": face}


def _orders(source: Source) -> Rows:
    for order in orders(source.seen.items()):
        yield source.when[order.n] | {
            "side": order.side,
            "unit": order.unit,
            "words": order.words,
            "given_by": order.by,
        }


def _units(source: Source) -> Rows:
    removed: dict[str, Unit] = {}
    for _, event, state in walk(source.line.events, source.side):
        if isinstance(event, ev.UnitRemoved):
            removed[event.unit] = state.gone[event.unit]
        elif isinstance(event, ev.TurnStarted):
            yield from _roster(removed | state.units, state.turn - 1)
            removed = {}
    yield from _roster(removed | source.end.units, source.end.turn)


def _roster(units: dict[str, Unit], turn: int) -> Rows:
    for name, unit in sorted(units.items()):
        data = unit_data(unit)
        yield {**data, "turn": turn, "unit": name, "traits": json.dumps(data["traits"]), "fate": unit.fate}


def _casualties(source: Source) -> Rows:
    opened = {e.casualty: n for n, e in reversed(source.seen.items()) if isinstance(e, ev.CasualtyChanged)}
    statuses = source.line.opening.rulebook.statuses
    for name, casualty in source.end.casualties.items():
        grade = statuses[casualty.status].grade if casualty.status in statuses else None
        yield {**casualty_data(casualty), **source.when[opened[name]], "casualty": name, "grade": grade}


def _points(source: Source) -> Rows:
    return (line._asdict() for line in ledger(source.line.events, source.side))


def _notes(source: Source) -> Rows:
    for note in notes(source.log, source.line, source.side):
        here = note["branch"] == source.line.name and note["n"] in source.seen
        place = {"n": note["n"] if here else None, "dispute": note.get("number")}
        yield {**note, **place, "written": note["at"]}
        for ruling in note.get("rulings", ()):
            yield {**ruling, **place, "kind": "ruling", "written": ruling["at"]}


TABLES: dict[str, Callable[[Source], Rows]] = {
    "games": _games,
    "sides": _sides,
    "rules": _rules,
    "events": _events,
    "rolls": _rolls,
    "dice": _dice,
    "orders": _orders,
    "units": _units,
    "casualties": _casualties,
    "points": _points,
    "notes": _notes,
}
