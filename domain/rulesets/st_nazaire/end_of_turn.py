"""The end of turn phase (4.9): units consolidate, crews fight their fires, and the bombers may go home."""

from hotwash.domain.kit import GameOver, Unit, at_most
from hotwash.domain.rulesets.st_nazaire import bombing
from hotwash.domain.rulesets.st_nazaire.options import leadership
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import ashore, boats, on_land


def end_of_turn(table: Game) -> None:
    state, raid = table.state, table.scenario
    if leadership.consolidate(table):
        return
    if not boats(state, raid) and not ashore(state, raid):
        raise GameOver
    _germans_consolidate(table)
    _fight_fires(table)
    table.cause = None
    if bombing.bombs_falling(state):
        bombing.raid_ends(table)
    table.end_phase()


def _germans_consolidate(table: Game) -> None:
    table.cite("german-consolidation")
    most = table.scenario.germans.merge_up_to
    seniors: dict[str, list[Unit]] = {}
    for troop in on_land(table.state, table.scenario, "stosstrupp"):
        here = seniors.setdefault(troop.at, [])
        if senior := next((other for other in here if other.strength + troop.strength <= most), None):
            table.change(senior, strength=senior.strength + troop.strength)
            table.change(troop, strength=0)
            table.remove(troop, f"absorbed by {senior.name}")
        else:
            here.append(troop)


def _fight_fires(table: Game) -> None:
    put_out = at_most(table.scenario.sea.put_out_fire, "out", "burns")
    for boat in boats(table.state, table.scenario):
        table.cause = None
        if boat.traits.flag("burning") and table.roll("fire-fighting", boat, bands=put_out).result == "out":
            table.change(boat, burning=None)
