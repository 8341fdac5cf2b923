"""A result states the facts that decided it."""

import pytest

from hotwash.domain.rulesets.dimmetrus.fire import shoot
from hotwash.domain.rulesets.dimmetrus.melee import melee
from tests.domain.rulesets.dimmetrus.positions import KILLED, MISS, insurgent, position, soldier
from tests.domain.rulesets.sentences import said


@pytest.mark.parametrize(
    ("firer", "target", "facts"),
    [
        ("a21", "n21", 'X is 13.0" away, at n21, and is in the open. The die needs 12 or more: a miss.'),
        ("bakery", "bakery", "X is in the same room, at the Bakery, and has light cover indoors. The die needs 15"),
    ],
)
def test_a_shot_states_the_range_the_cover_and_the_die_that_it_needs(firer, target, facts):
    game = position(soldier("a", firer), insurgent("x", target))
    game.run(lambda table, a, x: shoot(table, a, table.scenario.weapons["rifle"], x), "a", "x", dice=[MISS])
    assert facts in said(game, "shooting")


def test_a_melee_states_both_scores_and_the_wound_who_gave_it():
    game = position(soldier("a", "h21"), insurgent("x", "i21", _wounds=1))
    game.run(melee, "a", "x", dice=[10, 10, KILLED])
    assert (said(game, "melee"), said(game, "wound")) == ("A beats X, by 10 to 9.", "A mortal wound from A (melee).")
