import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.gothic_serpent.positions import NONE, ONE, TWO, clump, delta, position, rangers, rolls

HOUSE = {"_house": ("occupied", "occupied", "empty")}


def at_the_door(*pieces, **settings):
    return position(*pieces, markers=HOUSE, **settings)


def escorts(game):
    return [man.carrier for man in game.state.casualties.values() if man.status == "prisoner"]


@covers("occupants")
def test_a_room_is_drawn_once_when_it_is_first_entered():
    game = at_the_door(delta(), delta("delta-2"))
    game.step(choices="delta-1 move hall", dice=[ONE], cards=["empty"])
    game.step(choices="delta-2 move hall", dice=[ONE])
    assert game.state.markers["_house"] == ("occupied", "occupied")
    assert not game.state.units_of("militia")


@covers("take-down")
@pytest.mark.parametrize(
    ("order", "roll", "taken"),
    [
        ("delta-1 move", NONE, False),
        ("delta-1 move", ONE, False),
        ("delta-1 move", TWO, True),
        ("delta-1 combine delta-2", NONE, False),
        ("delta-1 combine delta-2", ONE, True),
        ("delta-1 combine delta-2", TWO, True),
        ("delta-1 combine lone", ONE, False),
        ("alpha move", ONE, False),
        ("alpha move", TWO, True),
    ],
)
def test_the_take_down_table(order, roll, taken):
    game = at_the_door(delta(), delta("delta-2"), delta("lone", men=1), rangers())
    game.step(choices=f"{order} hall", dice=[ONE, roll, *[ONE] * (not taken)], cards=["occupied"])
    team = order.split()[0]
    assert escorts(game) == ([team] if taken else [])
    assert [(shot.against, shot.target) for shot in rolls(game, "fire")] == ([] if taken else [(team, 3)])


@covers("combine", "pairs")
def test_combining_is_the_action_of_both_teams():
    game = at_the_door(delta(), delta("delta-2"), rangers(), rangers("bravo"))
    game.step(choices="delta-1 combine hall", dice=[ONE], cards=["empty"])
    assert game.unit("delta-2").place == "hall"
    assert game.asks().options == ["alpha", "bravo", "done"]


def test_teams_combine_only_to_go_into_a_room():
    assert at_the_door(delta(), delta("delta-2")).refuses(choices="delta-1 combine c4b", dice=[ONE]).rule == "combine"
    game = at_the_door(delta(at="bakara-d"), delta("delta-2", "bakara-d"))
    assert game.refuses(choices="delta-1 combine").rule == "combine"


@pytest.mark.parametrize("other", [rangers("other"), delta("other", "tanzania-4")])
def test_only_delta_teams_in_one_place_combine(other):
    assert at_the_door(delta(), other).refuses(choices="delta-1 combine").rule == "pairs"


def holding_out():
    return clump("occupants-hall", "hall", wanted=True)


@pytest.mark.parametrize(("partner", "roll"), [("delta-2", ONE), ("alone", TWO)])
def test_a_failed_take_down_can_be_tried_again_as_an_action(partner, roll):
    game = position(delta(at="hall"), delta("delta-2", "hall"), holding_out())
    game.step(choices=f"delta-1 take-down {partner}", dice=[roll])
    assert (escorts(game), game.unit("occupants-hall").in_play) == (["delta-1"], False)


def test_occupants_cannot_be_shot_and_take_no_turn():
    pieces = delta(), holding_out()
    game = position(*pieces, clump(), clump("clump-2"))
    assert game.refuses(choices="fire occupants-hall").rule == "occupants"
    game = position(*pieces, phase="militia")
    game.step()
    assert game.state.phase_over


def test_only_the_first_prisoner_raises_the_reinforcement_target():
    game = at_the_door(delta(), delta("delta-3", "tanzania-4"))
    game.step(2, choices="delta-1 move hall delta-3 move yard", dice=[ONE, TWO] * 2, cards=["occupied"] * 2)
    assert (escorts(game), game.state.markers["reinforcement-target"]) == (["delta-1", "delta-3"], 3)
