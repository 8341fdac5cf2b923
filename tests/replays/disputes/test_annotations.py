"""Notes beside their events, in the log, the replay and the exports."""

from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.commands import hotwash


@pytest.fixture
def last(folder):
    """The number of the last event: a step's end, which the story leaves out."""
    with api.new("g.hotwash", "freeform") as game:
        n = game.do("move blue-1 c3")["n"]
        game.note(1, "Before all")
        game.note(n, "Bold\nmove red-1 a1")
        game.note(n, "Red's plan", audience=["red"])
        game.ruling(game.dispute(n - 1, "Too far")["number"], "It stands", remedy="stand")
    return n


@pytest.mark.parametrize("command", ["log", "log --all", "replay", "export -o out.txt", "export -o out.csv"])
@pytest.mark.parametrize("side", ["blue", "red"])
def test_a_side_is_shown_each_note_that_it_may_read_once(last, command, side):
    shown = hotwash(f"{command} g.hotwash --as {side}").out
    shown += "".join(path.read_text("utf-8") for path in Path().glob("out.*"))
    for text in ("Before all", "Bold move red-1 a1", f"Dispute 1 at event {last - 1} (game master): Too far", "stands"):
        assert text in shown
    assert shown.count("Too far") == 1
    assert ("Red's plan" in shown) == (side == "red")


def test_the_log_leaves_out_the_notes_of_what_it_leaves_out(last):
    for flags in (f"--at {last - 2}", "--unit red-1"):
        assert "Too far" not in hotwash(f"log g.hotwash {flags}").out


def test_the_json_log_has_one_object_for_each_event(last):
    entries = hotwash("log g.hotwash --json").lines()
    assert [entry["n"] for entry in entries] == list(range(1, last + 1))
    assert {entry["n"]: len(entry["notes"]) for entry in entries if "notes" in entry} == {1: 1, last - 1: 1, last: 2}


def test_a_transcript_with_notes_records_the_same_game(last):
    hotwash("export g.hotwash -o g.txt")
    hotwash("record again.hotwash g.txt")
    assert hotwash("show again.hotwash --json").json() == hotwash("show g.hotwash --json").json()
