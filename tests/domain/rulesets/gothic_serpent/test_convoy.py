import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from tests.domain.rulesets.gothic_serpent.positions import (
    NONE,
    ONE,
    TWO,
    casualty,
    clump,
    humvee,
    position,
    prisoner,
    rangers,
    rolls,
)


def with_card(*pieces, at="national-c", **settings):
    convoy = humvee(at=at), humvee("humvee-2", at), rangers("rider", at, aboard="convoy")
    return position(*convoy, *pieces, phase="support", markers={"convoy-card": "rider"}, **settings)


@pytest.mark.parametrize(
    ("roll", "leader", "holder"), [(NONE, True, ""), (ONE, False, ""), (ONE, True, "alpha"), (TWO, False, "alpha")]
)
def test_a_team_with_the_convoy_asks_for_its_card_on_the_call_support_table(roll, leader, holder):
    game = position(rangers(leader=leader), humvee())
    game.step(choices="alpha call-convoy", dice=[roll])
    assert game.state.markers.text("convoy-card") == holder


def test_a_team_elsewhere_may_not_ask_and_nor_may_a_second_team():
    assert "not with the convoy" in str(position(rangers(at="c4b"), humvee()).refuses(choices="call-convoy"))
    game = position(rangers(), humvee(), markers={"convoy-card": "bravo"})
    assert "already taken" in str(game.refuses(choices="call-convoy"))


def test_every_humvee_fires_at_its_closest_target_and_then_the_convoy_moves_once():
    game = with_card(clump(at="national-g"), clump("clump-2", "national-e"))
    game.step(4, dice=[TWO, TWO, ONE], choices="national-b")
    assert [(roll.unit, roll.against) for roll in rolls(game, "fire")] == [
        ("humvee-1", "clump-2"),
        ("humvee-2", "clump-1"),
    ]
    assert {unit.place for unit in game.state.units.values()} == {"national-b"}
    assert game.state.phase_over
    assert "convoy-card" not in game.state.markers


@pytest.mark.parametrize(("reading", "shots"), [("with-card", 0), ("always", 1)])
def test_with_no_card_the_convoy_stays_put_and_fires_only_if_it_is_read_so(reading, shots):
    game = position(humvee(), rangers(), clump(), phase="support", readings={"convoy-fire": reading})
    game.step(1 + shots, dice=[TWO] * shots)
    assert (len(game.state.casualties), game.state.phase_over, rolls(game, "move")) == (shots, True, [])


@covers("convoy")
def test_the_convoy_stays_put_on_no_success():
    game = with_card()
    game.step(dice=[NONE])
    assert game.unit("humvee-1").place == "national-c"


def test_one_success_drives_one_street_and_two_drive_up_to_two():
    one = {"national-b", "national-d", "souk-6", "souk-7", "hawlwadig-6", "hawlwadig-7", "stay"}
    two = {"national-a", "national-e", "sinai-6", "sinai-7", "tanzania-6", "tanzania-7"}
    two |= {"souk-5", "hawlwadig-5", "wells-b", "wells-c", "wells-d"}
    assert set(with_card().asks(dice=[ONE]).options) == one
    assert set(with_card().asks(dice=[TWO]).options) == one | two


def test_driving_into_sight_lets_the_militia_react():
    question = with_card(clump(at="hawlwadig-1")).asks(dice=[ONE], choices="hawlwadig-6")
    assert (question.rule, question.against) == ("react", "humvee-1")


def test_only_those_aboard_go_with_it_and_it_takes_up_men_who_lie_in_its_street():
    game = with_card(rangers(at="national-c"), casualty("alpha", carried=False))
    game.step(dice=[ONE], choices="national-b")
    assert (game.unit("alpha").place, game.casualty("alpha").carrier) == ("national-c", "humvee-1")


def test_a_lost_humvees_load_passes_to_the_next_and_the_last_ones_is_left_in_the_street():
    game = position(humvee(men=1), humvee("humvee-2", men=1), rangers(aboard="convoy"), prisoner("humvee-1"))
    game.run(take_casualties, "humvee-1", 1, dice=[ONE])
    assert [man.carrier for man in game.state.casualties.values()] == ["humvee-2"] * 2
    game.run(take_casualties, "humvee-2", 1, dice=[ONE])
    assert [man.place for man in game.state.casualties.values()] == ["hawlwadig-4"] * 3
    assert "aboard" not in game.unit("alpha").traits


@covers("extraction", "score")
@pytest.mark.parametrize(("at", "roll"), [("national-a", ONE), ("national-b", TWO)])
def test_leaving_by_the_exit_extracts_all_aboard(at, roll):
    game = with_card(prisoner("humvee-1"), rangers(at=at), at=at)
    game.step(dice=[roll], choices="leave")
    assert list(game.state.units) == ["alpha"]
    assert [man.fate for man in game.state.casualties.values()] == [game.unit("rider").fate] == ["extracted"]
    assert game.state.vp["us"] == 20


def test_the_way_out_counts_as_one_street_more():
    assert with_card(at="national-b").refuses(dice=[ONE], choices="leave").rule == "move"


@pytest.mark.parametrize(
    ("start", "watcher", "goal", "passed"),
    [("souk-5", "c4e", "hawlwadig-4", "olympic-c"), ("national-b", "a6c", "leave", "national-a")],
)
def test_militia_react_to_the_convoy_in_a_street_that_it_only_passes(start, watcher, goal, passed):
    game = with_card(clump(at=watcher), at=start)
    question = game.asks(dice=[TWO], choices=goal)
    assert (question.rule, question.unit, game.unit("humvee-1").place) == ("react", "clump-1", passed)


def test_it_drives_on_after_their_fire():
    game = with_card(clump(at="c4e"), at="souk-5")
    game.step(dice=[TWO, ONE, ONE], choices="hawlwadig-4")
    assert (game.results("fire"), game.unit("rider").place) == (["1"], "hawlwadig-4")
