"""Set-up: the defences, the flotilla, and the parties aboard it."""

from hotwash.domain.kit import Value, titled
from hotwash.domain.rulesets.st_nazaire.forces import Boat
from hotwash.domain.rulesets.st_nazaire.scenario import RaidTable
from hotwash.domain.rulesets.st_nazaire.units import AMMO, BRITISH, GERMAN, next_id


def lay_out(table: RaidTable) -> None:
    raid = table.scenario
    table.cite("set-up")
    for name, gun in raid.guns.items():
        traits = _given({"colour": gun.colour, "_counter": titled(gun.colour or name)})
        table.place(name, GERMAN, gun.kind, gun.at, name=gun.name, traits=traits)
    for area, strength in raid.germans.garrison:
        place_stosstrupp(table, area, strength)
    if raid.bombing:
        table.mark("air-raid", True)
    for boat in raid.boats:
        _launch(table, boat)
    table.cite("set-up")
    planned = {} if raid.second_destroyer else {party: boat.id for boat in raid.boats for party in boat.carries}
    for party in raid.commandos if raid.second_destroyer else planned:
        _muster(table, party, planned.get(party))


def place_stosstrupp(table: RaidTable, area: str, strength: int) -> None:
    table.place(next_id(table.state, "stosstrupp"), GERMAN, "stosstrupp", area, strength=strength)


def _muster(table: RaidTable, party: str, boat: str | None) -> None:
    """Bring a party into the game. It keeps the ID of the boat that it sails in."""
    listed = table.scenario.commandos[party]
    traits: dict[str, Value | None] = {
        AMMO[listed.kind]: listed.ammo,
        "task": listed.task,
        "boat": boat,
        "_sailed_in": boat,
    }
    table.place(party, BRITISH, listed.kind, None, strength=listed.strength, name=listed.name, traits=_given(traits))


def _given(traits: dict[str, Value | None]) -> dict[str, Value]:
    return {name: value for name, value in traits.items() if value is not None}


def _launch(table: RaidTable, boat: Boat) -> None:
    raid = table.scenario
    table.cite("second-destroyer" if raid.second_destroyer else "set-up")
    traits = {"torpedoes": boat.torpedoes} if boat.torpedoes else {}
    strength = raid.craft[boat.kind].strength
    table.place(boat.id, BRITISH, boat.kind, raid.map.start, strength=strength, name=boat.name, traits=traits)
