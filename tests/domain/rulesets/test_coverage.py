import pytest

from hotwash.domain import registry
from tests.domain.rulesets.coverage import uncovered

INSTALLED = map(registry.ruleset, registry.ruleset_names())
BUILT_IN = [rules.name for rules in INSTALLED if rules.package.startswith("hotwash.") and not rules.imports]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_rule_of_a_built_in_rule_set_has_a_test_that_exercises_it(ruleset):
    assert uncovered(ruleset) == []
