"""Exact odds, against counting every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest

from hotwash.adapters.testing.conformance.cases import every_scenario
from hotwash.adapters.testing.generated import generated
from hotwash.domain.engine.questions import Draw
from hotwash.domain.errors import Refused
from hotwash.domain.events import CardDrawn, DiceRolled
from hotwash.projections.odds import chance_of, chances, odds, outcome, percent


def roll(*faces, sides=6, **terms):
    return DiceRolled(side="blue", sides=sides, faces=faces, source="typed", **terms)


def draw(cards, blind=False):
    return Draw("rule", "blue", None, "key", None, "deck", cards, blind, "table")


def test_two_dice_at_two_or_less():
    assert chances(roll(1, 6, read="successes", target=2, modifiers=((-1, "cover"),))) == {
        "0": Fraction(16, 36),
        "1": Fraction(16, 36),
        "2": Fraction(4, 36),
    }


def test_a_modifier_moves_a_sum_and_a_row_out_of_reach_is_still_listed():
    bands = (2, "rout"), (7, "miss"), (8, "hit")
    assert chances(roll(3, 3, modifiers=((1, "aimed"),), bands=bands)) == {
        "rout": 0,
        "miss": Fraction(15, 36),
        "hit": Fraction(21, 36),
    }


def test_digits_are_read_in_order():
    assert chance_of(roll(2, 1, read="digits", bands=((23, "low"), (24, "high")))) == Fraction(9, 36)


def test_cards():
    assert chances(draw(["b", "a", "b"])) == {"a": Fraction(1, 3), "b": Fraction(2, 3)}
    assert chance_of(CardDrawn(side="blue", deck="d", card="b", source="typed", copies=2, among=5)) == Fraction(2, 5)


@pytest.mark.parametrize(
    ("roll_or_draw", "cause"), [(draw(["a", "b"], blind=True), "secret"), (roll(*[1] * 100, sides=1000), "too many")]
)
def test_what_cannot_be_counted_is_refused_at_once(roll_or_draw, cause):
    with pytest.raises(Refused, match=cause):
        odds(generated("freeform")[0], roll_or_draw)


def test_only_a_certainty_reads_as_one():
    chances = 0, Fraction(1, 7776), Fraction(5, 12), 0.5, Fraction(7775, 7776), 1
    assert list(map(percent, chances)) == ["0%", "under 0.1%", "41.7%", "50%", "over 99.9%", "100%"]


@every_scenario
def test_every_roll_of_a_game_has_the_odds_that_counting_gives_and_the_result_that_was_logged(scenario, options):
    events, counted = generated(scenario, "sensible", 1, options), set()
    for event, following in pairwise(events):
        if event.type != "dice_rolled":
            continue
        assert outcome(event) == following.result
        kind = event.sides, len(event.faces), event.read, event.target, event.modifiers, event.bands
        if kind not in counted and event.sides ** len(event.faces) <= 1296:
            counted.add(kind)
            throws = list(product(range(1, event.sides + 1), repeat=len(event.faces)))
            ways = Counter(outcome(event.model_copy(update={"faces": faces})) for faces in throws)
            assert {row: p * len(throws) for row, p in chances(event).items() if p} == ways
    assert counted
