from hotwash.adapters.testing import covers, piece
from hotwash.domain.rulesets.gothic_serpent.fire import fire
from tests.domain.rulesets.gothic_serpent.positions import ONE, clump, position, technical

FIRE_TEAM = piece("alpha", "us", "ranger", "hawlwadig-4", weapons=("saw", "law"))


@covers("laws")
def test_once_its_law_is_spent_a_teams_saw_only_makes_men_in_cover_duck():
    game = position(FIRE_TEAM, clump(at="c4b"), clump("clump-2", "c4d"))
    game.run(fire, "alpha", "clump-1", dice=[ONE])
    game.run(fire, "alpha", "clump-2", dice=[ONE])
    targets = game.unit("clump-1"), game.unit("clump-2")
    assert [(target.strength, "hiding" in target.traits) for target in targets] == [(3, True), (4, True)]


def test_the_law_is_not_wasted_on_men_in_the_street():
    game = position(FIRE_TEAM, clump(), technical())
    game.run(fire, "alpha", "clump-1", dice=[ONE])
    game.run(fire, "alpha", "technical-1", dice=[ONE])
    assert [man.weapon for man in game.state.casualties.values()] == ["SAW", "SAW and LAW"]
