"""A game states the oldest format that holds it, so that an older release opens it for as long as it can."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.domain.errors import Refused, Stale
from hotwash.domain.events import PointsScored
from hotwash.replays.log.journal import NoteAdded
from hotwash.replays.play import answering
from tests.tampering import unguarded

GAME = Path("game.hotwash")


@pytest.fixture(autouse=True)
def game(folder, monkeypatch):
    """Here, points and notes stand for the shapes that need format 2."""
    for shape in (PointsScored, NoteAdded):
        monkeypatch.setattr(shape, "format_version", lambda _: 2)
    with api.new(GAME, "freeform", seed=1) as game:
        game.do("move blue-1 c3")
        yield game


def stated(path=GAME):
    with closing(sqlite3.connect(path)) as db, open_log(Path(path)) as log:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        assert log.format_version == version
    return version


@pytest.mark.parametrize(
    "write",
    [
        lambda game: game.do("points blue 1"),
        lambda game: game.note(2, "Hello"),
        lambda game: game.branch("other", at="end").do("points blue 1"),
    ],
    ids=["an event", "a journal entry", "on a branch"],
)
def test_a_game_is_marked_by_its_first_new_shape_and_stays_marked(game, write):
    assert stated() == 1
    write(game)
    assert stated() == 2
    game.undo()
    game.do("move blue-1 c4")
    assert stated() == 2


def test_a_write_that_is_refused_leaves_the_version_as_it_was(game):
    with open_log(GAME) as late:
        asked = late.line()
        game.do("move blue-1 c4")
        with pytest.raises(Stale):
            answering.do(late, asked, "points blue 1")
    assert stated() == 1


def test_import_and_salvage_give_a_file_the_version_that_its_records_need(game):
    for version, order in ((1, "move blue-1 c4"), (2, "points blue 1")):
        game.do(order)
        game.export("mail.jsonl", force=True)
        assert json.loads(Path("mail.jsonl").read_text().splitlines()[0])["version"] == version
        api.import_("mail.jsonl", "joined.hotwash")
        api.import_("mail.jsonl", "fresh.hotwash", force=True)
        api.verify(GAME, salvage="saved.hotwash", force=True)
        assert [stated(f"{name}.hotwash") for name in ("joined", "fresh", "saved")] == [version] * 3


def test_an_open_game_that_a_later_release_writes_to_asks_for_an_upgrade(game):
    with unguarded(GAME) as db:
        db.execute("PRAGMA user_version = 3")
        db.execute("INSERT INTO stored_events VALUES ('root', 900, 'unheard_of', x'00')")
    with pytest.raises(Refused, match=r"in format 3, and this Hotwash reads up to 2\. Upgrade"):
        game.do("move blue-1 c4")
