"""One game in one SQLite file, on eventsourcing's recorder. Triggers make it append-only."""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path, PurePath
from weakref import WeakSet

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from hotwash.adapters import files
from hotwash.domain import limits
from hotwash.domain.bulk import bulk
from hotwash.domain.errors import Damaged, Refused
from hotwash.replays.gamelog import GameLog
from hotwash.replays.store import FORMAT, Conflict, Row

APPLICATION_ID = b"HWSH"
HASH_LENGTH = 64
LOCK_SECONDS = 15

_GUARDS = (
    "CREATE TRIGGER no_update BEFORE UPDATE ON stored_events BEGIN SELECT RAISE(ABORT, 'events are immutable'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON stored_events BEGIN SELECT RAISE(ABORT, 'events are immutable'); END",
    # Without this one, INSERT OR REPLACE and gaps in a stream would both get through.
    """CREATE TRIGGER next_version BEFORE INSERT ON stored_events
    WHEN NEW.originator_version IS NOT 1 + coalesce(
        (SELECT max(originator_version) FROM stored_events WHERE originator_id = NEW.originator_id), 0)
    BEGIN SELECT RAISE(ABORT, 'an event must follow the last of its stream'); END""",
)

# The casts leave whatever is in a column, however spoiled, to be judged by the hash check.
_NEWS = """SELECT rowid, ifnull(CAST(originator_id AS BLOB), x''), ifnull(CAST(originator_version AS INTEGER), 0),
    ifnull(CAST(topic AS BLOB), x''), ifnull(CAST(state AS BLOB), x'')
    FROM stored_events WHERE rowid > ? ORDER BY rowid"""

SQLITE_FAULTS = (sqlite3.Error, PersistenceError, UnicodeDecodeError)
"""The last is what SQLite raises when its own message quotes damaged text."""


def read_rows(cursor: sqlite3.Cursor, after: int, rows: list[Row]) -> int:
    """Add the rows after this one to a list, which keeps them if SQLite fails. Returns the last one's id."""
    cursor.row_factory, text = None, cache(lambda raw: raw.decode("latin-1"))
    with bulk():
        for rowid, stream, version, kind, state in cursor.execute(_NEWS, (after,)):
            after, digest, body = rowid, state[:HASH_LENGTH].decode("latin-1"), state[HASH_LENGTH:]
            rows.append(Row(text(stream), version, text(kind), digest, body))
    return after


def address(path: PurePath, mode: str) -> str:
    """SQLite takes no host name in an address, so a network share's goes in the path."""
    return f"file://{re.sub('^file:(//(?=/))?', '', path.as_uri())}?mode={mode}"


def reading_mode(path: Path) -> str:
    """A reader cannot make the side files of a write-ahead log, and with none there it needs none."""
    return "ro" if _wal(path).exists() else "ro&immutable=1"


class _Recorder(SQLiteApplicationRecorder):
    def construct_create_table_statements(self) -> list[str]:
        return [
            *super().construct_create_table_statements(),
            *_GUARDS,
            f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}",
            f"PRAGMA user_version = {FORMAT}",
        ]

    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **given: int) -> Sequence[int]:
        """Insert only straight after the row `after`, so that no label has moved since the writer last looked."""
        ids = super()._insert_events(c, stored_events) or ()
        if ids[0] != given["after"] + 1:
            raise Conflict
        return ids


class SQLiteStore:
    _open: "WeakSet[SQLiteStore]" = WeakSet()

    def __init__(self, path: Path, name: str | None = None, *, creating: bool = False) -> None:
        self.name, self.path = name or str(path), path
        if not creating:
            self._check_header()
        self.path = path.resolve()
        self.writable = creating or (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        mode = "rwc" if creating else "rw" if self.writable else reading_mode(self.path)
        self._datastore = SQLiteDatastore(
            address(self.path, mode), lock_timeout=LOCK_SECONDS, pool_size=1, originator_id_type="text"
        )
        # Ours are made in that mode. Saying so stops the pool from setting it on any other file.
        self._datastore.pool.is_journal_mode_wal = not creating
        self._recorder = _Recorder(self._datastore)
        self._last = 0
        self._unsaved = False
        self._open.add(self)
        with closing_on_error(self), self._explained():
            if creating:
                self._recorder.create_table()
            self._check_schema()

    def news(self) -> list[Row]:
        rows: list[Row] = []
        with self._explained(), self._datastore.transaction(commit=False) as cursor:
            self._last = read_rows(cursor.sqlite_cursor, self._last, rows)
        return rows

    def check_pages(self) -> None:
        """SQLite's own check, which finds damage outside the events, such as in their index."""
        with self._explained(), self._datastore.transaction(commit=False) as cursor:
            if (verdict := cursor.sqlite_cursor.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))

    def append(self, rows: Sequence[Row]) -> None:
        if not self.writable:
            raise Refused(f"{self.name} is read-only. Copy it to a folder that you can write in, and play there.")
        stored = [StoredEvent(row.stream, row.version, row.type, row.hash.encode() + row.body) for row in rows]
        with self._explained():
            try:
                self._recorder.insert_events(stored, after=self._last)
            except IntegrityError:
                raise Conflict from None
        self._last += len(rows)
        self._unsaved = True

    def checkpoint(self) -> None:
        # The events are already safe in the write-ahead log, so a checkpoint that fails can wait for the next.
        with suppress(*SQLITE_FAULTS):
            if self._unsaved:
                with self._datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
                    self._unsaved = bool(cursor.execute("PRAGMA wal_checkpoint(FULL)").fetchone()[0])

    def close(self) -> None:
        if self in self._open:
            self.checkpoint()
            self._datastore.close()
            self._open.discard(self)

    def _check_header(self) -> None:
        """Look before connecting, since even reading through SQLite can change a file that is not ours."""
        files.check_readable(self.path, limits.FILE_BYTES)
        # Closing any handle on a file drops the locks that SQLite holds on it in this process.
        if any(store.path == self.path.resolve() for store in self._open):
            return
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except OSError as error:
            raise files.cannot("read", self.path, error) from None
        if not header.startswith(files.SQLITE_MAGIC) or header[68:72] != APPLICATION_ID:
            hint = " If it is an export, `hotwash import` makes a game of it." if b"{" in header[:5] else ""
            raise Refused(f"{self.name} is not a Hotwash game.{hint}")

    def _check_schema(self) -> None:
        with self._datastore.transaction(commit=False) as cursor:
            run = cursor.sqlite_cursor.execute
            check_format(self.name, run("PRAGMA user_version").fetchone()[0])
            run("PRAGMA trusted_schema = OFF")
            if not run("SELECT 1 FROM sqlite_master WHERE name = 'stored_events' AND type = 'table'").fetchone():
                raise Damaged(f"{self.name} is damaged: its table of events is gone.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except SQLITE_FAULTS as error:
            cause = "its list of tables is spoiled" if isinstance(error, UnicodeError) else str(error)
            if "locked" in cause:
                raise Refused(f"{self.name} is in use by another program. Nothing was written: try again.") from None
            if any(sign in cause for sign in ("full", "I/O", "readonly", "unable to open")):
                raise Refused(
                    f"Cannot use {self.name}: {cause}. Nothing was lost. Check that the disk has room, and try again."
                ) from None
            raise Damaged(
                f"{self.name} is damaged: {cause}. `hotwash verify GAME --salvage NEW` saves what can be read."
            ) from None


def check_format(name: str, version: int) -> None:
    if version > FORMAT:
        raise Refused(f"{name} is in format {version}, and this Hotwash reads up to {FORMAT}. Upgrade Hotwash.")
    if version < 1:
        raise Damaged(f"{name} is damaged: it states no format version.")


@contextmanager
def closing_on_error(store: SQLiteStore) -> Iterator[SQLiteStore]:
    try:
        yield store
    except BaseException:
        store.close()
        raise


def open_log(path: Path) -> GameLog:
    with closing_on_error(SQLiteStore(path)) as store:
        return GameLog(store)


def create_file(path: Path, rows: Sequence[Row], force: bool = False) -> None:
    """Write a new game file, which appears whole or not at all."""
    with files.drafting(path, force) as draft:
        with closing(SQLiteStore(draft, str(path), creating=True)) as store:
            store.append(rows)
        if _wal(draft).exists():
            raise Refused(f"Cannot write {path}: the disk is full. Nothing was changed.")
        # An older game's write-ahead log would be read as this one's.
        for suffix in ("-wal", "-shm"):
            path.with_name(path.name + suffix).unlink(missing_ok=True)


def _wal(path: Path) -> Path:
    return path.with_name(path.name + "-wal")
