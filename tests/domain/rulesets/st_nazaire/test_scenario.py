"""Scenario data: what an owner may change, and what is refused."""

import pytest

from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading


def mine(text):
    return loading.parse_scenario(f'extends = "st-nazaire"\n{text}', "mine.toml")


def fleet(*boats):
    return "boats = [" + ", ".join(f'{{ name = "A", kind = "launch", {boat} }}' for boat in boats) + "]"


SQUARE = 'terrain = "town", at = [0, 0], shape = [[0, 0], [1, 0], [1, 1]]'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sea.harbor_fire = [3]", "sea.harbor_fire: unknown key"),
        ("sea.landing = 7", "sea.landing: this should be less than or equal to 6"),
        ('sea.damage = [[1, "wrecked"], [5, "holed"]]', "sea.damage: a row is missing: nothing says what a roll of 6"),
        ('sea.damage = [[6, "sunk"]]', "sea.damage.0.1: this should be 'wrecked'"),
        ('sea.searchlights = [[6, "zone-d"]]', "sea.searchlights: there is no zone zone-d"),
        ("land.bomb_losses = []", "land.bomb_losses: a row is missing"),
        ("land.cover.woods = 1", "land.cover: there is no terrain woods"),
        ("germans.movement = [[6, 2], [3, 4]]", "germans.movement: the rows must be in rising order"),
        (
            'germans.placement = [[566, "area-127"]]',
            "germans.placement: a row is missing: nothing says what a roll of 666",
        ),
        ('germans.placement = [[666, "zone-a"]]', "germans.placement: there is no area zone-a"),
        ('germans.garrison = [["area-999", 2]]', "germans.garrison: there is no area area-999"),
        ("germans.alarms = [{turn = 4, chits = []}, {turn = 2, chits = []}]", "germans.alarms: the levels must be in"),
        ('commandos.roy.kind = "tank"', "commandos.roy.kind: this should be 'assault' or 'demolition'"),
        ("commandos.roy.strength = 7", "commandos.roy.strength: this should be less than or equal to 6"),
        ('commandos.roy.task = "casino"', "commandos.roy.task: there is no target casino"),
        ('commandos.done = {name = "D", kind = "assault", strength = 1, ammo = 1}', "commandos.done: the rules use"),
        ('guns.roy = {name = "R", kind = "flak", at = "mindin"}', "guns.roy: another boat, party, gun or target"),
        ('guns.red-flak.at = "zone-a"', "guns.red-flak.at: there is no area or shore zone-a"),
        ('guns.red-flak.covers = ["area-333"]', "guns.red-flak.covers: there is no zone area-333"),
        ('targets.pump-house.at = "basin"', "targets.pump-house.at: there is no area basin"),
        ("targets.pump-house.charge = 0", "targets.pump-house.charge: nothing can destroy this target"),
        ("targets.pump-house.torpedo = 2", "targets.pump-house.torpedo: torpedo and torpedo_from go together"),
        ('score.historical_targets = ["casino"]', "score.historical_targets: there is no target casino"),
        ("second_destroyer = true", "second_destroyer: 16.4 has no small boats"),
        ("craft.destroyer.berths = 5", "boats.0.carries: campbeltown has berths for 5, not 6 parties"),
        (fleet('id = "a", numbers = [11, 17]'), "boats.0.numbers: give the first and the last"),
        (
            fleet('id = "a", numbers = [11, 13]', 'id = "b", numbers = [13, 14]'),
            "boats.1.numbers: 13 is already the ID of a",
        ),
        (fleet('id = "a", numbers = [11, 12], carries = ["roy", "roy"]'), "boats.0.carries: roy is already aboard a"),
        (
            fleet('id = "a", numbers = [11, 12], carries = ["ryder"]'),
            "boats.0.carries: there is no commando party ryder",
        ),
        (fleet('id = "a", numbers = [11, 12], lands_at = ["area-204"]'), "boats.0.lands_at: there is no landing place"),
        ('locks.basin_flak = ["pink"]', "locks.basin_flak: there is no flak gun coloured pink"),
        ('locks.dock = "zone-a"', "locks.dock: zone-a must be a dead end that joins only zone-c"),
        ('locks.caisson = "pump-house"', "targets.pump-house.at: there is no landing place area-204"),
        ('map.start = "open-sea"', "map.start: the boats cannot start in the open sea"),
        ('map.french_zone = ["area-1"]', "map.french_zone: there is no area area-1"),
        ('map.areas.area-111.single = ["area-1"]', "map.areas.area-111.single: there is no area area-1"),
        (
            'map.areas.area-112.double = ["area-111"]',
            "map.areas.area-112.double: the line to area-111 is also given as",
        ),
        ('map.areas.area-111.terrain = "lava"', "map.areas.area-111.terrain: there is no terrain lava"),
        (f"map.areas.area-500 = {{ {SQUARE} }}", "map.areas.area-500: no movement line leads here"),
        (f"map.scenery.basin = {{ {SQUARE} }}", "map.scenery.basin: two places have this id"),
        ("map.waters.zone-a.joins = []", "map.waters.zone-b: no boat can sail here from approach"),
    ],
)
def test_bad_data_is_refused_with_the_file_the_key_and_the_cause(text, message):
    with pytest.raises(Refused) as refusal:
        mine(text)
    assert str(refusal.value).startswith(f"mine.toml: {message}")


def test_an_owners_figures_replace_ours_and_move_the_historical_score():
    assert mine("targets.pump-house.points = 40").historical_score == mine("").historical_score + 10


def test_the_map_has_fifty_areas_and_every_one_that_the_variant_names():
    areas = mine("").map.areas
    named = (111, 115, 203, 207, 233, 234, 251, 252, 308, 309, 344, 366, 408, 418, 429, 439, 441, 443, 444)
    assert len(areas) >= 50
    assert {f"area-{number}" for number in named} <= set(areas)


def test_every_id_that_two_dice_can_show_is_a_boats():
    assert len(mine("").by_number) == 36


def test_a_line_between_areas_that_do_not_touch_is_drawn_in_full():
    scenario = mine('map.areas.area-136.single = ["area-476"]')
    ends = scenario.map.areas["area-136"].at, scenario.map.areas["area-476"].at
    assert ends in [line.points for line in scenario.chart().lines]
