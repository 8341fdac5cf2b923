"""B, locks and caissons: what may be standing open, and Wynn's runs into the dock and the basin."""

from hotwash.domain.kit import Objection, State, Unit, at_most, procedure
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.units import GERMAN, boats, is_wynn

OPTION = "locks"

NORTHERN_CAISSON = (2, "a run up the Normandie dock")
COMPLETED_PEN = (1, "a completed pen")
SMALL_ARMS = (1, "only small arms")


@procedure
def first_sight(table: Game) -> None:
    """B: the first boat into Zone C finds out what is open."""
    if not table.option(OPTION) or "caisson" in table.state.markers:
        return
    found = table.roll("locks", GERMAN, bands=at_most(5, "closed", "open")).result
    if found == "open":
        found = table.roll("locks-which", GERMAN, bands=((4, "caisson"), (5, "lock"), (6, "both"))).result
    for gate in ("caisson", "lock"):
        table.mark(gate, "open" if found in (gate, "both") else "closed")
    if caisson_open(table.state):
        table.apply("open-caisson", "open", "The tankers have left the dock, and there is no caisson to ram.")
        for tanker in table.scenario.locks.tankers:
            if tanker not in table.state.markers:
                table.mark(tanker, "withdrawn", place=table.scenario.targets[tanker].at)


def caisson_open(state: State) -> bool:
    return state.markers.get("caisson") == "open"


def closed_areas(state: State, raid: Raid) -> tuple[str, ...]:
    """B-1: with the tankers gone, nobody can walk where their decks were."""
    return raid.locks.closed_areas if caisson_open(state) else ()


def site(state: State, raid: Raid, target: str) -> str:
    """Where a target is attacked. B-1 moves the open Southern Caisson from 111 to 203."""
    if target == raid.locks.caisson and caisson_open(state):
        return raid.locks.caisson_when_open
    return raid.targets[target].at


def inner_waters(raid: Raid) -> dict[str, str]:
    """The dock and the basin, each with the rule that lets Wynn in."""
    return {raid.locks.dock: "wynn-dock", raid.locks.basin: "wynn-basin"}


def why_not_enter(table: Game, boat: Unit, water: str) -> Objection | None:
    """B-11 and B-2: only Wynn, only from Zone C, and only through a gate that is open."""
    raid, name = table.scenario, table.scenario.board.name
    rule, gate = inner_waters(raid)[water], "caisson" if water == raid.locks.dock else "lock"
    if table.state.markers.get(gate) != "open":
        return Objection(rule if table.option(OPTION) else "naval-movement", f"The {gate} is not open.")
    if not is_wynn(raid, boat):
        return Objection(rule, f"Only Wynn's boat may enter {name(water)}.")
    if boat.place != raid.locks.zone:
        return Objection(rule, f"{boat.name} must begin its move in {name(raid.locks.zone)} to enter {name(water)}.")
    return None


def note_attack(table: Game, boat: Unit, target: str) -> None:
    """Say which rule allows a torpedo attack from the dock or the basin."""
    raid = table.scenario
    if rule := {raid.locks.dock: "wynn-dock-attack", raid.locks.basin: "wynn-basin-attack"}.get(boat.at):
        table.apply(rule, "attacks", f"{boat.name} lines up on {raid.targets[target].name}.", unit=boat)


def torpedo_modifiers(raid: Raid, target: str) -> list[tuple[int, str]]:
    if raid.targets[target].torpedo_from == raid.locks.dock:
        return [NORTHERN_CAISSON]
    return [COMPLETED_PEN] if target in raid.locks.completed_pens else []


def sheltered(table: Game, boat: Unit) -> bool:
    """B-11 and B-2: harbour fire reaches neither the dock nor the basin."""
    locks = table.scenario.locks
    rule = {locks.dock: "wynn-dock-shelter", locks.basin: "wynn-basin-shelter"}.get(boat.at)
    if rule:
        water = table.scenario.board.name(boat.place)
        table.apply(rule, "immune", f"The harbour guns cannot reach {boat.name} in {water}.", unit=boat)
    return rule is not None


def flak_reaches(raid: Raid, gun: Unit, water: str) -> bool:
    """Dockside fire never reaches the dock, and only the green and orange guns reach the basin."""
    if water == raid.locks.basin:
        return gun.traits.text("colour") in raid.locks.basin_flak
    return water != raid.locks.dock and gun.id in raid.guns and water in raid.guns[gun.id].covers


def boats_under_the_quay(state: State, raid: Raid, troop: Unit) -> list[Unit]:
    """B-11: a Stosstrupp beside the Normandie dock may fire at Wynn in it."""
    if troop.place not in raid.locks.dockside:
        return []
    return [boat for boat in boats(state, raid) if boat.place == raid.locks.dock]
