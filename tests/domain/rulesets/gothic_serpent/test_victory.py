import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from hotwash.domain.rulesets.gothic_serpent.victory import finish
from tests.domain.rulesets.gothic_serpent.positions import (
    NONE,
    ONE,
    humvee,
    position,
    prisoner,
    rangers,
    snipers,
)


def met(game):
    return [objective.text for objective in game.state.ending.objectives if objective.met]


@covers("end-of-play")
def test_a_team_walks_out_with_every_target_and_the_game_ends_with_the_creed_kept():
    targets = [prisoner("alpha")] * 3
    game = position(rangers(at="national-a"), *targets, snipers(), rangers("reserve-1", None))
    game.run(take_casualties, "alpha", 1, dice=[ONE])
    game.step(2, choices="alpha leave")
    assert game.state.ending.result == "Every target was extracted, and the Ranger Creed was kept."
    assert (game.state.vp["us"], game.state.ending.winner) == (3 * 20 - 1, None)
    assert (game.casualty("alpha").fate, game.unit("sniper-1").fate) == ("extracted", "extracted")
    assert met(game) == ["Extract a prisoner", "Extract every target", "Leave no man behind", "Have no man killed"]


@pytest.mark.parametrize(
    ("at", "prisoner_scores", "men_cost"),
    # The way out from the front door is six moves. There are nine men, at 2 points each for the whole way.
    [("national-a", 16, 3), ("national-c", 10, 9), ("hawlwadig-4", 0, 18), ("forces-g", 0, 18)],
)
def test_at_the_turn_limit_those_in_the_city_count_by_the_way_that_they_have_left(at, prisoner_scores, men_cost):
    game = position(rangers(at=at), humvee(at=at), prisoner("humvee-1"), phase="reinforcements", turn=18)
    game.run(take_casualties, "alpha", 2, dice=[NONE, ONE])
    game.step(5, dice=[NONE] * 3)
    assert game.state.ending.result == "No target was extracted, and the Ranger Creed was broken."
    assert game.state.vp["us"] == -3 - 1 + prisoner_scores - men_cost
    assert [man.fate for man in game.state.casualties.values()] == ["left"] * 3
    assert met(game) == []


def test_one_body_left_in_the_street_breaks_the_creed():
    game = position(rangers(men=1), humvee(at="souk-5"), prisoner("humvee-1"))
    game.run(take_casualties, "alpha", 1, dice=[NONE])
    game.step()
    assert game.state.ending.result == "Some targets were extracted, and the Ranger Creed was broken."
    assert game.state.vp["us"] == 20 - 3 - 4


def test_a_wounded_sniper_flies_home():
    game = position(rangers(), snipers())
    game.run(take_casualties, "sniper-1", 1, dice=[ONE])
    game.run(finish)
    assert (game.casualty("sniper-1").carrier, game.casualty("sniper-1").fate) == ("super-62", "extracted")
