"""The German movement phase (4.62): one die sets the pace, and every Stosstrupp closes on the nearest enemy."""

from hotwash.domain.kit import Unit, banded
from hotwash.domain.rulesets.st_nazaire import bombing, pursuit
from hotwash.domain.rulesets.st_nazaire.options import french_citizens
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.steps import once
from hotwash.domain.rulesets.st_nazaire.units import GERMAN, ashore, on_land


def german_movement(table: Game) -> bool:
    return once(table, GERMAN, _stosstrupps_move) or french_citizens.partisans_move(table)


def _stosstrupps_move(table: Game) -> None:
    state, raid = table.state, table.scenario
    if not on_land(state, raid, "stosstrupp") or not (ashore(state, raid) or on_land(state, raid, "partisans")):
        return
    modifiers = bombing.confusion(table, bombing.MOVEMENT)
    pace = table.roll("german-movement", GERMAN, modifiers=modifiers, bands=banded(raid.germans.movement))
    british, french, cause = ashore(state, raid), on_land(state, raid, "partisans"), table.cause
    for troop in on_land(state, raid, "stosstrupp"):
        table.cause = cause
        _advance(table, troop, int(pace.result), british, french)


def _advance(table: Game, troop: Unit, factors: int, british: list[Unit], french: list[Unit]) -> None:
    nearest = pursuit.nearest(table, troop, british + french)
    if not nearest:
        return
    nearest_french = [unit for unit in nearest if unit.kind == "partisans"]
    nearest_british = [unit for unit in nearest if unit.kind != "partisans"]
    quarry = french_citizens.british_first(table, troop, nearest_british, nearest_french)[0]
    areas = pursuit.path(table, troop, quarry, factors, halting=british)
    table.cite("french-held-areas" if any(band.place in areas for band in french) else "german-movement")
    pursuit.follow(table, troop, quarry, areas)
