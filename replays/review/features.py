"""A position as named numbers, read from the state that every rule set shares."""

from collections import defaultdict
from contextlib import suppress
from typing import TypeAlias

from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.dice import WHAT_IF
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Impossible, Interrupt
from hotwash.domain.model import Value
from hotwash.domain.state import State
from hotwash.replays.whatif.playouts import lead

Features: TypeAlias = dict[str, float]


def clock(state: State) -> float:
    """The turn, with its phases as fractions."""
    phases = list(state.opening.rulebook.phases)
    return state.turn + (phases.index(state.phase) / len(phases) if state.phase in phases else 0)


def features(referee: Referee, state: State, side: str, viewer: str | None) -> Features:
    """What may foretell a side's final lead. With a `viewer`, nothing that is hidden from it is read."""
    view = state.view(viewer) if viewer else state
    found: Features = defaultdict(float, {f"phase {state.phase}": 1, "lead": lead(state.vp, side)})
    _add_ending(found, referee, state, side)
    _add_units(found, view)
    for unit in view.gone.values():
        found[f"gone {unit.side} {unit.kind} {unit.fate}"] += 1
    for man in view.casualties.values():
        found[f"casualties {man.side} {man.status} {man.fate} {bool(man.carrier)}"] += man.men or 1
    for name, value in view.markers.items():
        _add_value(found, f"marker {name}", value)
    return found


def _add_ending(found: Features, referee: Referee, state: State, side: str) -> None:
    """How the rules would score the game if it ended here, which says what they think is worth having."""
    ended = state.copy()
    ended.dice_key = WHAT_IF
    with suppress(Impossible, Interrupt, LookupError, ValueError):
        verdict = referee.rules.finish(referee.table(ended, Automatic(referee, {})))
        found["ending"] = lead(ended.vp, side) - found["lead"]
        for objective in verdict.objectives:
            found[f"objective {objective.side} {objective.text}"] = objective.met


def _add_units(found: Features, view: State) -> None:
    places = view.opening.map.places
    positions: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for unit in view.units.values():
        side, kind = unit.side, f"{unit.side} {unit.kind}"
        found[f"units {kind}"] += 1
        found[f"strength {kind}"] += unit.strength
        found[f"strength {side}"] += unit.strength
        found[f"unit {unit.id}"] = unit.strength
        for name, value in unit.traits.items():
            _add_value(found, f"trait {kind} {name}", value)
        if spot := places.get(unit.place or ""):
            found[f"terrain {side} {spot.terrain}"] += unit.strength
            found[f"place {side} {spot.id}"] += unit.strength
            positions[kind].append(spot.at)
    for kind, points in positions.items():
        found[f"east {kind}"] = sum(x for x, _ in points) / len(points)
        found[f"south {kind}"] = sum(y for _, y in points) / len(points)


def _add_value(found: Features, name: str, value: Value) -> None:
    if isinstance(value, str):
        found[f"{name}={value}"] += 1
    elif isinstance(value, tuple):
        found[name] += len(value)
        for word in value:
            found[f"{name}={word}"] += 1
    else:
        found[name] += value
