import pytest

from hotwash.adapters.storage.checking import check_text
from hotwash.adapters.testing import Position, covers, piece
from tests.domain.rulesets.freeform.positions import position


@covers("record", "move")
def test_any_unit_may_go_to_any_place():
    game = position(alpha=4, bravo=4)
    game.step(choices="move alpha l8")
    assert game.unit("alpha").place == "l8"


@covers("roll")
def test_any_dice_may_be_rolled_and_their_total_is_the_result():
    game = position()
    game.step(choices="roll red 3d10", dice=[(10, 1, 7)])
    assert game.results("roll") == ["18"]


@covers("casualty")
@pytest.mark.parametrize(("status", "strength"), [("hurt", 4), ("wounded", 3), ("dead", 3), ("captured", 3)])
def test_a_man_who_is_out_of_the_fight_comes_off_his_units_strength_until_he_recovers(status, strength):
    game = position(alpha=4, bravo=4)
    game.step(choices=f"casualty alpha {status}")
    assert (game.unit("alpha").strength, game.casualty("alpha").status) == (strength, status)
    game.step(choices="casualty alpha-casualty-1 recovered")
    assert game.unit("alpha").strength == 4


@covers("place", "remove")
def test_units_come_at_their_kinds_strength_and_an_id_is_never_used_twice():
    game = position(alpha=4)
    game.step(2, choices="place guns blue artillery c3 remove alpha")
    assert ([*game.state.units], game.unit("guns").strength) == (["guns"], 2)
    assert "a new id" in str(game.refuses(choices="place alpha"))


@pytest.mark.parametrize(("entry", "cause"), [("move", "no unit"), ("remove", "no unit"), ("casualty", "strength")])
def test_an_entry_with_nothing_to_act_on_is_refused_with_the_cause(entry, cause):
    refusal = position().refuses(choices=entry)
    assert (refusal.rule, cause in str(refusal)) == ("record", True)


def test_a_path_is_one_move():
    game = position(alpha=4, bravo=4)
    game.step(choices="move alpha b1,c1,d1")
    (moved,) = [event for event in game.events if event.type == "unit_moved"]
    assert (moved.origin, moved.via, moved.place) == ("a1", ("b1", "c1"), "d1")


@pytest.mark.parametrize(
    ("steps", "words", "said"),
    [
        (2, "roll alpha 2d6 for morale", "That was the morale roll of Alpha."),
        (1, "roll alpha for morale two-d6", "The morale roll: 7."),
        (1, "roll red for first-move 2d6>=8", "The first move roll: a failure."),
    ],
)
def test_a_roll_can_be_a_units_and_can_say_what_it_is_for(steps, words, said):
    game = position(alpha=4)
    game.step(steps, choices=words, dice=[(3, 4)])
    assert [event.text for event in game.events if event.type == "rule_applied"][-1] == said
    assert game.state.markers == {}


def test_a_new_unit_is_named_after_its_id_and_several_points_are_offered():
    game = position()
    game.step(2, choices="place old-guard red infantry c3 points red five")
    assert (game.unit("old-guard").name, game.state.vp["red"]) == ("Old Guard", 5)


def test_two_casualties_of_one_unit_are_told_apart():
    game = position(alpha=4)
    game.step(2, choices="casualty alpha wounded casualty alpha dead")
    hints = game.asks(choices="casualty").hints
    assert list(hints.values()) == ["casualty 1 of Alpha: wounded, at a1", "casualty 2 of Alpha: dead, at a1"]


def test_nothing_of_a_hidden_units_move_is_seen_by_the_enemy():
    game = Position("freeform", piece("spy", "blue", "infantry", "a1", hidden=True))
    game.step(choices="move spy d2")
    assert game.unit("spy").place == "d2"
    assert [event for event in game.events if event.seen_by is None or "red" in event.seen_by] == []


def test_check_warns_of_two_units_with_one_name():
    found = check_text('extends = "freeform"\nunits.red-1.name = "Rifles"\nunits.red-2.name = "Rifles"')
    assert (found["ok"], [(each["line"], each["level"]) for each in found["problems"]]) == (True, [(3, "warning")])
