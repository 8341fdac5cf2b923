"""The part of the report that people read: its length, its links, and what it claims."""

import re
from pathlib import Path

import pytest

from hotwash.adapters.reports import markdown
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of
from tests.adapters.vassal.river import KEYS, LOGS, imported
from tests.adapters.web.games import skirmish


@pytest.fixture(autouse=True)
def no_pictures(folder, monkeypatch):
    monkeypatch.setattr(markdown, "png", lambda *_: b"")
    monkeypatch.setattr(markdown, "picture", lambda *_, **__: "")


def debrief(*flags):
    """The Markdown before the appendices."""
    hotwash("report", "game.hotwash", "-o", "report.md", "--force", *flags)
    return Path("report.md").read_text("utf-8").partition("## Appendix")[0]


@pytest.mark.slow
def test_a_whole_game_of_gothic_serpent_is_told_in_about_1500_words_with_each_sentence_linked():
    file_of(Path("game.hotwash"), generated("gothic-serpent"))
    text = debrief("--games", "0")
    assert re.findall(r"(?m)^## (.+)", text) == ["Outcome", "Turning points", "Lessons", "The story", "The players"]
    assert text.count("turning-point-") == 3
    assert 1200 <= len(re.sub(r"(?m)^(!.*|#+|-)", "", text).split()) <= 1700
    assert "is hit by" not in text
    assert "the dice" not in text
    turns = text.partition("### Turn 1\n")[2].partition("The log also has")[0]
    told = [line for line in turns.splitlines() if line and not line.startswith(("#", "!"))]
    assert told
    assert not [line for line in told if re.search(r"\.(?! \[\d+\])", line)]


@pytest.mark.slow
def test_a_game_from_vassal_is_told_by_its_chat_and_its_gaps_and_has_no_score():
    imported(LOGS[0], *LOGS[2:])[1].close()
    text = debrief()
    assert "Alice: “Everything against the bridge at 0804.”" in text
    assert "The record has one gap, in turn 1" in text
    assert "does not start where 01-blue.vlog ended" in text
    assert "Red had 5th Hether Foot and Tarnwick Militia removed in turn 2." in text
    assert f"Alice and Bram made {sum(len(key['rolls']) for key in (KEYS[0], *KEYS[2:]))} rolls" in text
    assert not re.search("Points|Score|Losses", text)


def test_a_game_that_bots_cannot_play_has_its_debrief_without_the_review():
    create_file(Path("game.hotwash"), skirmish().rows())
    assert "The report has no review." in hotwash("report game.hotwash -o report.md --review").err
    assert "Blue 1 moved to c3" in debrief()
