"""The board at one moment, as plain data: units, casualties, markers and the score."""

from collections.abc import Mapping
from typing import Any

from hotwash.domain.model import Value, is_bookkeeping
from hotwash.domain.state import Casualty, State, Unit


def board(state: State) -> dict[str, Any]:
    ending = state.ending
    return {
        "n": state.n,
        "turn": state.turn,
        "phase": state.phase,
        "over": state.over,
        "result": ending and ending.result,
        "winner": ending and ending.winner,
        "objectives": [objective.model_dump() for objective in ending.objectives] if ending else [],
        "units": [unit_data(unit) for _, unit in sorted(state.units.items())],
        "casualties": [casualty_data(casualty) for _, casualty in sorted(state.casualties.items())],
        "markers": [
            {"id": name, "value": value, "place": state.marked[name].place}
            for name, value in shown(state.markers).items()
        ],
        "vp": dict(state.vp),
    }


def unit_data(unit: Unit) -> dict[str, Any]:
    return {
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "kind": unit.kind,
        "place": unit.place,
        "strength": unit.strength,
        "traits": shown(unit.traits),
    }


def casualty_data(casualty: Casualty) -> dict[str, Any]:
    return {field: value for field, value in casualty._asdict().items() if field != "seen_by"}


def shown(values: Mapping[str, Value]) -> dict[str, Any]:
    """The traits or markers that players are shown."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in sorted(values.items())
        if not is_bookkeeping(name)
    }
