"""The conformance suite: what every rule set must do. `HOTWASH_RULESETS=a,b` narrows it to those rule sets."""

import pytest

_MODULES = ("invariants", "test_allowances", "test_disputes", "test_files", "test_rules")
pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in _MODULES))
