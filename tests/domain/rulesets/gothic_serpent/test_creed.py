import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.carrying import collect
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from hotwash.domain.rulesets.gothic_serpent.sequence import end_turn
from hotwash.domain.rulesets.gothic_serpent.victory import extract, finish
from tests.domain.rulesets.gothic_serpent.positions import ONE, humvee, position, rangers, snipers


def scores_while_he_lies(game, turns):
    game.run(take_casualties, "alpha", 1, dice=[ONE])
    scores = []
    for _ in range(turns):
        game.run(end_turn)
        scores.append(game.state.vp["us"])
    return scores


@covers("unattended")
def test_a_man_who_lies_alone_for_a_whole_turn_costs_points_once():
    assert scores_while_he_lies(position(rangers(men=1), snipers("hawlwadig-4")), 3) == [-1, -1 - 2, -1 - 2]


@pytest.mark.parametrize("company", [rangers("bravo"), humvee()])
def test_a_team_or_the_convoy_in_his_place_attends_him(company):
    assert scores_while_he_lies(position(rangers(men=1), company), 3) == [-1] * 3


@pytest.mark.parametrize(("turns", "creed"), [(1, "kept"), (2, "broken")])
def test_the_creed_stays_broken_though_he_is_brought_out_in_the_end(turns, creed):
    game = position(rangers(men=1))
    scores_while_he_lies(game, turns)
    game.run(rangers("bravo"))
    game.run(collect, "bravo")
    game.run(extract, [game.unit("bravo")])
    assert game.run(finish).result.endswith(f"the Ranger Creed was {creed}.")
