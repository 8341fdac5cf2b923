"""Every scenario of the rule sets under test: with no options, each alone, and all."""

import os
from typing import TypeAlias

import pytest

from hotwash.domain import registry

Options: TypeAlias = tuple[str, ...]

_NAMED = [name for name in os.environ.get("HOTWASH_RULESETS", "").split(",") if name]
RULESETS = _NAMED or [name for name in registry.ruleset_names() if not registry.ruleset(name).imports]
FIRST_SCENARIOS = [next(iter(registry.ruleset(name).scenarios)) for name in RULESETS]
"""One scenario of each rule set."""


def cases_of(each_option: bool) -> list[tuple[str, Options]]:
    cases: list[tuple[str, Options]] = []
    for rules in map(registry.ruleset, RULESETS):
        options = list(rules.rulebook.options)
        some: list[Options] = [(), *((option,) for option in options)] if each_option and options else []
        cases += [(name, chosen) for name in rules.scenarios for chosen in [*some, ("all",) if options else ()]]
    return cases


def _over(cases: list[tuple[str, Options]]) -> pytest.MarkDecorator:
    """Only each rule set's first scenario, with all of its options, counts as quick."""
    quick = [case for case in cases_of(each_option=False) if case[0] in FIRST_SCENARIOS]
    return pytest.mark.parametrize(
        ("scenario", "options"),
        [
            pytest.param(name, on, id="+".join([name, *on]), marks=() if (name, on) in quick else pytest.mark.slow)
            for name, on in cases
        ],
    )


every_variant = _over(cases_of(each_option=True))
every_scenario = _over(cases_of(each_option=False))
