"""One game in one SQLite file, on eventsourcing's recorder."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from weakref import WeakSet

from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteDatastore,
)

from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_table import (
    APPLICATION_ID,
    SQLITE_FAULTS,
    Pool,
    Recorder,
    address,
    read_rows,
    reading_mode,
    stated_format,
    wal_of,
)
from hotwash.domain import limits
from hotwash.domain.errors import Damaged, Refused
from hotwash.replays.log import chain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import NEWEST_FORMAT, Conflict, Row


class SQLiteStore:
    """The `Store` of a game file."""

    _open: "WeakSet[SQLiteStore]" = WeakSet()

    def __init__(self, path: Path, name: str | None = None, *, creating: bool = False) -> None:
        self.name, self.path = name or str(path), path
        if not creating:
            self._check_header()
        self.path = path.resolve()
        self.writable = creating or (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        mode = "rwc" if creating else "rw" if self.writable else reading_mode(self.path)
        self._datastore = SQLiteDatastore(address(self.path, mode), originator_id_type="text")
        self._datastore.pool = Pool(db_name=address(self.path, mode), pool_size=1)
        self._recorder = Recorder(self._datastore)
        self._last = 0
        self._unsaved = False
        self._open.add(self)
        with closing_on_error(self), self._explained():
            if creating:
                self._pragma("journal_mode = WAL")
                self._recorder.create_table()
            self._check_schema()

    def read_new(self) -> list[Row]:
        rows: list[Row] = []
        with self._explained(), self._datastore.transaction(commit=False) as cursor:
            # A later release may have written to the game since it was opened.
            check_format(self.name, stated_format(cursor.sqlite_cursor))
            self._last = read_rows(cursor.sqlite_cursor, self._last, rows)
        return rows

    def check_pages(self) -> None:
        """SQLite's own check, which finds damage outside the events, such as in their index."""
        with self._explained():
            if (verdict := self._pragma("integrity_check(1)")) != "ok":
                raise sqlite3.DatabaseError(" ".join(str(verdict).split()))

    def append(self, rows: Sequence[Row], format_version: int) -> None:
        if not self.writable:
            raise Refused(f"{self.name} is read-only. Copy it to a folder that you can write in, and play there.")
        stored = [StoredEvent(row.stream, row.version, row.type, row.hash.encode() + row.body) for row in rows]
        with self._explained():
            try:
                self._recorder.insert_events(stored, after=self._last, format_version=format_version)
            except IntegrityError:
                raise Conflict from None
        self._last += len(rows)
        self._unsaved = True

    def checkpoint(self) -> None:
        # The events are already safe in the write-ahead log, so a checkpoint that fails can wait for the next.
        with suppress(*SQLITE_FAULTS):
            if self._unsaved:
                self._unsaved = bool(self._pragma("wal_checkpoint(FULL)"))

    def close(self) -> None:
        if self in self._open:
            self.checkpoint()
            self._datastore.close()
            self._open.discard(self)

    def _pragma(self, words: str) -> object:
        """Run one outside any transaction, and return the first thing that it says."""
        with self._datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
            return cursor.execute(f"PRAGMA {words}").fetchone()[0]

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
            check_format(self.name, stated_format(cursor.sqlite_cursor))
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
    if version > NEWEST_FORMAT:
        raise Refused(f"{name} is in format {version}, and this Hotwash reads up to {NEWEST_FORMAT}. Upgrade Hotwash.")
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
            store.append(rows, chain.format_version(map(chain.parse, rows)))
        if wal_of(draft).exists():
            raise Refused(f"Cannot write {path}: the disk is full. Nothing was changed.")
        # An older game's write-ahead log would be read as this one's.
        for suffix in ("-wal", "-shm"):
            path.with_name(path.name + suffix).unlink(missing_ok=True)
