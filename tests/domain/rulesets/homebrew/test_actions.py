import re
from collections import Counter
from itertools import product

import pytest

from hotwash.adapters.testing import Position, covers, piece
from hotwash.domain.engine import rolls
from tests.domain.rulesets.homebrew.games import Game, field

ATTACK = '''
movement.stacking = 2
terrain.woods = { defence = 2, blocks_sight = true }
[actions.attack]
column = "odds(attackers.attack, defenders.defence * terrain.defence)"
shifts = [{ value = -1, reason = "river", when = "hexside == 'river'" }]
table = """
      1:2  1:1  2:1
1-3   AL   EX   DR
4-6   -    DL   DE
"""
[actions.attack.results]
AL = "lose attackers"
DL = "lose defenders"
EX = ["eliminate defenders", "exchange attackers attack 4"]
DR = ["retreat defenders 2", "advance attackers"]
DE = "eliminate defenders"
'''


def test_several_attackers_add_up_and_the_ruling_states_the_odds():
    game = Game(field("...", alpha="a1", raider="b1", bravo="c1") + ATTACK)
    game.play("attack alpha raider bravo", 6)
    assert game.said()[0].startswith("Alpha and Bravo with attack 8, Raider with defence 4: the 2:1 column. DE")
    assert (game.state.vp, game.state.ending.winner) == ({"blue": 2, "red": 0}, "blue")


@pytest.mark.parametrize(
    ("row", "lines", "result"),
    [
        ("...", "", "DL"),
        (".T.", "", "no effect"),
        ("...", 'map.hexsides = [{ terrain = "river", between = [["a1", "b1"]] }]', "no effect"),
    ],
)
def test_terrain_multiplies_the_defence_and_a_river_shifts_the_column(row, lines, result):
    game = Game(field(row, alpha="a1", raider="b1") + lines + ATTACK)
    game.play("attack alpha raider", 5)
    assert game.results("attack") == [result]


@covers("losses")
def test_the_owner_chooses_who_loses_a_step_and_that_counter_turns_over():
    game = Game(field("..", alpha="a1 attack = 8", raider="b1", rider="b1") + ATTACK)
    game.play("attack alpha raider rider", 5)
    assert (game.unit("raider").strength, game.unit("rider").traits["printed"]) == (
        2,
        "movement 3, attack 2, defence 2",
    )


def test_an_exchange_takes_whole_units_until_it_is_paid():
    game = Game(field("..", alpha="a1 attack = 3", bravo="a1 attack = 3", raider="b1") + ATTACK)
    game.play("attack alpha raider bravo bravo", 1)
    assert game.state.units == {}


@covers("retreat", "advance")
def test_the_loser_retreats_away_and_the_winner_may_advance():
    game = Game(field("....", alpha="a1 attack = 8", raider="b1") + ATTACK)
    game.play("attack alpha raider alpha", 1)
    assert (game.unit("alpha").place, game.unit("raider").place) == ("b1", "d1")


@pytest.mark.parametrize(
    ("rules", "strength"), [("", 2), ("zones = {}", 0), ('zones = {}\nmovement.trapped = "lose"', 1)]
)
def test_a_unit_that_cannot_retreat_clear_of_zones_is_trapped(rules, strength):
    game = Game(field(".....", alpha="a1 attack = 8", raider="b1", bravo="e1") + rules + ATTACK)
    game.play("attack alpha raider", 1)
    assert game.unit("raider").strength == strength


def test_range_and_sight_are_refused_with_the_cause():
    shoot = 'terrain.woods.blocks_sight = true\nactions.shoot = { range = 2, sight = true, effects = "lose target" }'
    text = field("..T..", ".    ", ".    ", alpha="a1", raider="a2", rear="a3", ridge="d1", bravo="b1") + shoot
    assert Game(text).play("shoot alpha").options == ["raider", "rear"]
    assert "3 away, and the range is 2" in str(Game(text).refuses(choices="shoot alpha ridge"))
    assert "cannot see" in str(Game(text).refuses(choices="shoot bravo ridge"))


def test_range_and_sight_hold_on_hexes_and_between_areas():
    shoot = 'terrain.woods.blocks_sight = true\nactions.shoot = { range = 2, sight = true, effects = "lose target" }\n'
    text = field("..T..", alpha="b1", bravo="b1", raider="a1", rider="c1", rear="d1", ridge="e1") + shoot
    areas = (
        f'{{ id = "{letter}1", terrain = "{"woods" if letter == "c" else "open"}", '
        f"shape = [[{k}, 0], [{k + 1}, 0], [{k}, 1]], neighbours = {[f'{near}1' for near in 'abcde'[k + 1 : k + 2]]} }}"
        for k, letter in enumerate("abcde")
    )
    on_areas = re.sub(r"map\.grid = .*", f"map.places = [{', '.join(areas)}]", text)
    for written in text.replace('"square"', '"hex"'), on_areas:
        assert Game(written).play("shoot alpha").options == ["raider", "rider"]
        assert "cannot see" in str(Game(written).refuses(choices="shoot alpha rear"))
        assert "3 away" in str(Game(written).refuses(choices="shoot alpha ridge"))


def test_a_hexside_can_block_sight_both_ways():
    wall = 'map.hexsides = [{ terrain = "river", between = [["c1", "d1"]] }]\nterrain.river.blocks_sight = true\n'
    shoot = 'actions.shoot = { range = 3, sight = true, effects = "lose target" }'
    text = field("......", alpha="b1", bravo="e1", raider="a1", rider="c1", rear="d1", ridge="f1") + wall + shoot
    for written in text, text.replace('"square"', '"hex"'):
        assert Game(written).play("shoot alpha").options == ["raider", "rider"]
        assert "cannot see" in str(Game(written).refuses(choices="shoot bravo rider"))


def test_a_differential_chooses_the_column_and_a_shift_moves_it():
    rules = """
    [actions.melee]
    column = "unit.attack - target.defence"
    shifts = [{ value = 1, reason = "Uphill", ask = true }]
    table = "\\t-1\\t0\\t+2\\n1-6\\tlost\\tdrawn\\twon"
    """
    for attack, uphill, result in (1, "no", "lost"), (5, "no", "drawn"), (5, "yes", "won"), (9, "yes", "won"):
        game = Game(field("..", alpha=f"a1 attack = {attack}", raider="b1") + rules)
        game.play(f"melee alpha raider {uphill}", 3)
        assert game.results("melee") == [result]


def test_an_asked_modifier_and_an_answer_decide_the_roll_and_each_casualty_gets_a_medic():
    game = Position(
        "patrol", piece("able", "green", "rifles", "tray-1"), piece("anton", "grey", "rifles", "tray-2"), turn=1
    )
    game.step(2, choices="fire able anton close yes", dice=[(6, 6), 1, 6])
    assert game.results("fire") == ["burst"]
    assert [man.status for man in game.casualties("anton")] == ["dead", "hurt"]
    assert (game.unit("anton").strength, game.unit("anton").traits["pinned"], game.state.vp["green"]) == (3, True, 3)


def test_three_dice_against_two_give_the_known_odds():
    game = Position(
        "frontier", piece("a", "west", "army", "millbrook"), piece("b", "east", "army", "three-fords"), phase="battle"
    )
    game.step()
    roll = game.asks(choices="assault a b")
    won = Counter(rolls.total(roll, faces) for faces in product(range(1, 7), repeat=5))
    assert (roll.sizes, won) == ((6,) * 5, {2: 2890, 1: 2611, 0: 2275})


def test_each_pair_of_dice_costs_its_loser_a_point():
    game = Position(
        "frontier", piece("a", "west", "army", "millbrook"), piece("b", "east", "army", "three-fords"), phase="battle"
    )
    game.step(2, choices="assault a b", dice=[(6, 3, 1, 5, 3)])
    assert (game.unit("a").strength, game.unit("b").strength) == (3, 3)


def test_a_pool_of_hits_leads_to_a_save_for_each():
    rules = """
    actions.volley = { dice = "{unit.attack}d6@4+", effects = "roll save for target total times" }
    tables.save = { dice = "d6>=5", results = { failure = "lose unit" } }
    """
    game = Game(field("..", alpha="a1", raider="b1") + rules)
    game.play("volley alpha raider", (1, 4, 6, 3), 5, 2)
    assert (game.results("save"), game.unit("raider").strength) == (["success", "failure"], 1)


def test_nothing_more_is_rolled_for_a_unit_that_has_been_eliminated():
    rules = """
    actions.volley = { dice = "4d6@4+", effects = ["roll save for target total times", "roll burn"] }
    tables.save = { dice = "d6>=5", results = { failure = ["lose unit 2", "roll critical", "roll blast"] } }
    tables.critical.dice = "d6"
    tables.burn = { dice = "d6", effects = "lose target" }
    tables.blast = { dice = "d6>=4", results = { success = "roll debris" } }
    tables.debris.effects = "lose target"
    """
    game = Game(field("...", alpha="a1", raider="b1", rear="c1") + rules)
    game.play("volley alpha raider", (4, 4, 4, 4), 1, 6)
    assert [event.rule for event in game.events if event.type == "dice_rolled"] == ["volley", "save", "blast"]
    assert game.unit("alpha").strength == 1


def test_the_story_leaves_out_an_effect_that_may_not_happen_and_the_rule_has_it():
    rules = 'actions.scare = { dice = "d6>=2", results.success = ["set target shaken", "lose target if target.moved"] }'
    game = Game(field("..", alpha="a1", raider="b1") + rules)
    game.play("scare alpha raider", 6)
    assert game.said() == ["Success: the target is shaken."]
    assert "the target loses 1 if the target has moved" in game.state.opening.rulebook.rules["scare"].text


def test_with_no_units_a_side_rolls_on_the_table_and_the_rest_is_left_to_the_players():
    game = Game('[actions.weather]\ntable = """\n1-4 fair\n5-6 rain\n"""')
    game.play("weather red points red 3 place guard blue", 5)
    assert (game.results("weather"), game.state.vp["red"]) == (["rain"], 3)


def test_a_table_that_keeps_saying_roll_again_is_cut_short():
    game = Game('actions.luck = { dice = "d6>=2", results = { success = "roll luck" } }')
    game.play("luck red", *[6] * 21)
    assert (len(game.results("luck")), game.results("sequence")) == (21, ["cut-short"])


def test_a_reading_and_an_optional_rule_change_a_formula():
    rules = """
    doubts.charge = { text = "?", readings = { weak = "One.", strong = "Two." } }
    optional.night-fighting = "Dark."
    actions.charge.effects = "points unit (2 if reading.charge = 'strong' else 1) + 10 * option.night_fighting"
    """
    for settings, points in ({}, 1), ({"readings": {"charge": "strong"}}, 2), ({"options": ["all"]}, 11):
        game = Game(field(".", alpha="a1") + rules, **settings)
        game.play("charge alpha")
        assert (game.state.vp["blue"], game.state.opening.rulebook.readings["charge"].rules) == (points, ("charge",))
