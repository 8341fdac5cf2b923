"""Naval movement: a boat sails alone, or the flotilla sails together."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import BRITISH
from hotwash.domain.rulesets.st_nazaire.victory import note_passage, sail_home


def sail(table: Game, boat: Unit) -> int:
    """Sail to a zone of the player's choice, and return the movement points that are left."""
    raid = table.scenario
    costs, speed, inner = (
        raid.ground.by_water.ways_from(boat.at).costs,
        raid.crafts[boat.kind].speed,
        locks.inner_waters(raid),
    )

    def why_not(zone: str) -> Objection | None:
        if zone in inner:
            return locks.why_not_enter(table, boat, zone)
        if zone in costs and not 0 < costs[zone] <= speed and not (costs[zone] and zone in boat.allowed):
            cause = f"{boat.name} sails 1 to {speed} zones, and {raid.board.name(zone)} is {costs[zone]:g} off."
            too_far = Objection("naval-movement", cause)
            return too_far.unless_allowed(boat, zone) if costs[zone] else too_far
        return None

    zones = [zone for zone in raid.map.waters if not why_not(zone)]
    hints = {raid.map.open_sea: "leave for home"}
    zone = table.choose(
        "naval-movement", boat, "zone", f"Where does {boat.name} sail?", zones, hints=hints, why_not=why_not
    )
    table.use_allowance(boat, zone)
    if zone in inner:
        table.cite(inner[zone])
    _steer(table, boat, zone)
    return 0 if zone in inner else max(0, speed - int(costs[zone]))


def _steer(table: Game, boat: Unit, zone: str) -> None:
    raid = table.scenario
    course = raid.ground.by_water.ways_from(boat.at).path(zone)
    note_passage(table, boat, [boat.at, *course])
    table.move(boat, zone, via=course[:-1], how="sails to")
    if raid.locks.zone in course:
        locks.first_sight(table)
    if zone == raid.map.open_sea:
        sail_home(table, boat)


def rendezvous_zones(table: Game, waiting: list[Unit]) -> list[str]:
    """The zones of the river that some of these boats are not in yet."""
    inner, here = locks.inner_waters(table.scenario), {boat.at for boat in waiting}
    return [zone for zone in table.scenario.map.waters if zone not in inner and here != {zone}]


def sail_together(table: Game, waiting: list[Unit]) -> None:
    """Every boat that has yet to move sails as far as it can towards one zone."""
    raid = table.scenario
    goal = table.pick(
        "naval-movement", BRITISH, "rendezvous", "Which zone do the rest sail for?", rendezvous_zones(table, waiting)
    )
    for boat in waiting:
        if boat.in_play and (course := raid.ground.by_water.ways_from(boat.at).path(goal)):
            _steer(table, boat, course[: raid.crafts[boat.kind].speed][-1])
