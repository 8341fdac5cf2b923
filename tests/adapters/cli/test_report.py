"""How long `report` looks for turning points."""

from pathlib import Path

import pytest

from hotwash.adapters.cli import report
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of


@pytest.mark.slow
def test_the_search_is_cut_short_when_its_time_is_up_unless_games_were_asked_for(folder, monkeypatch):
    monkeypatch.setattr(report, "USUAL_SECONDS", 0)
    file_of(Path("game.hotwash"), generated("frontier")[:150])
    assert "was cut short" in hotwash("report game.hotwash -o usual.html --workers 1").err
    assert Path("usual.html").exists()
    assert "was cut short" not in hotwash("report game.hotwash -o asked.html --workers 1 --games 1").err
