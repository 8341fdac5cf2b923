import pytest

from hotwash.domain import registry
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading

SHIPPED = registry.scenario_text("space-marines")


def changed(*swaps):
    text = SHIPPED
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


WALLED_IN = (
    ("####....::.....====....%", "####....::.....====#####"),
    ("####...........=.:=....%", "####...........=.:=#dT#%"),
    ("####..Td..::...=.......%", "####..Td..::...=...####%"),
    ('"v4", doorway = "u4"', '"v2", doorway = "u2"'),
)


@pytest.mark.parametrize(
    ("swaps", "message"),
    [
        (("most_aim =", "most_aims ="), "most_aims: unknown key"),
        (("count = 7,", "count = 7, grenades = 2,"), "marines.rifle.grenades: unknown key"),
        ((' 3 = "holds",', ""), "charts.morale: there is no row for a roll of 3"),
        ((", 12 = 6 }", " }"), "charts.reinforcements: there is no row for a roll of 12"),
        (("6 = 2 }", "6 = 2, 7 = 2 }"), "charts.starting_wounds: the dice cannot roll 7"),
        (('1 = "disarmed"', '1 = "fizzles"'), "charts.disarm.1: this should be 'disarmed' or 'armed'"),
        (('6 = { parapet = "v12", doorway = "u12" }', ""), "towers: there is no row for a roll of 6"),
        (sum(WALLED_IN, ()), "towers.5.doorway: u2 is walled in, and cannot be reached"),
        (('doorway = "h3"', 'doorway = "h13"'), "towers.1.doorway: h13 is not next to the tower at g3"),
        (('doorway = "h3"', 'doorway = "f3"'), "towers.1.doorway: f3 is drawn as open, and must be doorway"),
        (('"g13", doorway = "h13"', '"g3", doorway = "h3"'), "towers.2: another tower already has g3, h3"),
        (("....A,", "...%A,"), "apc.space: y8 cannot be reached from the entry spaces"),
        (('space = "y8"', 'space = "y80"'), "apc.space: there is no space y80 on the map"),
        (('["a5",', '["a4",'), "entry: a4 is drawn as enclosure"),
        (('weapon = "smartgun"', 'weapon = "laser"'), "marines.smartgunner.weapon: there is no weapon laser"),
        (('weapon = "claws"', 'weapon = "spines"'), "bugs.warrior.weapon: a Warrior fights hand to hand"),
        (('weapon = "spines"', 'weapon = "flamer"'), "bugs.shooter.weapon: flamer counts its ammo"),
        (("\nsarge = {", "\nambassador = {"), "marines.ambassador: the rules use this word"),
        (("\nsarge = {", "\nrifle-1 = {"), "marines.rifle-1: two Marines would be called rifle-1"),
        (("carry = 0.5", "carry = 0.3"), "ambassador.carry: this should be a multiple of 0.5"),
        (("\npoints = 2", "\npoints = 0"), "ambassador.points: this should be greater than or equal to 1"),
        (("points = 7", "points = 0.5"), "marines.sarge.points: this should be greater than or equal to 1"),
        (("\nsarge = {", "\npick-up = {"), "marines.pick-up: the rules use this word"),
        (("\nsarge = {", "\nk9 = {"), "marines.k9: the rules use this word"),
        (("move_cost = 1", "move_cost = 0"), "move_cost: this should be greater than or equal to 0.5"),
        (("move_cost = 1", "move_cost = 2.5"), "ambassador.points: it takes 2.5 to come onto the board"),
        (("sides = 6", "sides = 1"), "to_hit.sides: this should be greater than or equal to 2"),
        (("in_use = 0", "in_use = 5"), "extra_rubble.in_use: there are only 4 pieces"),
        (("in_use = 0", "in_use = 1", '"m7"', '"m11"'), "extra_rubble.pieces: m11 is drawn as doorway"),
        (('layout = "offset"', 'layout = "square"'), "map: this game is played on a grid of offset squares or hexes"),
    ],
)
def test_an_impossible_scenario_is_refused_with_the_file_the_key_and_the_cause(swaps, message):
    with pytest.raises(Refused) as refusal:
        loading.parse_scenario(changed(*swaps), "mine.toml")
    assert f"mine.toml: {message}" in str(refusal.value)


def test_an_owner_can_change_a_few_numbers_and_keep_the_rest():
    text = 'extends = "space-marines"\n[marines.rifle]\ncount = 2\n[weapons.rifle]\nbonus = 4\n'
    scenario = loading.parse_scenario(text, "mine.toml")
    assert (len(scenario.squad), scenario.weapons["rifle"].bonus, scenario.weapons["rifle"].cost) == (6, 4, 1)
