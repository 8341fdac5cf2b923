import pytest

from hotwash.adapters.testing.conformance.silent_changes import check_only_events_change_the_state
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Impossible
from hotwash.domain.scenarios import loading
from tests import hill

MOVE, SENSIBLE = "table.move(squad, order)", "    if scenario.on_hill(squad):"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (MOVE, "squad.place = order", "A rule changed the place of blue-1"),
        (MOVE, f"squad.place = 'd2'; {MOVE}", "A rule changed the place of blue-1"),
        (MOVE, f"{MOVE}; squad.traits['tired'] = True", "A rule changed the traits of blue-1"),
        (MOVE, f"table.state.vp['blue'] += 1; {MOVE}", r"A rule changed state.vp\['blue'\]"),
        (
            SENSIBLE,
            f"    squad.strength += 1\n{SENSIBLE}",
            "The bot in hotwash_hill, asked .* changed the strength of blue-1",
        ),
        (
            SENSIBLE,
            f"    view.markers['plan'] = 1\n{SENSIBLE}",
            r"The bot in hotwash_hill, asked .* changed state.markers\['plan'\]",
        ),
    ],
)
def test_a_change_without_an_event_is_caught_even_if_an_event_then_covers_it(old, new, message, tmp_path, monkeypatch):
    hill.install(monkeypatch, tmp_path, {old: new})
    opening = loading.opening(loading.built_in("hill"))
    with pytest.raises((AssertionError, Impossible), match=message):
        check_only_events_change_the_state(opening, Referee(opening), "sensible")
