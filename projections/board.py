"""The board at one moment, as plain data: units, casualties, markers and the score."""

from collections.abc import Mapping
from typing import TypeAlias, TypedDict

from hotwash.domain.model import Value, is_bookkeeping
from hotwash.domain.state import Casualty, State, Unit

JsonTrait: TypeAlias = bool | int | float | str | list[str]
"""The value of a trait or marker, as JSON holds it."""


class UnitFields(TypedDict):
    id: str
    name: str
    side: str
    kind: str
    place: str | None
    strength: int
    traits: dict[str, JsonTrait]


class UnitInfo(UnitFields):
    """`place_name` is what the map calls its place, or None if it is off the map."""

    place_name: str | None


class CasualtyInfo(TypedDict):
    """See `CasualtyChanged` for the fields."""

    id: str
    unit: str
    side: str
    name: str
    status: str
    men: int
    hit_by: str | None
    weapon: str | None
    place: str | None
    carrier: str | None
    fate: str | None


class MarkerInfo(TypedDict):
    id: str
    value: JsonTrait
    place: str | None


class ObjectiveInfo(TypedDict):
    side: str
    text: str
    met: bool


class Board(TypedDict):
    """The position just after event `n`. It has a result, a winner and objectives only once the game is over."""

    n: int
    turn: int
    phase: str
    over: bool
    result: str | None
    winner: str | None
    objectives: list[ObjectiveInfo]
    units: list[UnitInfo]
    casualties: list[CasualtyInfo]
    markers: list[MarkerInfo]
    vp: dict[str, int]


def board(state: State) -> Board:
    ending = state.ending
    return {
        "n": state.n,
        "turn": state.turn,
        "phase": state.phase,
        "over": state.over,
        "result": ending.result if ending else None,
        "winner": ending.winner if ending else None,
        "objectives": [{"side": o.side, "text": o.text, "met": o.met} for o in ending.objectives] if ending else [],
        "units": [
            {**unit_data(unit), "place_name": state.opening.map.name(unit.place) if unit.place else None}
            for _, unit in sorted(state.units.items())
        ],
        "casualties": [casualty_data(casualty) for _, casualty in sorted(state.casualties.items())],
        "markers": [
            {"id": name, "value": value, "place": state.marked[name].place}
            for name, value in shown(state.markers).items()
        ],
        "vp": dict(state.vp),
    }


def unit_data(unit: Unit) -> UnitFields:
    return {
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "kind": unit.kind,
        "place": unit.place,
        "strength": unit.strength,
        "traits": shown(unit.traits),
    }


def casualty_data(casualty: Casualty) -> CasualtyInfo:
    return {
        "id": casualty.id,
        "unit": casualty.unit,
        "side": casualty.side,
        "name": casualty.name,
        "status": casualty.status,
        "men": casualty.men,
        "hit_by": casualty.hit_by,
        "weapon": casualty.weapon,
        "place": casualty.place,
        "carrier": casualty.carrier,
        "fate": casualty.fate,
    }


def shown(values: Mapping[str, Value]) -> dict[str, JsonTrait]:
    """The traits or markers that players are shown."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in sorted(values.items())
        if not is_bookkeeping(name)
    }
