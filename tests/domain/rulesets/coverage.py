"""Which rules of a built-in rule set are never tested, or never come up."""

import importlib
import itertools
from pathlib import Path

from hotwash.adapters.testing.generated import play_out
from hotwash.domain import registry


def uncovered(ruleset):
    """The rule ids that no test in the rule set's folder covers."""
    folder = Path(__file__).with_name(ruleset.replace("-", "_"))
    names = (".".join(path.relative_to(folder.parent).with_suffix("").parts) for path in folder.rglob("test_*.py"))
    tests = [test for name in names for test in vars(importlib.import_module(f"{__package__}.{name}")).values()]
    covered = {rule for test in tests for rule in getattr(test, "covers", ())}
    return sorted(set(registry.ruleset(ruleset).rulebook.rules) - covered)


def source_rules_unused(ruleset, games, bots=("sensible", "random")):
    """The published rules that no event cites in this many games of each scenario by each bot, with every option on."""
    rules = registry.ruleset(ruleset)
    cited = {
        event.rule
        for scenario, bot, seed in itertools.product(rules.scenarios, bots, range(games))
        for event in play_out(scenario, bot, seed, ("all",))[0]
    }
    return sorted(name for name, rule in rules.rulebook.rules.items() if rule.origin == "source" and name not in cited)
