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


def hands_full(team, name):
    """Of three men, one lies stable, and the last carries the other's body."""
    return team, casualty(name, "dead"), casualty(name, carried=False)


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
def test_a_team_with_its_hands_full_may_not_walk_away_from_a_stable_man():
    game = position(*hands_full(rangers(men=3), "alpha"), snipers("hawlwadig-4"), clump())
    refusal = game.refuses(choices="alpha move")
    assert (refusal.rule, "unattended" in str(refusal)) == ("creed", True)


def test_two_delta_teams_may_not_both_leave_a_stable_man():
    game = position(*hands_full(delta(men=3), "delta-1"), delta("delta-2"), casualty("delta-2", "dead"))
    assert game.refuses(choices="delta-1 combine").rule == "creed"


@pytest.mark.parametrize("staying", [rangers("bravo"), humvee()])
def test_it_may_if_another_team_or_the_convoy_stays_with_him(staying):
    game = position(*hands_full(rangers(men=3), "alpha"), staying)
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


@pytest.mark.parametrize("at", ["hawlwadig-4", "c4b"])
def test_a_team_must_take_up_a_stable_man_who_lies_in_its_place(at):
    game = position(rangers(at=at), casualty("alpha", carried=False), rangers("bravo", at), rangers("far", "a1a"))
    assert game.refuses(choices="done").rule == "securing"
    game.step(choices="bravo")
    assert game.casualty("alpha").carrier == "bravo"
    assert "name a team first" in str(game.refuses(choices="hold"))


def test_a_stable_man_in_the_open_is_handed_only_to_a_team_that_can_still_move_him():
    game = position(rangers(), casualty("alpha"), rangers("bravo"), rangers("charlie"))
    game.step(choices="charlie hold")
    assert game.asks(choices="alpha hand-over").options == ["bravo", "move"]
    assert game.asks(choices="alpha hand-over move").rule == "move"
    game.step(choices="bravo hold")
    assert game.asks().rule == "move"


def test_his_team_may_not_spend_its_action_on_a_body():
    game = position(rangers(), casualty("alpha"), rangers("bravo"), casualty("bravo", "dead", carried=False))
    assert game.refuses(choices="alpha collect").rule == "securing"


def test_nor_may_it_stay_in_the_street_as_another_teams_partner():
    game = position(delta(), delta("delta-2"), casualty("delta-2"))
    game.step(choices="delta-1 combine delta-2", dice=[ONE])
    assert game.unit("delta-2").place == "hall"
