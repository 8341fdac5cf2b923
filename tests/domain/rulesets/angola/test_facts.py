"""A result states the facts that decided it."""

import re

import pytest

from hotwash.adapters.testing.generated import generated, referee_for
from hotwash.domain.kit import ColumnTable
from hotwash.domain.rulesets.angola.chits import _offer
from hotwash.domain.rulesets.angola.wording import column_used
from hotwash.domain.state import State

CHART = ColumnTable.model_validate({"columns": tuple({"least": least, "results": "x"} for least in (1, 2, 3))})


@pytest.mark.parametrize(
    ("shifts", "words"),
    [
        ([(0, "Nothing")], "the 2 column, with no shift"),
        ([(-2, "Town"), (1, "Air")], "the 2 column, shifted 2 columns left (Town) and 1 column right (Air) to 1"),
        ([(2, "Air")], "the 2 column, shifted 2 columns right (Air) to 3, where the table ends"),
    ],
)
def test_a_column_is_traced_through_each_shift(shifts, words):
    assert column_used(CHART, 2.5, shifts) == words


def test_each_attack_states_the_strengths_of_units_that_both_sides_have_seen():
    opening, *events = generated("angola")
    state, attacks = State.start(opening), 0
    for event in events:
        state.apply(event)
        if event.type == "rule_applied" and (event.rule, event.result) == ("combat", "declared"):
            named = [
                unit
                for unit in state.units.values()
                if re.search(rf"(^|, |and |against ){re.escape(unit.name)} \(", event.text)
            ]
            sums = [sum(unit.strength for unit in named if unit.side == side) for side in opening.rulebook.sides]
            assert all(unit.seen_by is None for unit in named)
        elif event.type == "rule_applied" and event.rule in ("assault", "skirmish"):
            attacks += 1
            assert sorted(map(int, re.match(r"Strength (\d+) against (\d+) is the", event.text).groups())) == sorted(
                sums
            )
    assert attacks


def test_an_operation_is_offered_with_its_factions_names():
    opening, referee = referee_for("angola")
    assert "activates UNITA and the CIA" in _offer(State.start(opening), referee.scenario, "chuva")
