import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from tests.domain.rulesets.gothic_serpent.positions import (
    ONE,
    casualty,
    humvee,
    position,
    prisoner,
    rangers,
)


@pytest.mark.parametrize(("action", "aboard"), [("board", "convoy"), ("load", "")])
def test_boarding_and_loading_take_no_check(action, aboard):
    game = position(humvee(), rangers(), casualty("alpha"), prisoner("alpha"))
    game.step(choices=f"alpha {action}")
    assert game.unit("alpha").traits.text("aboard") == aboard
    assert [man.carrier for man in game.state.casualties.values()] == ["humvee-1", "humvee-1"]


def test_a_rider_must_alight_before_it_can_walk():
    game = position(humvee(), rangers(aboard="convoy"))
    assert game.refuses(choices="alpha move").rule == "convoy"
    game.step(choices="alpha alight")
    assert "aboard" not in game.unit("alpha").traits


def seats(each, *pieces, **settings):
    return position(humvee(), *pieces, values={"house_rules.seats": each}, **settings)


@covers("seats")
def test_a_team_boards_only_if_it_fits_with_all_in_its_care():
    team = rangers(), casualty("alpha", "dead"), prisoner("alpha")
    assert "needs 6 seats, and the convoy has 5 left" in str(seats(5, *team).refuses(choices="board"))
    assert "board" in seats(6, *team).asks().options


def test_loading_takes_prisoners_and_then_the_living_until_the_seats_run_out():
    game = seats(2, rangers(), casualty("alpha", "dead"), casualty("alpha"), prisoner("alpha"))
    game.step(choices="load")
    assert [man.carrier for man in game.state.casualties.values()] == ["alpha", "humvee-1", "humvee-1"]


def test_a_full_convoy_drives_off_without_a_man_who_lies_in_its_street():
    lying = rangers(), casualty("alpha", "dead", carried=False)
    game = seats(5, rangers("rider", aboard="convoy"), *lying, phase="support", markers={"convoy-card": "rider"})
    game.step(dice=[ONE], choices="hawlwadig-5")
    assert game.casualty("alpha").place == "hawlwadig-4"


def test_when_a_humvee_is_lost_the_largest_team_gets_out():
    game = seats(5, humvee("humvee-2", men=1), rangers(aboard="convoy"), rangers("bravo", men=2, aboard="convoy"))
    game.run(take_casualties, "humvee-2", 1, dice=[ONE])
    assert ["aboard" in game.unit(team).traits for team in ("alpha", "bravo")] == [False, True]
