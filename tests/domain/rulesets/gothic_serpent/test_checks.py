import pytest

from hotwash.adapters.testing import piece
from hotwash.domain.rulesets.gothic_serpent.checks import check
from tests.domain.rulesets.gothic_serpent.positions import clump, position


@pytest.mark.parametrize(
    ("side", "kind", "target"),
    [("us", "ranger", 4), ("us", "delta", 5), ("us", "seal", 5), ("us", "humvee", 4), ("militia", "technical", 4)],
)
def test_a_die_succeeds_at_the_units_number_or_less(side, kind, target):
    game = position(piece("unit", side, kind, "hawlwadig-4"))
    throws = [(target + 1, target + 1), (target, target + 1), (target, target)]
    assert [game.run(check, "unit", "fire", explain=str, dice=[throw]) for throw in throws] == [0, 1, 2]
    assert game.results("fire") == ["2"]


@pytest.mark.parametrize(("reading", "successes"), [("under", 1), ("or-less", 2)])
@pytest.mark.parametrize("men", [2, 3, 4])
def test_a_clump_rolls_under_its_number_unless_it_is_read_as_or_less(men, reading, successes):
    game = position(clump(men=men), readings={"clump-target": reading})
    assert game.run(check, "clump-1", "fire", explain=str, dice=[(men - 1, men)]) == successes
    assert game.run(check, "clump-1", "fire", explain=str, dice=[(men + 1, 6)]) == 0


def test_a_lone_militiaman_never_succeeds():
    assert position(clump(men=1)).run(check, "clump-1", "fire", explain=str, dice=[(1, 1)]) == 0
