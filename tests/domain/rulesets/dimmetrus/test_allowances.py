from hotwash.domain.rulesets.dimmetrus import orders
from tests.domain.rulesets.dimmetrus.positions import MISS, insurgent, position, rolls, soldier


def test_a_shot_through_a_house_needs_what_a_clear_shot_of_that_length_needs():
    """The Bakery stands between h21 and h33, and row 21 is open."""
    clear = position(soldier("alpha-1a", "h21", red=1), insurgent("ali", "t21"), card="red-1")
    clear.step(choices="alpha-1a rifle", dice=[MISS] * clear.scenario.weapons["rifle"].shots)
    game = position(soldier("alpha-1a", "h21", red=1), insurgent("ali", "h33"), card="red-1")
    assert game.scenario.ground.range("h21", "h33") is None
    game.edit("allow alpha-1a ali")
    game.step(choices="alpha-1a rifle", dice=[MISS] * game.scenario.weapons["rifle"].shots)
    assert [roll.bands for roll in rolls(game, "shooting")] == [roll.bands for roll in rolls(clear, "shooting")] != []
    assert game.unit("alpha-1a").allowed == ()


def test_a_figure_walks_the_whole_way_to_an_allowed_square():
    game = position(soldier("alpha-1a", "h21"))
    party = [game.unit("alpha-1a")]
    assert game.refuses(orders.give, party, choices="move ah21", dice=[1]).allowance == ("alpha-1a", "ah21")
    game.edit("allow alpha-1a ah21")
    game.run(orders.give, party, choices="move ah21", dice=[1])
    assert (game.unit("alpha-1a").place, game.unit("alpha-1a").allowed) == ("ah21", ())


def test_a_distant_enemy_or_building_is_offered_once_it_is_allowed():
    game = position(soldier("alpha-1a", "h21"), insurgent("ali", "an21"))
    party = [game.unit("alpha-1a")]
    assert game.refuses(orders.give, party, choices="charge", dice=[1]).allowance == ("alpha-1a", None)
    game.edit("allow alpha-1a teahouse")
    assert game.refuses(orders.give, party, choices="assault villa", dice=[1]).allowance == ("alpha-1a", "villa")
    game.edit("allow alpha-1a none")
    game.edit("allow alpha-1a ali")
    game.edit("allow alpha-1a villa")
    assert "villa" in game.asks(orders.give, party, choices="assault", dice=[1]).options
    game.asks(orders.give, party, choices="charge", dice=[1])
    assert game.scenario.ground.apart(game.unit("alpha-1a").at, "an21") < 2
    assert game.unit("alpha-1a").allowed == ("villa",)
