"""Set-up: the defences, the flotilla, and the parties aboard it."""

from hotwash.domain.kit import Value, titled
from hotwash.domain.rulesets.st_nazaire import second_destroyer
from hotwash.domain.rulesets.st_nazaire.forces import Boat
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.steps import once
from hotwash.domain.rulesets.st_nazaire.units import AMMO, BRITISH, GERMAN, next_id


def set_up(table: Game) -> bool:
    return once(table, GERMAN, lay_out) or (table.scenario.second_destroyer and second_destroyer.load(table))


def lay_out(table: Game) -> None:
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


def place_stosstrupp(table: Game, area: str, strength: int) -> None:
    table.place(next_id(table.state, "stosstrupp"), GERMAN, "stosstrupp", area, strength=strength)


def _muster(table: Game, party: str, boat: str | None) -> None:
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


def _launch(table: Game, boat: Boat) -> None:
    raid = table.scenario
    table.cite("second-destroyer" if raid.second_destroyer else "set-up")
    traits = {"torpedoes": boat.torpedoes} if boat.torpedoes else {}
    strength = raid.craft[boat.kind].strength
    table.place(boat.id, BRITISH, boat.kind, raid.map.start, strength=strength, name=boat.name, traits=traits)
