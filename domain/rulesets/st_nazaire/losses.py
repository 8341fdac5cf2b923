"""Losses ashore and damage afloat."""

from collections.abc import Iterable

from hotwash.domain.kit import Unit, at_most, procedure
from hotwash.domain.rulesets.st_nazaire.forces import BOATS, COMMANDOS, GUNS
from hotwash.domain.rulesets.st_nazaire.options import leadership
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import GERMAN, add_ammo, ammo, passengers


@procedure
def lose(table: Game, unit: Unit, points: int, *, by: Unit | None = None, weapon: str) -> None:
    """Take strength points from a unit. A party that survives checks its ammunition, and then its leader."""
    points = min(points, unit.strength)
    if points < 1:
        return
    table.casualty(unit, "hit", men=points, hit_by=by, weapon=weapon, lies=False)
    if not unit.in_play:
        return
    if unit.strength < 1:
        eliminate(table, unit)
    elif unit.kind in COMMANDOS:
        _ammo_loss(table, unit)
        leadership.leader_check(table, unit)


@procedure
def _ammo_loss(table: Game, party: Unit) -> None:
    if ammo(party) > 0:
        dropped = at_most(table.scenario.land.ammo_loss, "lost", "kept")
        if table.roll("ammo-loss", party, bands=dropped).result == "lost":
            add_ammo(table, party, -1)


@procedure
def damage(
    table: Game,
    boat: Unit,
    *,
    by: Unit | None = None,
    weapon: str,
    modifiers: Iterable[tuple[int, str]] = (),
    facts: str = "",
) -> None:
    """A hit on a boat: roll on the harbour fire damage table. `facts` are sentences on how she came to be hit."""
    sea, armour = table.scenario.sea, table.scenario.crafts[boat.kind].armour
    harms = {str(name): harm for name, harm in sea.harm.items()}

    def explain(result: str) -> str:
        cost = f", which costs {harms[result].crew} of her {boat.strength} crew points" if harms[result].crew else ""
        return f"{facts} {boat.name} is {result}{cost}.".lstrip()

    modifiers = [(armour, "steel plate"), *modifiers]
    rolled = table.roll("damage", by or GERMAN, against=boat, modifiers=modifiers, bands=sea.damage, explain=explain)
    harm = harms[rolled.result]
    lose(table, boat, harm.crew, by=by, weapon=weapon)
    if not boat.in_play:
        return
    if harm.burns:
        table.change(boat, burning=True)
    if harm.passengers and (aboard := [party.id for party in passengers(table.state, boat)]):
        party = table.state.units[table.tie_break("luck-of-the-draw", GERMAN, aboard)]
        lose(table, party, harm.passengers, by=by, weapon=weapon)


@procedure
def eliminate(table: Game, unit: Unit) -> None:
    """A unit with no strength left leaves the game, and a boat takes its passengers down with it."""
    table.cite("losses")
    table.remove(unit, "sunk" if unit.kind in BOATS else "knocked out" if unit.kind in GUNS else "wiped out")
    for party in passengers(table.state, unit):
        write_off(table, party, "in-the-river", "lost with its boat")


def write_off(table: Game, unit: Unit, status: str, fate: str) -> None:
    """All that is left of a unit is lost."""
    if unit.strength:
        table.casualty(unit, status, men=unit.strength, lies=False)
    table.remove(unit, fate)
