import pytest

from hotwash.adapters.terminal.prompt import whose_dice
from hotwash.adapters.testing.stored import new_log
from hotwash.replays.play.status import status


@pytest.mark.parametrize("mode", ["engine", "typed"])
@pytest.mark.parametrize("seed", [1, None])
def test_the_status_says_who_rolls_and_whether_the_dice_can_be_foreseen(mode, seed):
    log = new_log(seed=seed, dice=mode)
    now = status(log, log.line(), "blue")
    assert (now["dice_mode"], now["seeded"]) == (mode, seed == 1)
    assert ("typed in" in whose_dice(now), "foresee" in whose_dice(now)) == (mode == "typed", seed == 1)
