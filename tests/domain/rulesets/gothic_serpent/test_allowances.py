from hotwash.domain.rulesets.gothic_serpent import orders, react
from tests.domain.rulesets.gothic_serpent.positions import NONE, ONE, TWO, clump, position, rangers, rolls

UNSEEN = "b3a"


def test_a_team_that_sees_nobody_may_fire_once_at_a_clump_that_it_is_allowed():
    game = position(rangers(), clump(at=UNSEEN, men=4), turn=2)
    refusal = game.refuses(orders.give_order, "alpha", choices="fire")
    assert ("can see no militia" in str(refusal), refusal.allowance) == (True, ("alpha", None))
    game.edit("allow alpha clump-1")
    game.run(orders.give_order, "alpha", choices="fire", dice=[ONE])
    assert (len(rolls(game, "fire")), game.results("sight")) == (1, ["cover"])
    assert "fire" not in game.asks(orders.give_order, "alpha").options


def test_an_allowed_place_still_needs_a_success_on_the_move_check():
    game = position(rangers(), turn=2)
    assert game.refuses(orders.give_order, "alpha", choices=f"move {UNSEEN}", dice=[TWO]).allowance == ("alpha", UNSEEN)
    game.edit(f"allow alpha {UNSEEN}")
    game.run(orders.give_order, "alpha", choices="move", dice=[NONE])
    assert game.unit("alpha").place == "hawlwadig-4"
    game.run(orders.give_order, "alpha", choices=f"move {UNSEEN}", dice=[ONE])
    assert (game.unit("alpha").place, game.unit("alpha").allowed) == (UNSEEN, ())


def test_a_team_may_react_to_a_mover_that_it_is_allowed_and_fires_on_one_success():
    game = position(rangers(), clump(at=UNSEEN), turn=2)
    game.edit("allow alpha clump-1")
    game.run(react.to_move, "clump-1", "b3b", choices="alpha", dice=[ONE, ONE])
    assert ([roll.against for roll in rolls(game, "fire")], game.unit("alpha").allowed) == (["clump-1"], ())


def test_an_allowance_does_not_bring_back_a_clump_that_has_ducked():
    game = position(rangers(), clump(at=UNSEEN, hiding=True), turn=2)
    game.edit("allow alpha clump-1")
    assert "fire" not in game.asks(orders.give_order, "alpha").options
