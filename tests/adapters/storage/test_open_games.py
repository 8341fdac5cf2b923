"""Whatever is done to a game's file while it is open, a move that gets a receipt is found by the next reader."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.storage import files, open_games, sqlite_table
from hotwash.adapters.storage.sqlite_store import SQLiteStore, open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.domain import limits
from hotwash.domain.errors import Refused

GAME = Path("game.db")
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file be moved or deleted")


@pytest.fixture(autouse=True)
def closed_game(folder, monkeypatch):
    """Blue has 1 point in the backup, and 3 in the game."""
    monkeypatch.setattr(open_games, "SETTLE_SECONDS", 0)
    with api.new(GAME, "freeform", seed=1) as game:
        game.do("points blue 1")
        game.export("mail.jsonl")
    shutil.copy(GAME, "backup.db")
    with api.Game(GAME) as game:
        game.do("points blue 2")


def points(path=GAME):
    assert api.verify(path)["ok"]
    with api.Game(path) as game:
        return game.status()["vp"]["blue"]


def sqlite_elsewhere(statements):
    script = f"import sqlite3; db = sqlite3.connect('{GAME}', timeout=0); db.executescript({statements!r})"
    return [sys.executable, "-S", "-c", f"{script}; print(flush=True); input()"]


@contextmanager
def open_elsewhere():
    command = sqlite_elsewhere("SELECT count(*) FROM stored_events")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline()
        yield
        other.communicate(b"\n")


def open_here():
    return api.Game(GAME)


@pytest.mark.parametrize("opened", [open_here, open_elsewhere])
def test_no_command_replaces_an_open_game_or_its_side_files(opened):
    commands = [
        "new {} --scenario freeform --force",
        "import mail.jsonl {} --force",
        "verify backup.db --salvage {} --force",
        "tables backup.db -o {} --force",
    ]
    with opened():
        for command in commands:
            for name in (GAME, f"{GAME}-wal", f"{GAME}-shm"):
                assert "is open, here or in another program" in hotwash(command.format(name), code=2).err
    assert points() == 3
    hotwash(commands[1].format(GAME))
    assert points() == 1


@posix_only
@pytest.mark.parametrize("name", [GAME, "hard.txt", "soft.toml", f"{GAME}-shm"])
def test_reading_an_open_game_by_any_name_keeps_its_locks(name):
    probe = "import os, sys; file = open(sys.argv[1], 'r+b'); os.lockf(file.fileno(), os.F_TLOCK, 0)"
    with api.Game(GAME):
        os.link(GAME, "hard.txt")
        Path("soft.toml").symlink_to(GAME)
        with pytest.raises(Refused, match="is a game or a database, and a text file is needed"):
            files.read_text(Path(name))
        with pytest.raises(Refused, match="is a game or a database, and a picture is needed"):
            files.read_bytes(Path(name), 2**20, "a picture")
        for read in (lambda: api.sql("SELECT 1", name), lambda: api.verify(name), lambda: api.Game(name).close()):
            with suppress(Refused):
                read()
        for locked in (GAME, f"{GAME}-shm"):
            assert b"BlockingIO" in subprocess.run([sys.executable, "-Sc", probe, locked], capture_output=True).stderr


@pytest.mark.parametrize("opened", [open_here, open_elsewhere])
def test_an_open_game_is_not_opened_again_by_a_hard_link(opened):
    os.link(GAME, "link.db")
    with opened(), pytest.raises(Refused, match="open elsewhere under another name"):
        api.Game("link.db")
    assert points("link.db") == 3


@posix_only
def test_a_symbolic_link_is_the_same_game():
    Path("link.db").symlink_to(GAME)
    with api.Game(GAME) as first, api.Game("link.db") as second:
        first.do("points blue 10")
        second.do("points blue 100")
    assert points() == 113


def swap():
    GAME.rename("old.db")
    Path("backup.db").rename(GAME)


@posix_only
@pytest.mark.parametrize(
    ("disturb", "left"),
    [
        (GAME.unlink, {}),
        (lambda: GAME.rename("moved.db"), {"moved.db": 13}),
        (swap, {GAME: 1, "old.db": 13}),
        (Path(f"{GAME}-wal").unlink, {GAME: 13}),
        (Path(f"{GAME}-shm").unlink, {GAME: 13}),
    ],
    ids=["deleted", "moved", "swapped", "log deleted", "log's index deleted"],
)
def test_a_writer_whose_file_has_gone_refuses_and_its_earlier_moves_go_with_the_file(disturb, left):
    with api.Game(GAME) as game:
        game.do("points blue 10")
        disturb()
        for write in (lambda: game.do("points blue 100"), lambda: game.note(1, "Hello"), game.undo):
            with pytest.raises(Refused, match="was moved, deleted or replaced while it was open"):
                write()
    assert list(Path().glob("*-wal")) == []
    assert {name: points(name) for name in left} == left


@posix_only
def test_a_file_that_goes_during_a_write_gets_no_receipt(monkeypatch):
    insert = sqlite_table.Recorder.insert_events
    monkeypatch.setattr(sqlite_table.Recorder, "insert_events", lambda *a, **k: (GAME.unlink(), insert(*a, **k)))
    with api.Game(GAME) as game, pytest.raises(Refused, match="was moved, deleted or replaced"):
        game.do("points blue 10")


@posix_only
@pytest.mark.parametrize("orders", [1, 20])
def test_a_backup_that_is_copied_over_an_open_game_stops_its_writer(orders):
    shutil.copy(GAME, "backup.db")
    with api.Game(GAME) as game:
        hotwash("do", GAME, *["points", "red", "1"] * orders)
        game.status()
        subprocess.run(["cp", "backup.db", GAME], check=True)
        with pytest.raises(Refused, match="was moved, deleted or replaced"):
            game.do("points blue 100")
    assert GAME.read_bytes() == Path("backup.db").read_bytes()
    assert points() == 3


@posix_only
def test_a_file_swapped_in_is_not_read_with_the_log_of_the_one_still_open():
    with open_elsewhere():
        swap()
        with pytest.raises(Refused, match="is open elsewhere, and has since been replaced"):
            api.Game(GAME)


def test_another_writers_checkpoint_is_not_taken_for_a_replacement():
    with api.Game(GAME) as game:
        hotwash("do", GAME, "points", "blue", "10")
        game.do("points blue 100")
    assert points() == 113


def test_a_checkpoint_does_not_wait_for_a_reader_and_is_finished_later():
    with closing(sqlite3.connect(GAME, isolation_level=None)) as reader, open_log(GAME) as log:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM stored_events").fetchall()
        # A checkpoint that waited would now wait for ever.
        log.store._pragma(f"busy_timeout = {2**31 - 1}")
        log.fork(log.line(), 5, "other")
        size_and_time = open_games.stamp(GAME)
        log.store.checkpoint()
        assert open_games.stamp(GAME) == size_and_time
        reader.execute("COMMIT")
        log.store.checkpoint()
        with closing(sqlite3.connect(f"file:{GAME}?immutable=1", uri=True)) as file_alone:
            assert file_alone.execute("SELECT count(*) FROM stored_events").fetchone() == (len(log.rows()),)


def test_every_commit_is_synced_however_sqlite_was_built(monkeypatch):
    connect = sqlite3.connect

    def careless(*given, **settings):
        db = connect(*given, **settings)
        db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", careless)
    with closing(SQLiteStore(GAME)) as store:
        assert store._pragma("synchronous") == (2,)


def test_a_read_only_user_follows_the_game(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        watcher = api.Game(GAME)
    with watcher:
        hotwash("do", GAME, "points", "blue", "10")
        assert watcher.status()["vp"]["blue"] == 13
        with api.Game(GAME) as player:
            player.do("points blue 100")
            assert watcher.status()["vp"]["blue"] == 113


def test_a_game_does_not_grow_past_the_size_that_can_be_opened(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", GAME.stat().st_size + 8192)
    with api.Game(GAME) as game, pytest.raises(Refused, match="A game may have"):
        game.do("points blue 1 " * 100)
    assert points() == 3


def test_one_byte_over_a_limit_reads_as_more_than_the_limit():
    Path("notes.txt").write_bytes(b"x" * 2**20)
    assert len(files.read_text(Path("notes.txt"), 2**20)) == 2**20
    Path("notes.txt").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(Refused, match=r"has 1,048,577 bytes, and the limit for such a file is 1 MB \(1,048,576 bytes"):
        files.read_text(Path("notes.txt"), 2**20)
