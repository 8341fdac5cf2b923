"""What is true of a unit in play: its stats, what it has done, and who is near it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from hotwash.domain.kit import State, Unit, Value
from hotwash.domain.rulesets.homebrew.gamefile import Game, GameFile
from hotwash.domain.rulesets.homebrew.schema import MOVE

T = TypeVar("T")

DONE = "_done"
"""The trait that lists a unit's orders in its latest turn, each as `TURN PHASE ACTION`."""
SPENT = "_spent"
"""The trait that lists the once-a-game actions that it has used."""
GONE = "_gone"
"""The trait that says how many places its moves have taken it in the turn that `DONE` is for."""
PRINTED = "printed"
"""The trait that shows players its counter. Rules read the file instead, so that a ruling can change a number."""
FACING = "facing"


def stat(game: GameFile, unit: Unit, name: str) -> Value:
    """A trait, which an effect or the umpire has set, comes before the file. What a unit lacks is 0."""
    return unit.traits[name] if name in unit.traits else _printed_stat(game, unit, name)


def _printed_stat(game: GameFile, unit: Unit, name: str) -> Value:
    value = game.stats(unit).get(name, 0)
    if isinstance(value, tuple):
        return _at_step(game, unit, value) if value else 0
    return value


def printed(game: GameFile, unit: Unit) -> str | None:
    values = ((name.replace("_", " "), _printed_stat(game, unit, name)) for name in game.stats(unit) if name != FACING)
    return ", ".join(name if value is True else f"{name} {value}" for name, value in values if value) or None


def face(game: GameFile, unit: Unit) -> dict[str, Value]:
    """The traits that draw its counter at its present strength, if the file gives it faces."""
    faces = game.units[unit.id].faces if unit.id in game.units else ()
    return _at_step(game, unit, faces).traits() if faces else {}


def _at_step(game: GameFile, unit: Unit, steps: Sequence[T]) -> T:
    lost = game.full_strength(unit.id, unit.kind) - unit.strength
    return steps[max(0, min(lost, len(steps) - 1))]


def turn_counter(table: Game, unit: Unit) -> None:
    """Show the side of the counter for the unit's strength, if it has more than one."""
    if any(isinstance(value, tuple) for value in table.scenario.stats(unit).values()):
        set_trait(table, unit, PRINTED, printed(table.scenario, unit))
    for name, value in face(table.scenario, unit).items():
        set_trait(table, unit, name, value)


def orders_this(state: State, unit: Unit, period: str) -> list[str]:
    """The actions that a unit has taken in this `phase`, `turn` or `game`."""
    if period == "game":
        return list(unit.traits.words(SPENT))
    stamp = f"{state.turn} {state.phase} " if period == "phase" else f"{state.turn} "
    return [entry.rpartition(" ")[2] for entry in unit.traits.words(DONE) if entry.startswith(stamp)]


def note_order(table: Game, unit: Unit, action: str, gone: int = 0) -> None:
    state, rule = table.state, table.scenario.actions.get(action)
    earlier = [entry for entry in unit.traits.words(DONE) if entry.startswith(f"{state.turn} ")]
    traits: dict[str, Value] = {DONE: (*earlier, f"{state.turn} {state.phase} {action}")}
    if rule and rule.once == "game":
        traits[SPENT] = (*unit.traits.words(SPENT), action)
    if action == MOVE:
        traits[GONE] = _moved(state, unit) + gone
    table.change(unit, strength=None, name=None, **traits)


def _moved(state: State, unit: Unit) -> int:
    return unit.traits.number(GONE) if MOVE in orders_this(state, unit, "turn") else 0


def set_trait(table: Game, unit: Unit, name: str, value: Value | None) -> None:
    table.change(unit, strength=None, name=None, **{name: value})


def enemies(state: State, side: str) -> list[Unit]:
    """The enemies on the map that a side can see."""
    return [
        other
        for other in state.units.values()
        if other.side != side and other.place and (other.seen_by is None or side in other.seen_by)
    ]


def _beside(state: State, game: GameFile, unit: Unit, friendly: bool) -> int:
    near = (unit.place, *game.board.neighbours[unit.place]) if unit.place else ()
    others = (other for other in state.units.values() if other.place in near and other.id != unit.id)
    return sum((other.side == unit.side) == friendly and other.seen_by in (None, unit.seen_by) for other in others)


BUILT_IN: dict[str, Callable[[State, GameFile, Unit], Value]] = {
    "id": lambda state, game, unit: unit.id,
    "kind": lambda state, game, unit: unit.kind,
    "side": lambda state, game, unit: unit.side,
    "place": lambda state, game, unit: unit.place or "",
    "terrain": lambda state, game, unit: game.board.terrain.get(unit.place or "", ""),
    "strength": lambda state, game, unit: unit.strength,
    "steps": lambda state, game, unit: unit.strength,
    "losses": lambda state, game, unit: max(game.full_strength(unit.id, unit.kind) - unit.strength, 0),
    "count": lambda state, game, unit: 1,
    "hidden": lambda state, game, unit: unit.seen_by is not None,
    "moved": lambda state, game, unit: _moved(state, unit),
    "acted": lambda state, game, unit: any(order != MOVE for order in orders_this(state, unit, "turn")),
    "friends_near": lambda state, game, unit: _beside(state, game, unit, True),
    "enemies_near": lambda state, game, unit: _beside(state, game, unit, False),
}
"""What every unit has besides the club's own stats and states."""
