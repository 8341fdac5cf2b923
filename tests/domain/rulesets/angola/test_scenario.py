import math

import pytest

from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading
from tests.domain.rulesets.angola.positions import SCENARIO


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("movement.stackng = 2", "movement.stackng: unknown key"),
        ("movement.stacking = 0", "movement.stacking: this should be greater than or equal to 1"),
        ("movement.stacking = 2", "units.fapla-sam.at: cuito-cuanavale can hold only 2 units"),
        ('units.fapla-16.kind = "cavalry"', "units.fapla-16.kind: there is no kind cavalry"),
        ('units.fapla-16.faction = "fnla"', "units.fapla-16.faction: this should be 'fapla'"),
        (
            'units.fapla-16.at = "mavinja"',
            "units.fapla-16.at: there is no town, hex or box mavinja; known: lobito",
        ),
        ('units.fapla-16.at = "a5"', "units.fapla-16.at: communist units cannot stand in a5"),
        ('units.fapla-16.at = "walvis-bay"', "units.fapla-16.at: communist units cannot stand in walvis-bay"),
        ('units.unita-3.at = "lobito"', "units.unita-3.at: the other side already has a unit in lobito"),
        ('units.fapla-mi-8.at = "lobito"', "units.fapla-mi-8.at: air units wait off the map"),
        ("units.fapla-16.turn = 2", "units.fapla-16.turn: a unit cannot have both at and turn"),
        ('units.all = { name = "A", faction = "sadf", kind = "base" }', "units.all: this word is an order or a place"),
        ('chits.swapo.factions = ["fapla"]', "units.swapo-1.faction: no chit activates swapo"),
        ('chits.swapo.factions = ["swapo", "sadf"]', "chits.swapo.factions: a chit cannot activate factions of both"),
        (
            'operations.sadf = { name = "S", cost = 1, factions = ["sadf"] }',
            "operations.sadf: a faction chit has the same",
        ),
        ('event.unit = "sadf-puma"', "event.unit: there is no ground unit sadf-puma"),
        ('event.at = "v8"', "event.at: anti-communist units cannot stand in v8"),
        ('psywar.columns = [{ least = 0, results = "A1 A2" }]', "psywar.columns.0.results: a column needs 6 results"),
        (
            'psywar.columns = [{ least = 0, results = "A1 A2 A3 A4 BB D1" }]',
            "psywar.columns.0.results: there is no result A4; known",
        ),
        (
            'air.strike.columns = [{ least = 0, results = "S S S S S Y" }]',
            "air.strike.columns.0.results: there is no result Y; known",
        ),
        (
            'combat.assault.columns = [{ least = 1, results = "a a a a a a" }]',
            "combat.assault.columns.0.results: there is no result a; known",
        ),
        (
            'air.strike.columns = [{ least = 2, results = "S S S S S S" }, { least = 1, results = "S S S S S S" }]',
            "air.strike.columns.1.least: each column must start higher",
        ),
        ('map.legend."z" = "swamp"', "map.legend.z: there is no terrain swamp"),
        ('map.rows = ["..?"]', "map.rows: '?' in row 1 is not in the legend"),
        ("map.terrains.sea.cost = 1", "map.terrains.sea.cost: only amphibious units enter the sea"),
        ('map.towns.lobito.hex = "a5"', "map.towns.lobito.hex: 'a5' is not a hex that units can enter"),
        ('map.towns.huambo.hex = "e2"', "map.towns.huambo.hex: lobito is already in e2"),
        ("map.towns.lubango.port = true", "map.towns.lubango.port: 'e8' is not on the coast"),
        ('map.roads.short-cut = "e2 e8"', "map.roads.short-cut: e2 and e8 do not touch"),
        ('map.hexsides.lomba.sides = "q8-q9"', "map.hexsides.lomba.sides: there is no hex q8-q9; known"),
        (
            'map.hexsides.moat = { kind = "sea", sides = "b9/c9 b9/b10" }',
            "map.towns.tombua.hex: no unit could march there",
        ),
        ('map.boxes.communist.coast = "i3"', "map.boxes.communist.coast: 'i3' is not on the coast"),
        ("kinds.helicopter.weasel = true", "kinds.helicopter.weasel: only aircraft can be Wild Weasels"),
        ('map.towns.e8 = { name = "T", hex = "k5", holder = "communist" }', "map.towns.e8: a hex or a box has the"),
        ('map.boxes.communist.id = "stay"', "map.boxes.communist.id: this word is an order"),
        ('map.boxes.communist.id = "e2"', "map.boxes.communist.id: another place is called e2"),
        ('map.boxes.communist.id = "bush"', "map.boxes.communist.id: a terrain is called bush"),
    ],
)
def test_an_impossible_scenario_is_refused_with_the_file_the_key_and_the_cause(change, fault):
    with pytest.raises(Refused) as refusal:
        loading.parse_scenario(f'extends = "angola"\n{change}', "mine.toml")
    assert str(refusal.value).startswith(f"mine.toml: {fault}")


def test_an_owners_combat_results_appear_in_the_rulebook():
    mine = loading.parse_scenario('extends = "angola"\ncombat.results.routed = { defender = 5 }', "mine.toml")
    row = loading.rulebook_of(mine).rules["assault"].rows["routed"]
    assert row == "The defenders lose 5 strength; the defenders must retreat."


@pytest.mark.parametrize(
    ("town", "latitude", "longitude"),
    [
        ("lobito", -12.3644, 13.53601),
        ("namibe", -15.19611, 12.15222),
        ("lubango", -14.91717, 13.4925),
        ("luena", -11.78333, 19.91667),
        ("menongue", -14.6585, 17.69099),
        ("cuito-cuanavale", -15.16549, 19.17405),
        ("mavinga", -15.79347, 20.36374),
        ("jamba", -17.5, 22.66667),
        ("rundu", -17.91796, 19.77314),
        ("ondangwa", -17.90824, 15.98037),
    ],
)
def test_a_town_lies_in_the_hex_nearest_its_geonames_position(town, latitude, longitude):
    """The map's west edge is at 10.72 E and its first row at 11.85 S. A hex is 0.57 degrees across."""
    point = (longitude - 10.72) / 0.57, 1 / math.sqrt(3) + (-latitude - 11.85) / 0.55
    nearest = min(SCENARIO.board.places.values(), key=lambda spot: math.dist(spot.at, point))
    assert nearest.id == SCENARIO.place(town)
