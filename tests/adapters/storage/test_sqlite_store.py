"""The game file: append-only, and never changed by being refused."""

import contextlib
import sqlite3
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.storage.sqlite_table import address
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of
from hotwash.domain.errors import Stale
from hotwash.replays.log.journal import NoteAdded
from hotwash.replays.play import answering, branching
from tests.tampering import unguarded


@pytest.fixture
def game(folder):
    hotwash("new game.hotwash --scenario freeform --seed 1")
    hotwash("do game.hotwash move blue-1 c3 roll blue 2d6 4 2")
    return Path("game.hotwash")


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE stored_events SET topic = 'x'",
        "DELETE FROM stored_events WHERE originator_version = 20",
        "INSERT OR REPLACE INTO stored_events VALUES ('root', 3, 'x', x'00')",
        "INSERT INTO stored_events VALUES ('root', 900, 'x', x'00')",
    ],
)
def test_the_file_itself_refuses_anything_but_the_next_event(game, statement):
    with contextlib.closing(sqlite3.connect(game)) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute(statement)


def test_a_closed_game_is_one_file(game, folder):
    assert list(snapshot(folder)) == ["game.hotwash"]


def missing(path):
    path.unlink()


def text(path):
    path.write_text("Dear diary")


def empty(path):
    path.write_bytes(b"")


def foreign(path):
    path.unlink()
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE stored_events (x)")


def newer(path):
    with unguarded(path) as db:
        db.execute("PRAGMA user_version = 3")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def altered(path):
    path.write_bytes(path.read_bytes().replace(b'"faces":[4,2]', b'"faces":[6,6]'))


def gutted(path):
    with unguarded(path) as db:
        db.execute("DELETE FROM stored_events")


def endless(path):
    with unguarded(path) as db:
        db.execute("DROP TABLE stored_events")
        db.execute(
            "CREATE VIEW stored_events AS WITH RECURSIVE r(x) AS (VALUES(1) UNION ALL SELECT x FROM r) SELECT * FROM r"
        )


@pytest.mark.parametrize("command", ["status", "do end-phase", "show", "log", "auto", "export -o out.jsonl"])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (missing, "There is no file game.hotwash"),
        (text, "not a Hotwash game"),
        (empty, "not a Hotwash game"),
        (foreign, "not a Hotwash game"),
        (newer, "in format 3, and this Hotwash reads up to 2. Upgrade"),
        (cut_short, "is damaged"),
        (altered, "is damaged at event"),
        (gutted, "is damaged"),
        (endless, "is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_gets_one_message_and_is_left_untouched(game, folder, spoil, message, command):
    spoil(game)
    before, (name, *rest) = snapshot(folder), command.split()
    ran = hotwash(name, game, *rest, code=2)
    assert message in ran.err
    assert (ran.out, ran.err.count("\n")) == ("", 1)
    assert snapshot(folder) == before


def test_new_overwrites_only_with_force(game, folder):
    before = snapshot(folder)
    assert "already exists" in hotwash("new game.hotwash --scenario freeform", code=2).err
    assert snapshot(folder) == before
    hotwash("new game.hotwash --scenario gothic-serpent --force")
    assert hotwash("status game.hotwash --json").json()["side"] == "us"


def test_the_second_of_two_answers_to_one_question_is_stale(game):
    with open_log(game) as first, open_log(game) as second:
        asked = second.line()
        answering.do(first, first.line(), "move blue-1 a1")
        with pytest.raises(Stale):
            answering.do(second, asked, "move blue-1 a2")
        assert second.line().state().units["blue-1"].place == "a1"


def test_an_answer_cannot_land_on_a_line_that_was_undone_meanwhile(game):
    with open_log(game) as first, open_log(game) as second:
        asked, length = second.line(), len(second.line())
        undone = branching.undo(first, first.line(), "Cocked die")
        with pytest.raises(Stale):
            answering.do(second, asked, "move blue-1 a2")
        assert len(second.line(undone.kept_as)) == length


def test_a_note_or_play_on_another_branch_does_not_make_an_answer_stale(game):
    with open_log(game) as first, open_log(game) as second:
        asked, line = second.line(), first.line()
        first.record(lambda: [NoteAdded(kind="note", n=1, hash=line.hashes[0], text="Hello", author="a")])
        answering.do(first, branching.branch(first, line, len(line), "other"), "end-phase")
        answering.do(second, asked, "move blue-1 a2")
    assert hotwash("verify game.hotwash --json").json()["branches"] == 2


@pytest.mark.parametrize(
    ("kind", "field"),
    [("unit_placed", "side"), ("unit_placed", "place"), ("phase_started", "phase"), ("casualty_changed", "side")],
)
def test_nonsense_with_good_hashes_is_refused_with_a_message(folder, kind, field):
    events = generated("gothic-serpent")[:300]
    file_of(folder / "g.hotwash", [e.model_copy(update={field: "bogus"}) if e.type == kind else e for e in events])
    assert "bogus" in hotwash("auto g.hotwash", code=2).err
    assert hotwash("audit g.hotwash", code=None).code in (1, 2)


def test_a_strangers_file_cannot_name_code_to_import(game, folder, monkeypatch):
    (folder / "trap.py").write_text("open('sprung', 'w')")
    monkeypatch.syspath_prepend(folder)
    with open_log(game) as log:
        opening, *rest = log.line().events
    file_of(folder / "ruleset.hotwash", [opening.model_copy(update={"ruleset": "trap"}), *rest])
    assert "rule set 'trap' is not installed" in hotwash("do ruleset.hotwash end-phase", code=2).err
    assert hotwash("show ruleset.hotwash --json").json()["units"]
    with unguarded(game) as db:
        db.execute("UPDATE stored_events SET topic = 'trap:Event' WHERE originator_version = 5")
    hotwash("status game.hotwash", code=2)
    assert not (folder / "sprung").exists()


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (PurePosixPath("/games/a b?.hotwash"), "file:///games/a%20b%3F.hotwash?mode=rw"),
        (PureWindowsPath(r"C:\Games\raid.hotwash"), "file:///C:/Games/raid.hotwash?mode=rw"),
        (PureWindowsPath(r"\\nas\club\raid.hotwash"), "file:////nas/club/raid.hotwash?mode=rw"),
    ],
)
def test_a_files_address_has_no_host_in_it(path, expected):
    assert address(path, "rw") == expected
