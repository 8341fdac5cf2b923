import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.freeform.positions import position


@covers("points")
@pytest.mark.parametrize(("red", "winner"), [("2", "blue"), ("3", None), ("4", "red")])
def test_most_points_wins(red, winner):
    game = position()
    game.step(3, choices=f"points blue 3 points red {red} end-game")
    assert game.state.ending.winner == winner
