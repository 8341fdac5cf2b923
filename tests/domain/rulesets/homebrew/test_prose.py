"""A club's formulas, as its players read them in the rules."""

import re

import pytest

from hotwash.domain import registry
from hotwash.domain.rulesets.homebrew.language.prose import Prose
from hotwash.domain.scenarios import loading
from tests.domain.rulesets.homebrew.games import NARROW_SEAS, scenario

PROSE = Prose(frozenset({"attack", "movement", "ammo", "guns"}))


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("not unit.pinned", "the unit is not pinned"),
        ("unit.ammo and not target.moved", "the unit's ammo is not 0 and the target has not moved"),
        ("target.guns > 1", "the target's number of guns is more than 1"),
        ("not unit.ammo", "the unit's ammo is 0"),
        ("terrain in ('woods', 'old-town')", "the terrain is woods or old town"),
        ("1 < range <= 3", "1 is less than the range and the range is at most 3"),
        ("unit.a and (unit.b or unit.c)", "the unit is a and (the unit is b or the unit is c)"),
        ("not (unit.a or turn > 2)", "it is not so that (the unit is a or the turn is more than 2)"),
        ("option.body_armour", "the optional rule on body armour is in play"),
    ],
)
def test_a_condition_is_a_clause(written, words):
    assert PROSE.condition(written) == words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (3, "3"),
        ("unit.movement - unit.disordered", "the unit's movement minus (1 if the unit is disordered)"),
        ("(unit.attack + 1) * 2", "(the unit's attack plus 1) times 2"),
        ("up(attackers.mounted / 2)", "(the number of mounted attackers divided by 2) rounded up"),
        ("5 if unit.kind == 'guns' else -1", "(5 if the unit's kind is guns, or else -1)"),
    ],
)
def test_an_amount_keeps_its_order_of_working(written, words):
    assert PROSE.amount(written) == words


def test_a_stat_that_is_added_to_is_a_number_and_one_that_is_set_is_a_state():
    rules = """
    units.scout.side = "blue"
    actions.dig = { when = "not unit.depth and not unit.tired", effects = ["add unit depth 1", "set unit tired"] }
    """
    text = loading.rulebook_of(scenario(rules)).rules["dig"].text
    assert text.startswith("Only when the unit's depth is 0 and the unit is not tired.")


@pytest.mark.parametrize("name", ["quatre-bras", "patrol", "frontier", None])
def test_no_rule_of_a_whole_game_shows_a_formula(name):
    text = registry.scenario_text(name) if name else NARROW_SEAS.read_text()
    rules = loading.rulebook_of(loading.parse_scenario(text, "club.toml")).rules.values()
    shown = " ".join(words for rule in rules for words in (rule.text, *rule.rows.values()))
    assert re.findall(r"\S*(?:[a-z][._(][a-z]|[=!]=|[{*])\S*", shown) == []
