"""Ramming the caisson, and putting the commandos ashore."""

from hotwash.domain.kit import Objection, Unit, at_most
from hotwash.domain.rulesets.st_nazaire.bombing import undetected
from hotwash.domain.rulesets.st_nazaire.losses import damage, write_off
from hotwash.domain.rulesets.st_nazaire.naval_attack import firing_flak
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import has_charge, held, passengers, yet_to_land


def why_not_ram(table: Game, boat: Unit) -> Objection | None:
    raid = table.scenario
    if not has_charge(raid, boat):
        return Objection("ramming", f"{boat.name} carries no charge.")
    if locks.caisson_open(table.state):
        return Objection("open-caisson", "The Southern Caisson is open, and cannot be rammed.")
    zone = raid.map.landings[raid.targets[raid.locks.caisson].at]
    return (
        None if boat.place == zone else Objection("ramming", f"{boat.name} must be in {raid.board.name(zone)} to ram.")
    )


def ram(table: Game, ship: Unit) -> None:
    """Campbeltown's parties go over her bows, whoever is on the caisson. Her charge waits for the end of play."""
    raid = table.scenario
    area = raid.targets[raid.locks.caisson].at
    table.cite("ramming")
    table.move(ship, area, how="rams")
    table.mark("charge", "set", place=area)
    for party in passengers(table.state, ship):
        _go_ashore(table, party, area)
    write_off(table, ship, "captured", "wedged in the caisson")


def why_not_land(table: Game, boat: Unit) -> Objection | None:
    if not yet_to_land(table.state, boat):
        return Objection("landing", f"{boat.name} has no party aboard that has yet to land.")
    here = [area for area, zone in table.scenario.map.landings.items() if zone == boat.place]
    objections = [_why_not_at(table, boat, area) for area in here]
    if None in objections:
        return None
    nowhere = Objection("landing", f"There is no landing place in {table.scenario.board.name(boat.place)}.")
    return objections[0] if objections else nowhere


def _why_not_at(table: Game, boat: Unit, area: str) -> Objection | None:
    raid, name = table.scenario, table.scenario.board.name
    allowed = raid.fleet[boat.id].lands_at if boat.id in raid.fleet else ()
    if allowed and area not in allowed:
        return Objection(_rule(table, boat), f"{boat.name} must land its parties at {' or '.join(map(name, allowed))}.")
    if raid.map.landings.get(area) != boat.place:
        return Objection("landing", f"There is no landing at {name(area)} from {name(boat.place)}.")
    if area in held(table.state, raid):
        return Objection("landing", f"A Stosstrupp holds {name(area)}.")
    return None


def _rule(table: Game, boat: Unit) -> str:
    second = table.scenario.second_destroyer and not has_charge(table.scenario, boat)
    return "destroyer-landing" if second else "landing"


def land(table: Game, boat: Unit) -> None:
    state, raid = table.state, table.scenario
    area = table.pick(
        _rule(table, boat),
        boat,
        "landing",
        f"Where does {boat.name} land?",
        [area for area in raid.map.landings if not _why_not_at(table, boat, area)],
        hint=raid.board.name,
        why_not=lambda area: _why_not_at(table, boat, area) if area in raid.map.areas else None,
    )
    if gun := _opposed_by(table, boat):
        threat = f"{gun.name} covers {raid.board.name(boat.at)}, so the landing is opposed"
        run_in = table.roll(
            "landing", boat, against=area, bands=at_most(raid.sea.landing, "lands", "beaten-off"),
            explain=lambda result: f"{threat}. She {'gets alongside' if result == 'lands' else 'is beaten off'}.",
        )  # fmt: skip
        if run_in.result == "beaten-off":
            damage(table, boat, by=gun, weapon="dockside fire")
            return
    if has_charge(raid, boat) and locks.caisson_open(state):
        table.apply("wasted-charge", "wasted", f"{boat.name} comes alongside. Her charge will do nothing.", unit=boat)
    for party in yet_to_land(state, boat):
        _go_ashore(table, party, area)


def _opposed_by(table: Game, boat: Unit) -> Unit | None:
    """A flak gun that can stop a small craft from coming alongside."""
    state, raid = table.state, table.scenario
    if boat.kind == "destroyer" or undetected(state, raid):
        return None
    return next((gun for gun in firing_flak(state, raid) if locks.flak_reaches(raid, gun, boat.at)), None)


def _go_ashore(table: Game, party: Unit, area: str) -> None:
    table.move(party, area, how="lands at")
    table.change(party, boat=None, landed=True)
