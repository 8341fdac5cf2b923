"""The shipped conformance suite, for every installed rule set or those in HOTWASH_RULESETS."""

from hotwash.adapters.testing.conformance.test_allowances import *  # noqa: F403
from hotwash.adapters.testing.conformance.test_changes import *  # noqa: F403
from hotwash.adapters.testing.conformance.test_disputes import *  # noqa: F403
from hotwash.adapters.testing.conformance.test_files import *  # noqa: F403
from hotwash.adapters.testing.conformance.test_rules import *  # noqa: F403
