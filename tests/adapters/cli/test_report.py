"""How much work `report` asks of the bots."""

from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of
from hotwash.domain.errors import Refused


@pytest.mark.parametrize(
    ("flags", "search", "games"),
    [("", "swings", 8), ("-n 3", "swings", 3), ("--review", "review", 1000), ("--review -n 30", "review", 30)],
)
def test_the_search_is_sized_in_games_and_a_refusal_still_leaves_a_report(folder, monkeypatch, flags, search, games):
    def refuse(*positional, **named):
        raise Refused(f"Asked for {named.get('games') or positional[1]}.")

    monkeypatch.setattr(f"hotwash.replays.review.{search}.{search}", refuse)
    file_of(Path("game.hotwash"), generated("st-nazaire")[:80])
    assert f"Asked for {games}." in hotwash(f"report game.hotwash -o report.html --workers 1 {flags}").err
    assert Path("report.html").exists()
