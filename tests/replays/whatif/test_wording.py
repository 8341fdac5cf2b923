"""How a what-if's figures and reasons are written."""

import pytest

from hotwash.replays.whatif.alternatives import whatif
from hotwash.replays.whatif.plan_results import MOST_REASONS, reasons_text
from hotwash.replays.whatif.results import figure
from hotwash.replays.whatif.summary import summary_rows
from tests.replays.whatif import wager


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [(18, 22, "20.0 (18.0 to 22.0)"), (20, 20, "20.0"), (19.99, 20.01, "20.0"), (None, None, "20.0")],
)
def test_a_range_with_nothing_in_it_is_left_out(low, high, text):
    assert figure({"mean": 20, "low": low, "high": high}) == text


def test_a_range_of_casualties_stops_at_none(monkeypatch):
    wager.install(monkeypatch)
    line = wager.game().line()
    found = whatif(line, len(line), [], 1)
    result = found["results"][0] | {"casualties": {"blue": {"mean": 1.0, "low": -0.3, "high": 2.3}}}
    assert ("Casualties, Blue", "1.0 (0.0 to 2.3)") in summary_rows(line.opening, found, [result])


def test_reasons_are_sentences_and_the_rest_are_counted():
    reasons = [{"text": "It fled.", "games": 2}] * (MOST_REASONS + 4)
    assert reasons_text(reasons) == "It fled (2). " * MOST_REASONS + "And 4 more."
