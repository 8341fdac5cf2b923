import pytest

from hotwash.domain import registry
from tests.domain.rulesets.coverage import uncovered

BUILT_IN = [name for name in registry.ruleset_names() if registry.ruleset(name).package.startswith("hotwash.")]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_rule_of_a_built_in_rule_set_has_a_test_that_exercises_it(ruleset):
    assert uncovered(ruleset) == []
