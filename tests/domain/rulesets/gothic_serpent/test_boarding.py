import pytest

from tests.domain.rulesets.gothic_serpent.positions import (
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
