from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash


@pytest.mark.slow
def test_the_demo_plays_verifies_branches_compares_and_reports_and_overwrites_nothing(folder):
    shown = hotwash("demo", "club night").out
    steps = ("The game is over", "Sound: ", "What led to it", "First different answer", "Wrote ", "What to try next")
    assert sorted(steps, key=shown.index) == list(steps)
    assert 'hotwash serve "' in shown
    assert [line["name"] for line in hotwash("branches", "club night/demo.hotwash", "--json").json()] == [
        "main",
        "what-if",
    ]
    report = Path("club night/report.html").read_bytes()
    assert "already exists" in hotwash("demo", "club night", code=2).err
    assert Path("club night/report.html").read_bytes() == report
