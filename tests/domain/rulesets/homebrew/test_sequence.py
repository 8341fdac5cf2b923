from hotwash.adapters.testing import covers
from tests.domain.rulesets.homebrew.games import Game, field

TWO_EACH = field(".....", ".....", alpha="a1", bravo="a2", raider="e1", rider="e2") + "movement = {}\n"


def test_sides_act_one_after_the_other_or_by_turns():
    assert Game(TWO_EACH).play("move alpha b1").side == "blue"
    by_turns = Game(TWO_EACH.replace('"red"] }', '"red"], alternate = true }'))
    assert by_turns.play("move alpha b1").side == "red"
    assert by_turns.play("end-phase move bravo b2").side == "blue"
    assert by_turns.state.turn == 2


@covers("initiative")
def test_a_tie_for_the_initiative_is_rolled_again_and_its_winner_or_loser_begins():
    for first, side in ("winner", "red"), ("loser", "blue"):
        game = Game(TWO_EACH.replace('"red"] }', f'"red"], first = "{first}" }}') + 'initiative = "d6"')
        assert game.play("", 3, 3, 2, 5).side == side


def test_a_unit_that_must_roll_to_arrive_tries_once_a_turn():
    text = field("...", alpha="a1", raider="c1", rider='b1 turn = 1, arrives = "d6>=4"') + "phases.again = {}"
    game = Game(text)
    game.play("end-phase " * 4, 3)
    assert (game.state.turn, game.unit("rider")) == (2, None)
    game.play("", 4)
    assert game.unit("rider").place == "b1"


def test_the_game_ends_when_the_file_says_and_the_points_may_outweigh_the_last_side_standing():
    rules = 'actions.raid.effects = ["points unit 9", "eliminate unit"]'
    for victory, winner in ("", "red"), ("last_side_wins = false", "blue"):
        game = Game(field("..", alpha="a1", raider="b1").replace("losses = 1", victory) + rules)
        game.play("raid alpha")
        assert game.state.ending.winner == winner
    game = Game(TWO_EACH.replace("losses = 1", 'ends = "left.blue < 2"') + rules)
    game.play("raid alpha")
    assert game.state.over


def test_a_unit_gets_one_order_in_a_phase_and_only_from_its_own_side():
    game = Game(
        TWO_EACH.replace("units.rider", 'units.cob = { side = "blue", kind = "foot", place = "a2" }\nunits.rider')
    )
    game.play("move alpha b1")
    assert "no more orders" in str(game.refuses(choices="move alpha"))
    assert "another side" in str(game.refuses(choices="move raider"))


def test_a_state_lapses_when_the_file_says():
    game = Game(TWO_EACH + 'states.dug-in.until = "turn"\nactions.dig.effects = "set unit dug-in"')
    game.play("dig alpha end-phase")
    assert game.unit("alpha").traits["dug_in"]
    game.play("end-phase")
    assert "dug_in" not in game.unit("alpha").traits


def test_a_game_in_which_nobody_can_act_waits_at_the_end_of_each_turn():
    game = Game('entries = []\nphases.only = { automatic = ["sky"] }\ntables.sky.dice = "d6"')
    assert (game.play().topic, game.state.turn) == ("idle", 1)


@covers("victory")
def test_places_score_for_whoever_stood_there_last_and_exits_as_they_happen():
    hold = (
        'hold = [{ places = "b1", points = 2, every_turn = true }, { places = ["b1", "d2"], points = 5, all = true }]'
    )
    exits = 'exits = [{ side = "blue", places = "a2", points = "unit.steps * 10" }]'
    game = Game(TWO_EACH.replace("losses = 1", f"{hold}, {exits}"))
    game.play("exit bravo move alpha b1 end-phase move alpha a1 end-phase end-phase move rider d2 end-phase")
    assert (game.state.vp, game.state.ending.winner) == ({"blue": 20 + 3 * 2, "red": 0}, "blue")


def test_holding_a_place_can_win_outright_and_a_tie_can_go_to_one_side():
    game = Game(TWO_EACH.replace("losses = 1", 'hold = [{ places = "d1", side = "blue", wins = true }]'))
    game.play("move alpha d1 end-phase end-phase")
    assert (game.state.turn, game.state.ending.winner) == (1, "blue")
    level = Game(TWO_EACH.replace("losses = 1", 'ties = "red"'))
    level.play("end-phase " * 6)
    assert level.state.ending.winner == "red"
