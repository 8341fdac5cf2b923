"""The suite's first check, since a change without an event makes many of the others fail obscurely."""

import pytest

from hotwash.adapters.testing.conformance.cases import Options, every_scenario
from hotwash.adapters.testing.conformance.silent_changes import check_only_events_change_the_state
from hotwash.adapters.testing.generated import referee_for


@every_scenario
@pytest.mark.parametrize("bot", ["random", "sensible"])
def test_nothing_changes_without_an_event(scenario: str, options: Options, bot: str) -> None:
    check_only_events_change_the_state(*referee_for(scenario, options), bot)
