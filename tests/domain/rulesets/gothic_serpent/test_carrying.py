import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.falling_back import duck_back
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from tests.domain.rulesets.gothic_serpent.positions import (
    ONE,
    black_hawk,
    casualty,
    clump,
    delta,
    humvee,
    position,
    prisoner,
    rangers,
    snipers,
)


@covers("carrying")
def test_each_fit_man_carries_one_and_bodies_are_put_down_first():
    game = position(rangers(men=3), casualty("alpha", "dead"))
    game.run(take_casualties, "alpha", 1, dice=[ONE])
    assert [(man.status, man.carrier, man.place) for man in game.casualties("alpha")] == [
        ("dead", None, "hawlwadig-4"),
        ("stable", "alpha", None),
    ]


def test_a_forced_move_takes_the_casualties_along():
    game = position(rangers(at="hawlwadig-2"), casualty("alpha"))
    game.run(duck_back, "alpha")
    assert (game.unit("alpha").place, game.casualty("alpha").carrier) == ("c2d", "alpha")


@covers("creed")
def test_a_team_may_not_walk_away_from_a_stable_man():
    game = position(rangers(), casualty("alpha", carried=False), snipers("hawlwadig-4"))
    refusal = game.refuses(choices="alpha move")
    assert (refusal.rule, "unattended" in str(refusal)) == ("creed", True)


def test_two_delta_teams_may_not_both_leave_a_stable_man():
    game = position(delta(), delta("delta-2"), casualty("delta-1", carried=False))
    assert game.refuses(choices="delta-1 combine").rule == "creed"


@pytest.mark.parametrize("staying", [rangers("bravo"), humvee()])
def test_it_may_if_another_team_or_the_convoy_stays_with_him(staying):
    game = position(rangers(), casualty("alpha", carried=False), staying)
    game.step(choices="alpha move c4b", dice=[ONE])
    assert game.unit("alpha").place == "c4b"


def test_it_may_walk_away_from_a_body():
    game = position(rangers(), casualty("alpha", "dead", carried=False))
    game.step(choices="alpha move c4b", dice=[ONE])
    assert game.casualty("alpha").place == "hawlwadig-4"


@covers("securing")
@pytest.mark.parametrize("words", ["alpha fire", "alpha hold", "alpha call-support", "done"])
def test_a_stable_man_in_the_open_must_be_got_into_cover_first(words):
    game = position(rangers(), casualty("alpha"), rangers("bravo"), clump(), black_hawk())
    assert game.refuses(choices=words).rule == "securing"


def test_his_team_may_not_roll_to_move_and_then_stay_in_the_street():
    game = position(rangers(), casualty("alpha"), rangers("bravo"))
    assert game.refuses(choices="alpha move stay", dice=[ONE]).rule == "securing"
    assert "stay" in game.asks(choices="bravo move", dice=[ONE]).options


@pytest.mark.parametrize(("at", "turn"), [("c2d", 2), ("hawlwadig-4", 1)])
def test_in_cover_or_in_the_brown_out_his_team_may_fight_on(at, turn):
    game = position(rangers(at=at), casualty("alpha"), clump(), turn=turn)
    assert game.asks(choices="alpha fire").rule == "fire"


def test_a_team_collects_as_many_as_it_has_men_for_the_living_first():
    lying = casualty("alpha", "dead", carried=False), casualty("alpha", carried=False)
    game = position(rangers(), *lying, rangers("bravo", men=1))
    game.step(choices="bravo collect")
    assert [(man.status, man.carrier) for man in game.casualties("alpha")] == [("dead", None), ("stable", "bravo")]


def test_a_team_hands_over_any_number_of_prisoners_and_a_casualty_for_each_free_man():
    load = prisoner("alpha"), prisoner("alpha"), casualty("alpha"), casualty("alpha")
    game = position(rangers(), rangers("bravo", men=1), *load)
    game.step(choices="alpha hand-over bravo")
    assert [man.carrier for man in game.state.casualties.values()] == ["bravo", "bravo", "bravo", "alpha"]
