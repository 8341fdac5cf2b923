import re

import pytest

from hotwash.domain.kit import Dice


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d20", Dice((20,))),
        ("2D6 + 1", Dice((6, 6), plus=1)),
        ("3+1d6+1d8-1", Dice((6, 8), plus=2)),
        ("d66", Dice((6, 6), "digits")),
        ("1d666-10", Dice((6, 6, 6), "digits", -10)),
        ("d%", Dice((100,))),
        ("4d6KH3", Dice((6,) * 4, keep=3)),
        ("2d20kl1+5", Dice((20, 20), plus=5, keep=-1)),
        ("2d6kh2", Dice((6, 6))),
        ("2d6>=7", Dice((6, 6), bands=((6, "failure"), (7, "success")))),
        ("2d6-1≤7", Dice((6, 6), plus=-1, bands=((7, "success"), (8, "failure")))),
        ("6d6@4+", Dice((6,) * 6, "successes", least=4)),
        ("2d6+1@4-", Dice((6, 6), "successes", 1, target=4)),
        ("1d6-1d4+1d8", Dice((6, 8, 4), opposing=1)),
        ("3d6 vs 2d8+1", Dice((6, 6, 6, 8, 8), "pairs", opposing=2, opposing_plus=1)),
        ("100d1000", Dice((1000,) * 100)),
    ],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert Dice.parse(text) == dice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "dice such as 2d6+1"),
        ("fire", "dice such as 2d6+1"),
        ("7", "needs dice"),
        ("2d", "how many sides"),
        ("2d6+", "on each side"),
        ("2d6 1", "no sign between"),
        ("0d6", "1 to 100 dice"),
        ("60d6+41d8", "1 to 100 dice"),
        ("60d6vs41d6", "1 to 100 dice"),
        ("9" * 400 + "d6", "1 to 100 dice"),
        ("9" * 5000, "longer than"),
        ("d1", "2 to 1000 sides"),
        ("d1001", "2 to 1000 sides"),
        ("d6+1000001", "no larger than"),
        ("2d66", "rolled once"),
        ("d66+d6", "cannot be mixed"),
        ("4d6k3", "kh3"),
        ("4d6dl1", "not which are dropped"),
        ("4d6kh5", "keeps 5 of 4"),
        ("4d6kh0", "keeps 0 of 4"),
        ("2d6>7", "write >=8"),
        ("2d6<7", "write <=6"),
        ("2d6=>7", "write >=7 or <=7"),
        ("2d6>=7+1", "goes before it"),
        ("6d6@4", "@4+ for 4 or more"),
        ("4d6kh3@4+", "only plain dice"),
        ("3d6vsd66", "plain dice"),
        ("3d6!", "second roll"),
        ("2d6x10", "not multiplied"),
    ],
)
def test_a_near_miss_is_told_what_is_wrong(text, cause):
    assert Dice.parse(text) is None
    with pytest.raises(ValueError, match=re.escape(cause)):
        Dice.require(text)
