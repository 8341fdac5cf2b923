from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from hotwash.adapters.testing import Position
from hotwash.domain.engine import rolls
from hotwash.domain.kit import Dice
from hotwash.projections.odds import chances
from hotwash.projections.totals import totals


def wins(ours, theirs):
    return sum(a > b for a, b in zip(sorted(ours)[::-1], sorted(theirs)[::-1], strict=False))


@pytest.mark.parametrize(
    ("text", "by_hand"),
    [
        ("2d6+1", lambda a, b: a + b + 1),
        ("1d6+1d8+1d6", lambda a, b, c: a + b + c),
        ("d66", lambda a, b: 10 * a + b),
        ("d666-1", lambda a, b, c: 100 * a + 10 * b + c - 1),
        ("4d6kh3", lambda *faces: sum(faces) - min(faces)),
        ("3d8kl1+2", lambda *faces: min(faces) + 2),
        ("2d6+1>=7", lambda a, b: "success" if a + b + 1 >= 7 else "failure"),
        ("2d6<=4", lambda a, b: "success" if a + b <= 4 else "failure"),
        ("3d6@5+", lambda *faces: sum(face >= 5 for face in faces)),
        ("2d6+1d10-1@4+", lambda *faces: sum(face - 1 >= 4 for face in faces)),
        ("2d6+1@4-", lambda *faces: sum(face + 1 <= 4 for face in faces)),
        ("2d6@7+", lambda a, b: 0),
        ("2d6-1d8+1", lambda a, b, c: a + b - c + 1),
        ("3d4vs1d4", lambda a, b, c, d: int(max(a, b, c) > d)),
        ("2d4vs3d4", lambda *faces: wins(faces[:2], faces[2:])),
        ("3d3vs3d3", lambda *faces: wins(faces[:3], faces[3:])),
        ("1d6vs2d6", lambda a, b, c: int(a > max(b, c))),
        ("1d8+2d4vs2d4+1", lambda a, b, c, d, e: wins([a, b, c], [d + 1, e + 1])),
        ("2d4+1vs1d6+2d3", lambda a, b, c, d, e: wins([a + 1, b + 1], [c, d, e])),
    ],
)
def test_the_result_and_the_odds_agree_with_counting_every_throw(text, by_hand):
    dice, game = Dice.parse(text), Position("freeform")
    game.run(lambda table: table.roll_dice("roll", "blue", dice), dice=[dice.sizes])
    (roll,) = (event for event in game.events if event.type == "dice_rolled")
    throws = {faces: str(by_hand(*faces)) for faces in product(*(range(1, size + 1) for size in dice.sizes))}
    assert game.results("roll") == [throws[dice.sizes]]
    assert {faces: rolls.result(rolls.total(roll, faces), roll.bands) for faces in throws} == throws
    assert chances(roll) == {row: Fraction(ways, len(throws)) for row, ways in Counter(throws.values()).items()}


def test_three_dice_against_two_have_their_well_known_odds():
    assert totals(Dice.parse("3d6vs2d6")) == {2: Fraction(2890, 7776), 1: Fraction(2611, 7776), 0: Fraction(2275, 7776)}


@pytest.mark.parametrize(
    "text", ["100d1000", "d1000vsd1000", "100d20kh50", "50d6vs50d6", "d4+d6+d8+d10+d12vsd4+d6+d8+d10+d12"]
)
def test_dice_with_too_much_to_count_have_no_odds(text):
    assert totals(Dice.parse(text)) is None
