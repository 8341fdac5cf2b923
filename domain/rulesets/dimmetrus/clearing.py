"""House assault, the end: searching the floors, and whose building it is."""

from hotwash.domain.rulesets.dimmetrus.entry import come_in, step_to
from hotwash.domain.rulesets.dimmetrus.figures import (
    COALITION,
    INSURGENTS,
    fighters,
    inside,
    is_civilian,
    is_cleared,
    is_hidden,
    note,
)
from hotwash.domain.rulesets.dimmetrus.morale import surrender
from hotwash.domain.rulesets.dimmetrus.occupation import ROLLED, trap_marker
from hotwash.domain.rulesets.dimmetrus.plan import LEFT
from hotwash.domain.rulesets.dimmetrus.points import award
from hotwash.domain.rulesets.dimmetrus.reserve import rescue_civilians
from hotwash.domain.rulesets.dimmetrus.routes import SEARCHED
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.survey import House
from hotwash.domain.state import Unit

TAKEN, RECAPTURED = "_taken", "_recaptured"


def secure(table: Game, house: House, *, fought: bool) -> None:
    """The soldiers have the building to themselves. It is cleared once one of them has been on every floor."""
    while come_in(table, house, COALITION):
        pass
    state, soldiers = table.state, fighters(table.state, house, COALITION)
    if not soldiers:
        return
    note(table, SEARCHED, dict.fromkeys(soldier.at for soldier in soldiers))
    _round_up(table, house)
    if is_cleared(state, house):
        return
    _search(table, house, soldiers, fought=fought)
    if any(floor not in state.markers.words(SEARCHED) for floor in house.floors):
        table.apply("clearing", "unfinished", f"Nobody has the movement left to search the rest of the {house.name}.")
        return
    table.apply("clearing", "cleared", f"The {house.name} is cleared.")
    table.mark(f"cleared-{house.id}", True, place=house.id)
    table.mark(SEARCHED, tuple(f for f in state.markers.words(SEARCHED) if f not in house.floors) or None)
    table.mark(trap_marker(house), None)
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


def _search(table: Game, house: House, soldiers: list[Unit], *, fought: bool) -> None:
    """The man who can go farthest takes the stairs. After a fight they cost him nothing."""
    stairs = table.scenario.movement.stairs

    def left(soldier: Unit) -> float:
        inches = soldier.traits.get(LEFT)
        return inches if isinstance(inches, int | float) else 0

    searcher = max(soldiers, key=lambda soldier: left(soldier) + stairs * house.floors.index(soldier.at))
    inches = left(searcher)
    while unseen := [k for k, floor in enumerate(house.floors) if floor not in table.state.markers.words(SEARCHED)]:
        if not fought and (inches := inches - stairs) < 0:
            return
        level = house.floors.index(searcher.at)
        floor = house.floors[level + (1 if unseen[0] > level else -1)]
        step_to(table, searcher, floor, "searches", "mopping-up" if fought else "stairs")
        _round_up(table, house)


def _round_up(table: Game, house: House) -> None:
    """Those who ran and are still in the building have nowhere left to go."""
    for figure in inside(table.state, house, INSURGENTS):
        if not is_civilian(figure) and not is_hidden(figure):
            surrender(table, figure, "mopping-up")
    rescue_civilians(table)
