from hotwash.adapters.testing import covers
from tests.domain.rulesets.space_marines.positions import HIT, Skirmish, bug, marine


def outcome(game):
    return game.state.ending.winner, game.state.vp, [objective.met for objective in game.state.ending.objectives]


@covers("victory")
def test_the_marines_win_by_carrying_the_ambassador_into_the_apc():
    game = Skirmish(marine("rifle-1", "w8", carrying=True), marine("sarge", "y8"), ambassador="w8")
    game.step(choices="rifle-1 move y8")
    assert outcome(game) == ("marines", {"marines": 22, "bugs": 0}, [True, False])


def test_the_ambassador_can_walk_aboard():
    game = Skirmish(marine("sarge", "y8"), ambassador="w8")
    game.step(choices="ambassador move y8")
    assert game.state.ending.winner == "marines"


def test_the_bugs_win_by_carrying_him_to_a_doorway():
    game = Skirmish(marine("sarge", "a5"), bug("warrior-1", "m8", carrying=True), ambassador="m8", phase="bugs")
    game.step()
    assert game.place("ambassador") == "m11"
    assert outcome(game) == ("bugs", {"marines": 1, "bugs": 20}, [False, True])


def test_a_collapsed_towers_doorway_will_not_do():
    pieces = marine("sarge", "a5"), bug("warrior-1", "m11", carrying=True)
    game = Skirmish(*pieces, ambassador="m11", phase="bugs", markers={"tower-4": "collapsed"})
    game.step()
    assert game.place("ambassador") != "m11"
    assert any(event.type == "unit_moved" for event in game.events)


def test_cover_fire_on_the_doorway_can_stop_them_at_the_last():
    pieces = marine("sarge", "k11", covering="m11"), bug("warrior-1", "m8", carrying=True)
    game = Skirmish(*pieces, ambassador="m8", phase="bugs")
    game.step(dice=[HIT, 6])
    assert (game.place("ambassador"), game.state.over) == ("m11", False)


def test_a_warrior_that_appears_where_he_stands_has_him_at_once():
    game = Skirmish(marine("sarge", "a5"), ambassador="m11", phase="reinforcements")
    game.step(2, dice=[(1, 1), 4])
    assert game.state.ending.winner == "bugs"


def test_the_bugs_win_when_the_last_marine_dies_and_score_for_him():
    game = Skirmish(marine("sarge", "m8"), bug("warrior-1", "n8"), phase="bugs")
    game.step(dice=[HIT, (6, 6)])
    assert outcome(game) == ("bugs", {"marines": 0, "bugs": 21}, [False, True])


def test_the_turn_limit_ends_a_stalemate_in_a_draw():
    game = Skirmish(marine("sarge", "m8"), phase="bugs", turn=20)
    game.step(2)
    assert outcome(game) == (None, {"marines": 1, "bugs": 0}, [False, False])
