import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.sequence import end_turn
from tests.domain.rulesets.gothic_serpent.positions import (
    BY_SUCCESSES,
    NONE,
    ONE,
    TWO,
    clump,
    position,
    rangers,
    rolls,
    snipers,
    technical,
)


def militia_phase(*pieces):
    return position(*pieces, phase="militia")


@covers("militia-act")
def test_no_success_dithers_and_each_unit_checks_once():
    game = militia_phase(rangers(), clump(), technical())
    game.step(3, dice=[NONE, NONE])
    assert game.state.phase_over
    assert {game.unit("clump-1").place, game.unit("technical-1").place} == {"hawlwadig-2"}


@pytest.mark.parametrize("roll", BY_SUCCESSES)
def test_a_clump_in_contact_attacks_whatever_it_rolls(roll):
    question = militia_phase(rangers(), clump(at="hawlwadig-4")).asks(dice=[roll])
    assert (question.rule, question.against) == ("melee", "alpha")


def test_one_success_fires_at_the_nearest_team_in_sight():
    game = militia_phase(rangers("far", "hawlwadig-6"), rangers("near"), rangers("unseen", "freedom-c"), clump())
    question = game.asks(dice=[ONE])
    assert (question.rule, question.against) == ("fire", "near")


def test_a_die_picks_between_equally_near_teams():
    assert militia_phase(rangers(), rangers("bravo"), clump()).asks(dice=[ONE, 2]).against == "bravo"


def test_with_nobody_in_sight_it_holds_its_fire():
    game = militia_phase(rangers(at="g7a"), clump())
    game.step(dice=[ONE])
    assert game.results("militia-orders") == ["holds-fire"]


def test_two_successes_close_on_the_nearest_us_forces_by_a_block():
    game = militia_phase(rangers(), rangers("far", "national-a"), clump())
    game.step(dice=[TWO])
    assert game.unit("clump-1").place == "hawlwadig-3"


@pytest.mark.parametrize("at", ["hawlwadig-3", "c2d"])
def test_an_advance_into_contact_attacks_even_in_a_building(at):
    game = militia_phase(rangers(at=at), clump())
    assert game.asks(dice=[TWO]).rule == "melee"
    assert game.unit("clump-1").place == at


def test_a_technical_keeps_to_the_streets():
    game = militia_phase(rangers(at="c2d"), technical())
    game.step(dice=[TWO])
    assert game.unit("technical-1").place == "hawlwadig-2"


def test_snipers_cannot_be_meleed():
    game = militia_phase(rangers(at="g7a"), snipers("hawlwadig-2"), clump())
    game.step(dice=[NONE])
    assert not rolls(game, "melee")


@covers("disperse")
def test_lone_militiamen_disperse_at_the_end_of_the_turn():
    game = position(clump(men=1), clump("clump-2", men=2), rangers(men=1))
    game.run(end_turn)
    assert list(game.state.units) == ["clump-2", "alpha"]
