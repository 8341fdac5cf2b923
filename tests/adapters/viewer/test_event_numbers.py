"""A line of the story has one number, wherever it is shown."""

import re
from pathlib import Path

import pytest

from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of, log_of, new_log
from hotwash.adapters.viewer.page_data import PageData
from hotwash.domain import events as ev


@pytest.mark.parametrize("ruleset", ["gothic-serpent", "angola"])
def test_the_page_why_and_the_report_use_only_the_numbers_that_the_log_prints(folder, ruleset):
    events = generated(ruleset)[:450]
    file_of(Path("game.hotwash"), events)
    printed = {int(n) for n in re.findall(r"(?m)^ {0,5}(\d+)  ", hotwash("log game.hotwash").out)}
    log = log_of(events)
    page_data = PageData(log)
    rows = [
        row for row in page_data.timeline(log.line(), None).after(0)["rows"] if row["kind"] not in ("turn", "phase")
    ]
    assert {row["n"] for row in rows} == printed
    for row in rows:
        why = page_data.why(log.line(), None, row["n"])
        assert why == page_data.why(log.line(), None, row["end"])
        assert {moment["n"] for moment in why["causes"] + why["followed"]} <= printed
    hotwash("report game.hotwash -o report.html --games 0")
    linked = {int(n) for n in re.findall(r'title="Show event (\d+)"', Path("report.html").read_text("utf-8"))}
    assert linked
    assert linked <= printed


def test_what_followed_a_line_is_what_followed_its_roll_and_its_result():
    events = list(new_log().line().events)
    roll = len(events) + 1
    events += [
        ev.DiceRolled(side="red", rule="roll", sides=6, faces=(4,), source="typed"),
        ev.RuleApplied(cause=roll, rule="roll", result="4"),
        ev.UnitMoved(cause=roll, unit="red-1", origin="l3", place="k3"),
        ev.UnitRemoved(cause=roll + 1, unit="blue-1", fate="destroyed"),
    ]
    log = log_of(events)
    for n in (roll, roll + 1):
        assert [effect["n"] for effect in PageData(log).why(log.line(), None, n)["followed"]] == [roll + 2, roll + 3]


def test_a_dispute_filed_on_a_result_is_shown_on_its_roll(folder):
    events = generated("gothic-serpent")[:300]
    roll = next(n for n, event in enumerate(events, 1) if event.type == "dice_rolled")
    hotwash("dispute", str(file_of(Path("game.hotwash"), events)), str(roll + 1), "Cocked?")
    with open_log(Path("game.hotwash")) as log:
        assert [note["n"] for note in PageData(log).notes(log.line(), None)] == [roll]
