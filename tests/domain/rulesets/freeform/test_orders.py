import pytest

from hotwash.adapters.testing import covers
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
