"""House assault, the end: searching the floors, and whose building it is."""

from collections.abc import Sequence

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.dimmetrus.assault_plan import LEFT
from hotwash.domain.rulesets.dimmetrus.entry import come_in
from hotwash.domain.rulesets.dimmetrus.hiding import KNOWN
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.morale import surrender
from hotwash.domain.rulesets.dimmetrus.occupation import ROLLED, trap_marker
from hotwash.domain.rulesets.dimmetrus.points import award
from hotwash.domain.rulesets.dimmetrus.reserve import rescue_civilians
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    engaged,
    fighters,
    inside,
    is_civilian,
    is_cleared,
    is_hidden,
    note,
    searched,
)
from hotwash.domain.rulesets.dimmetrus.walking import walk

TAKEN, RECAPTURED = "_taken", "_recaptured"


def search(table: Game, house: House) -> None:
    """Until they meet a defender, soldiers go in and up as far as their inches allow, whoever may be upstairs."""
    state, stairs = table.state, table.scenario.movement.stairs
    while not engaged(state, house, COALITION) and come_in(table, house, COALITION):
        pass
    soldiers = fighters(state, house, COALITION)
    # Counted from the ground floor, so that men on different floors compare.
    inches = {soldier.id: _inches_left(soldier) + stairs * house.floors.index(soldier.at) for soldier in soldiers}
    searchers = sorted(soldiers, key=lambda soldier: -inches[soldier.id])[: table.scenario.assault.by_stairs]
    for level in range(len(searched(state, house)), len(house.floors)):
        if engaged(state, house, COALITION):
            return
        _round_up(table, house, searched(state, house))
        for soldier in searchers:
            if inches[soldier.id] >= stairs * level:
                _go_up(table, soldier, house, level, "search")


def secure(table: Game, house: House, *, fought: bool) -> None:
    """Nobody is resisting the soldiers. The building is cleared once one of them has been up to every floor."""
    while come_in(table, house, COALITION):
        pass
    state, soldiers = table.state, fighters(table.state, house, COALITION)
    if not soldiers:
        return
    if is_cleared(state, house):
        _round_up(table, house, house.floors)
        return
    _round_up(table, house, searched(state, house))
    if fought:
        _mop_up(table, house, max(soldiers, key=lambda soldier: house.floors.index(soldier.at)))
    if searched(state, house) != house.floors:
        table.apply("clearing", "unfinished", f"Nobody has the movement left to search the rest of the {house.name}.")
        return
    table.apply("clearing", "cleared", f"The {house.name} is cleared.")
    table.mark(f"cleared-{house.id}", True, place=house.id)
    table.mark(trap_marker(house), None)
    note(table, KNOWN, [house.id])
    if _first_time(table, TAKEN, house):
        award(table, "building-taken", f"{house.name} taken")


def recapture(table: Game, house: House) -> None:
    """The insurgents have the building to themselves."""
    while come_in(table, house, INSURGENTS):
        pass
    if is_cleared(table.state, house):
        table.apply("recapture", "recaptured", f"The insurgents recapture the {house.name}.")
        table.mark(f"cleared-{house.id}", None)
        with table.secretly(INSURGENTS):
            note(table, ROLLED, [house.id])
        if _first_time(table, RECAPTURED, house):
            award(table, "building-recaptured", f"{house.name} recaptured")


def _first_time(table: Game, marker: str, house: House) -> bool:
    if house.id in table.state.markers.words(marker):
        table.apply("scoring-once", "again", f"The {house.name} has scored for this side before.")
        return False
    note(table, marker, [house.id])
    return True


def _inches_left(soldier: Unit) -> float:
    inches = soldier.traits.get(LEFT)
    return inches if isinstance(inches, int | float) else 0


def _mop_up(table: Game, house: House, soldier: Unit) -> None:
    for level in range(len(searched(table.state, house)), len(house.floors)):
        _go_up(table, soldier, house, level, "mopping-up")
        _round_up(table, house, searched(table.state, house))


def _go_up(table: Game, soldier: Unit, house: House, level: int, rule: str) -> None:
    walk(table, soldier, house.floors[house.floors.index(soldier.at) + 1 : level + 1], "goes up to search", rule)


def _round_up(table: Game, house: House, floors: Sequence[str]) -> None:
    """Those who ran, and are still on these floors, have nowhere left to go."""
    for figure in inside(table.state, house, INSURGENTS):
        if figure.at in floors and not is_civilian(figure) and not is_hidden(figure):
            surrender(table, figure, "is still on the run on a floor that has been searched", "mopping-up")
    rescue_civilians(table)
