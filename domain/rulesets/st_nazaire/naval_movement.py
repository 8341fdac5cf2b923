"""The naval movement phase: each boat sails and may then land or ram, or it lies still and fires torpedoes."""

from collections.abc import Callable, Mapping

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.st_nazaire import landing, torpedoes
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import RaidTable
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, DONE, HOLD, boats
from hotwash.domain.rulesets.st_nazaire.victory import note_passage, sail_home

FLOTILLA = "flotilla"

_HINTS = {
    "sail": "go to another zone",
    "land": "put the parties ashore",
    "ram": "ram the Southern Caisson, and put the parties ashore",
    "torpedo": "lie still and fire torpedoes",
    HOLD: "do no more this turn",
}
_OBJECTIONS: Mapping[str, Callable[[RaidTable, Unit], Objection | None]] = {
    "ram": landing.why_not_ram,
    "land": landing.why_not_land,
    "torpedo": torpedoes.why_not_fire,
}


def naval_movement(table: RaidTable) -> None:
    state = table.state
    waiting = [boat for boat in boats(state, table.scenario) if boat.id not in state.acted]
    if not waiting:
        table.end_phase()
        return
    together = len(waiting) > 1 and _rendezvous(table, waiting)
    word = table.choose(
        "naval-movement",
        BRITISH,
        "boat",
        "Which boat moves next?",
        [*(boat.id for boat in waiting), *([FLOTILLA] if together else []), DONE],
        hints=_describe(table, waiting),
        why_not=lambda word: Objection("naval-movement", f"{word} has moved.") if word in state.acted else None,
    )
    if word == FLOTILLA:
        _sail_together(table, waiting)
    elif word != DONE:
        table.act(word)
        give_orders(table, state.units[word])
        return
    table.end_phase()


def _describe(table: RaidTable, waiting: list[Unit]) -> dict[str, str]:
    loads: dict[str, list[str]] = {boat.id: [f"in {boat.place}"] for boat in waiting}
    for unit in table.state.units.values():
        if unit.place is None and (boat := unit.traits.text("boat")) in loads:
            loads[boat].append(unit.name)
    hints = {
        boat: f"{where}, with {', '.join(aboard)}" if aboard else where for boat, (where, *aboard) in loads.items()
    }
    return hints | {FLOTILLA: "all the rest sail for one zone", DONE: "the rest stay where they are"}


def give_orders(table: RaidTable, boat: Unit) -> None:
    action = _ask_action(table, boat, ["sail", "ram", "land", "torpedo"])
    if action == "sail":
        left = _sail(table, boat)
        action = _ask_action(table, boat, ["ram", "land"]) if left and boat.in_play else HOLD
    if action == "ram":
        landing.ram(table, boat)
    elif action == "land":
        landing.land(table, boat)
    elif action == "torpedo":
        torpedoes.attack(table, boat)


def _ask_action(table: RaidTable, boat: Unit, actions: list[str]) -> str:
    def why_not(word: str) -> Objection | None:
        if word in _HINTS and word not in (*actions, HOLD):
            return Objection("naval-movement", f"{boat.id} has sailed, and may now only land or ram.")
        return _OBJECTIONS[word](table, boat) if word in _OBJECTIONS else None

    allowed = [action for action in actions if not why_not(action)]
    if not allowed:
        return HOLD
    prompt = f"What does {boat.name} do in {table.scenario.board.name(boat.place)}?"
    return table.choose("naval-movement", boat, "boat-action", prompt, [*allowed, HOLD], hints=_HINTS, why_not=why_not)


def _sail(table: RaidTable, boat: Unit) -> int:
    """Sail to a zone of the player's choice, and return the movement points that are left."""
    raid = table.scenario
    costs, speed, inner = raid.map.channels[boat.at].costs, raid.crafts[boat.kind].speed, locks.inner_waters(raid)

    def why_not(zone: str) -> Objection | None:
        if zone in inner:
            return locks.why_not_enter(table, boat, zone)
        if zone in costs and not 0 < costs[zone] <= speed:
            return Objection("naval-movement", f"{boat.id} sails 1 to {speed} zones, and {zone} is {costs[zone]} off.")
        return None

    zones = [zone for zone in raid.map.waters if not why_not(zone)]
    hints = {raid.map.open_sea: "leave for home"}
    zone = table.choose(
        "naval-movement", boat, "zone", f"Where does {boat.name} sail?", zones, hints=hints, why_not=why_not
    )
    if zone in inner:
        table.cite(inner[zone])
    _steer(table, boat, zone)
    return 0 if zone in inner else speed - int(costs[zone])


def _steer(table: RaidTable, boat: Unit, zone: str) -> None:
    raid = table.scenario
    course = raid.map.channels[boat.at].path(zone)
    note_passage(table, boat, [boat.at, *course])
    table.move(boat, zone, via=course[:-1], how="sails to")
    if raid.locks.zone in course:
        locks.first_sight(table)
    if zone == raid.map.open_sea:
        sail_home(table, boat)


def _rendezvous(table: RaidTable, waiting: list[Unit]) -> list[str]:
    """The zones of the river that some of these boats are not in yet."""
    inner, here = locks.inner_waters(table.scenario), {boat.at for boat in waiting}
    return [zone for zone in table.scenario.map.waters if zone not in inner and here != {zone}]


def _sail_together(table: RaidTable, waiting: list[Unit]) -> None:
    """Every boat that has yet to move sails as far as it can towards one zone."""
    raid = table.scenario
    goal = table.choose(
        "naval-movement", BRITISH, "rendezvous", "Which zone do the rest sail for?", _rendezvous(table, waiting)
    )
    for boat in waiting:
        if boat.in_play and (course := raid.map.channels[boat.at].path(goal)):
            _steer(table, boat, course[: raid.crafts[boat.kind].speed][-1])
