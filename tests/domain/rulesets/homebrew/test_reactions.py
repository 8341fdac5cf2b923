from tests.domain.rulesets.homebrew.games import Game, field

RULES = """
movement = { automatic = ["bog"], reactions = ["snap"] }
terrain.woods.stop = true
tables.bog = { when = "terrain == 'woods'", dice = "d6<=2", results = { success = "eliminate unit" } }
actions.snap = { range = 2, dice = "d6>=5", results = { success = "lose target" } }
"""
ROW = field(".T....", "......", alpha="a1", bravo="a2", raider="d1", rider="e2") + RULES


def test_a_unit_rolls_where_its_move_ends_before_the_enemy_can_react():
    game = Game(ROW)
    assert game.play("move alpha b1", 2).topic == "action"
    assert (game.unit("alpha").strength, game.results("snap")) == (0, [])


def test_each_enemy_in_range_may_react_once_and_keeps_its_own_order():
    assert Game(ROW).play("move bravo b2").options == ["raider", "pass"]
    game = Game(ROW)
    game.play("move bravo c2 rider raider end-phase", 5, 1)
    assert (game.results("bog"), game.results("snap"), game.unit("bravo").strength) == ([], ["success", "failure"], 1)
    assert game.play("move").options == ["raider", "rider"]


def test_nobody_reacts_to_a_unit_that_is_still_hidden():
    game = Game(ROW.replace('place = "a2"', 'place = "a2", hidden = true'))
    assert game.play("move bravo b2").topic == "action"
