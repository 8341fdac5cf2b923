"""Who is where. An umpire may put anything anywhere, so a counter takes part only where it could really be."""

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.st_nazaire.forces import BOATS, COMMANDOS
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid

BRITISH, GERMAN, FRENCH = "british", "german", "french"
DONE, HOLD = "done", "hold"

CUP = "_cup"
"""The marker that holds the chits yet to be drawn."""

AMMO = {"assault": "ammo", "demolition": "charges"}
"""The trait that holds each kind of party's ammunition."""


def boats(state: State, raid: Raid) -> list[Unit]:
    waters = raid.map.waters
    return [unit for unit in state.units.values() if unit.kind in BOATS and unit.place in waters]


def ashore(state: State, raid: Raid) -> list[Unit]:
    """The commando parties on land."""
    areas = raid.map.areas
    return [unit for unit in state.units.values() if unit.kind in COMMANDOS and unit.place in areas]


def on_land(state: State, raid: Raid, kind: str) -> list[Unit]:
    areas = raid.map.areas
    return [unit for unit in state.units.values() if unit.kind == kind and unit.place in areas]


def germans(state: State, raid: Raid) -> list[Unit]:
    """The Stosstrupps, guns and searchlights that men on foot can get at."""
    areas = raid.map.areas
    return [unit for unit in state.units.values() if unit.side == GERMAN and unit.place in areas]


def held(state: State, raid: Raid) -> set[str]:
    """The areas that Stosstrupps hold."""
    return {troop.at for troop in on_land(state, raid, "stosstrupp")}


def in_action(state: State, kind: str) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.kind == kind and unit.place and "silenced" not in unit.traits]


def passengers(state: State, boat: Unit) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.place is None and unit.traits.get("boat") == boat.id]


def yet_to_land(state: State, boat: Unit) -> list[Unit]:
    return [party for party in passengers(state, boat) if not party.traits.flag("landed")]


def free_berths(state: State, raid: Raid, boat: Unit) -> int:
    return raid.crafts[boat.kind].berths - len(passengers(state, boat))


def ammo(party: Unit) -> int:
    return party.traits.number(AMMO[party.kind])


def add_ammo(table: Game, party: Unit, more: int) -> None:
    table.change(party, strength=None, name=None, **{AMMO[party.kind]: max(ammo(party) + more, 0)})


def has_charge(raid: Raid, boat: Unit) -> bool:
    """Whether this is Campbeltown."""
    return boat.id in raid.fleet and raid.fleet[boat.id].charge


def is_wynn(raid: Raid, boat: Unit) -> bool:
    return boat.id in raid.fleet and raid.fleet[boat.id].wynn


def put_in_cup(table: Game, *chits: str) -> None:
    table.mark(CUP, (*table.state.markers.words(CUP), *chits))


def next_id(state: State, stem: str) -> str:
    number = 1
    while state.anyone(f"{stem}-{number}"):
        number += 1
    return f"{stem}-{number}"
