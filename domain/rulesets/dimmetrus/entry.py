"""House assault, step 2: through the doors and windows, past the traps, and up the stairs."""

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.dimmetrus import traps
from hotwash.domain.rulesets.dimmetrus.assault_plan import STUN, WAY
from hotwash.domain.rulesets.dimmetrus.hiding import ENTERED, spot
from hotwash.domain.rulesets.dimmetrus.map.schema import House, Opening
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    ENEMY,
    can_fight,
    fighters,
    is_fanatic,
    is_hidden,
    note,
    on_table,
)
from hotwash.domain.rulesets.dimmetrus.walking import walk

_GOES = {
    "door": "goes through the door into",
    "window": "climbs through the window into",
    "mouse-hole": "crawls through the mouse hole into",
}


def waiting(state: State, house: House, side: str) -> list[Unit]:
    """Those in the plan who have not yet got in."""
    return [
        figure
        for figure in on_table(state, side)
        if figure.traits.get(WAY) in house.openings and figure.at not in house.floors and can_fight(figure)
    ]


def break_in(table: Game, house: House, side: str) -> None:
    """The first figures go in: traps on the openings come first, and then any wire inside."""
    if side != COALITION:
        come_in(table, house, side)
        return
    note(table, ENTERED, [house.id])
    for opening in house.openings.values():
        if wave := _wave(table, house, side, opening):
            traps.opening_trap(table, house, opening, wave[0], wave)
    if table.state.markers.flag(STUN):
        traps.trip_wire(table, house, [])
    if wave := come_in(table, house, side):
        traps.trip_wire(table, house, wave)


def come_in(table: Game, house: House, side: str) -> list[Unit]:
    """As many as each opening lets through in a combat phase."""
    entered = []
    for opening in house.openings.values():
        for figure in _wave(table, house, side, opening):
            _step_to(table, figure, house.id, _GOES[opening.kind])
            entered.append(figure)
    return entered


def use_stairs(table: Game, house: House, side: str, *, attacking: bool) -> None:
    """Figures with no enemy in their room go a floor nearer to one. Defenders may stay, unless fanatic."""
    state = table.state
    held = [house.floors.index(enemy.at) for enemy in fighters(state, house, ENEMY[side])]
    ours = fighters(state, house, side)
    groups = [(level, [figure for figure in ours if figure.at == floor]) for level, floor in enumerate(house.floors)]
    for level, group in groups:
        if not group or not held or level in held:
            continue
        up = min(held, key=lambda other: abs(other - level)) > level
        if not attacking and not all(map(is_fanatic, group)) and not _joins(table, side, group):
            group = [figure for figure in group if is_fanatic(figure)]
        for figure in sorted(group, key=lambda u: not is_fanatic(u))[: table.scenario.assault.by_stairs]:
            if figure.in_play:
                floor = house.floors[level + (1 if up else -1)]
                _step_to(table, figure, floor, "goes up to" if up else "comes down to")


def _step_to(table: Game, figure: Unit, floor: str, how: str) -> None:
    walk(table, figure, (floor,), how, "entry")
    if figure.side != COALITION:
        spot(table)


def _joins(table: Game, side: str, group: list[Unit]) -> bool:
    table.audience = (side,) if side != COALITION or any(map(is_hidden, group)) else None
    prompt = f"Do the figures in {table.scenario.board.name(group[0].at)} join the fight, or stay?"
    joins = table.choose("combat", side, "stairs", prompt, ["join", "stay"], default="stay") == "join"
    table.audience = None
    return joins


def _wave(table: Game, house: House, side: str, opening: Opening) -> list[Unit]:
    limits = table.scenario.assault
    most = {"door": limits.by_door, "window": limits.by_window, "mouse-hole": limits.by_mouse_hole}[opening.kind]
    queue = [figure for figure in waiting(table.state, house, side) if figure.traits[WAY] == opening.id]
    return sorted(queue, key=lambda figure: table.scenario.ground.inches(figure.at, opening.outside))[:most]
