"""Every scenario of every installed rule set: with no options, each alone, and all.

HOTWASH_RULESETS=a,b narrows it to those rule sets.
"""

import os

import pytest

from hotwash.domain import registry

RULESETS = [name for name in os.environ.get("HOTWASH_RULESETS", "").split(",") if name] or registry.ruleset_names()


def _cases(alone):
    for name in RULESETS:
        rules = registry.ruleset(name)
        options = list(rules.rulebook.options)
        for scenario in rules.scenarios:
            sets = [(), *((option,) for option in options)] if alone and options else []
            for chosen in [*sets, ("all",) if options else ()]:
                yield pytest.param(scenario, chosen, id="+".join([scenario, *chosen]))


every_variant = pytest.mark.parametrize(("scenario", "options"), list(_cases(alone=True)))
every_scenario = pytest.mark.parametrize(("scenario", "options"), list(_cases(alone=False)))
