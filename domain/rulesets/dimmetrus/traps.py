"""Booby traps and trip wires, and the civilians who warn of them."""

import math

from hotwash.domain.kit import Unit, at_most, procedure, titled
from hotwash.domain.rulesets.dimmetrus.hiding import KNOWN, expose, hidden
from hotwash.domain.rulesets.dimmetrus.map.schema import House, Opening
from hotwash.domain.rulesets.dimmetrus.occupation import trap_marker
from hotwash.domain.rulesets.dimmetrus.reserve import chips_marker
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import COALITION, ENEMY, is_vehicle, note, on_table, squad_of
from hotwash.domain.rulesets.dimmetrus.wounds import hit


@procedure
def opening_trap(table: Game, house: House, opening: Opening, first: Unit, wave: list[Unit]) -> None:
    """A trap on a door or window. It catches those about to go through, and whoever else is within its burst."""
    if table.state.markers.get(trap_marker(house)) != opening.kind:
        return
    table.apply("booby-trap", opening.kind, f"The {house.name}'s {opening.id.replace('-', ' ')} is booby-trapped.")
    if _explodes(table, house, first):
        within, burst = table.scenario.ground.within, table.scenario.traps.burst
        expose(table, [unit for unit in hidden(table.state) if within(unit.at, opening.outside, burst)])
        everyone = on_table(table.state, COALITION) + on_table(table.state, ENEMY[COALITION])
        caught = [u for u in everyone if u in wave or within(u.at, opening.outside, burst)]
        _burst(table, caught, "booby trap", f'those going in, and anyone within {burst:g}" of the {opening.kind}')


@procedure
def trip_wire(table: Game, house: House, wave: list[Unit]) -> None:
    """A wire on the ground floor. With nobody in yet, it is the stun grenade that trips it."""
    if table.state.markers.get(trap_marker(house)) != "wire":
        return
    cause = f"{wave[0].name} catches" if wave else "The stun grenade lands on"
    table.apply("booby-trap", "wire", f"{cause} a trip wire in the {house.name}.")
    if _explodes(table, house, wave[0] if wave else None):
        _burst(table, wave, "trip wire", "those who have just come in")


def _explodes(table: Game, house: House, soldier: Unit | None) -> bool:
    traps = table.scenario.traps
    spent = _spend_civilians(table, squad_of(table.scenario, soldier)) if soldier else 0
    warning = [(spent * traps.per_civilian, f"warned by {spent} civilian{'s' * (spent != 1)}")]
    bands = at_most(traps.chance, "explodes", "dud")
    outcome = table.roll("trap", soldier or COALITION, 1, 100, against=house.id, modifiers=warning, bands=bands)
    table.mark(trap_marker(house), None)
    note(table, KNOWN, [house.id])
    return outcome.result == "explodes"


def _spend_civilians(table: Game, squad: str) -> int:
    traps, value = table.scenario.traps, table.scenario.points.civilian_saved
    most = min(table.state.markers.number(chips_marker(squad)), math.ceil(traps.chance / traps.per_civilian))
    if most < 1:
        return 0
    options = {f"spend-{chips}": chips for chips in range(most + 1)}
    hints = {
        word: f"{max(0, traps.chance - chips * traps.per_civilian)}% to go off; costs {chips * value} points"
        for word, chips in options.items()
    }
    prompt = f"How many civilians' chips does {titled(squad)} squad turn in against the trap?"
    word = table.choose("civilian-warning", COALITION, "chips", prompt, list(options), default="spend-0", hints=hints)
    spent = options[word]
    table.mark(chips_marker(squad), max(0, table.state.markers.number(chips_marker(squad)) - spent) or None)
    table.score(COALITION, -spent * value, "civilian-warning", "Civilians' chips turned in against a trap")
    return spent


def _burst(table: Game, caught: list[Unit], weapon: str, extent: str) -> None:
    if caught := [figure for figure in caught if not is_vehicle(figure)]:
        table.apply(
            "trap-reach", "burst", f"The burst catches {extent}: {', '.join(figure.name for figure in caught)}."
        )
        table.apply("trap-burst", "wounds")
    for figure in caught:
        hit(table, figure, None, weapon)
