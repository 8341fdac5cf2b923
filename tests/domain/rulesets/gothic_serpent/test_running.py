from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.sequence import end_turn
from tests.domain.rulesets.gothic_serpent.positions import ONE, position, rangers


@covers("running")
def test_a_team_that_changes_streets_is_running_until_the_turn_ends():
    game = position(rangers())
    game.step(choices="alpha move bakara-d", dice=[ONE])
    assert game.unit("alpha").traits.flag("running")
    game.run(end_turn)
    assert not game.unit("alpha").traits.flag("running")
