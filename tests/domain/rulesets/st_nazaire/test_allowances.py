from hotwash.domain.rulesets.st_nazaire import fire
from tests.domain.rulesets.st_nazaire.positions import assault, raid, rolls, troop


def test_a_party_with_nobody_in_range_is_asked_once_it_is_allowed_a_target():
    game = raid("fire", assault("roy", 112), troop(443))
    assert not game.run(fire.fire)
    game.edit("allow roy stosstrupp-1")
    game.run(fire.fire, choices="stosstrupp-1", dice=[6])
    assert ([roll.against for roll in rolls(game, "small-arms")], game.unit("roy").allowed) == (["stosstrupp-1"], ())
