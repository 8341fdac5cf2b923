"""One game in one SQLite file, on eventsourcing's recorder. Nothing else opens a game file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from eventsourcing.persistence import IntegrityError, StoredEvent

from hotwash.adapters.storage import files, open_games
from hotwash.adapters.storage.open_games import OpenGame, shm_of, stamp, wal_of
from hotwash.adapters.storage.sqlite_table import (
    LOCK_SECONDS,
    SQLITE_FAULTS,
    Recorder,
    address,
    datastore,
    explained,
    has_table,
    read_rows,
    reading_mode,
    stated_format,
)
from hotwash.domain import limits
from hotwash.domain.errors import Damaged, Refused
from hotwash.replays.log import chain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import FORMAT, Conflict, Row


class SQLiteStore:
    """The `Store` of a game file."""

    def __init__(self, path: Path, name: str | None = None, *, creating: bool = False) -> None:
        self.name = name or str(path)
        self._rows: list[Row] = []
        """All that it has read or written."""
        self._last = 0
        self._unsaved = self._closed = False
        with open_games.LOCK:
            if not creating:
                _check_header(path, self.name)
            self.path = path.resolve()
            self.writable = creating or (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
            open_games.check_one_log(self.path, self.name)
            self._connect("rwc" if creating else "rw" if self.writable else reading_mode(self.path))

    def read_new(self) -> list[Row]:
        if self.writable and not self._file.is_in_place(self.path):
            raise self._displaced()
        try:
            rows, self._last = self._read(self._last) if self.writable else self._read_without_locks()
        except Damaged:
            # A file that was copied over this one looks damaged from here, and may well be sound.
            if stamp(self.path) != self._stamp:
                raise self._displaced() from None
            raise
        self._rows += rows
        return rows

    def check_pages(self) -> None:
        """SQLite's own check, which finds damage outside the events, such as in their index."""
        with explained(self.name):
            if (verdict := self._pragma("integrity_check(1)")[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(str(verdict).split()))

    def append(self, rows: Sequence[Row], format_version: int) -> None:
        if not self.writable:
            raise Refused(f"{self.name} is read-only. Copy it to a folder that you can write in, and play there.")
        if not self._file.is_in_place() or self._was_overwritten():
            raise self._displaced()
        stored = [StoredEvent(row.stream, row.version, row.type, row.hash.encode() + row.body) for row in rows]
        with explained(self.name):
            try:
                self._recorder.insert_events(stored, after=self._last, format_version=format_version)
            except IntegrityError:
                raise Conflict from None
        self._unsaved = True
        # The file may have gone while this write waited for its turn.
        if not self._file.is_in_place():
            raise self._displaced()
        self._last += len(rows)
        self._rows += rows

    def checkpoint(self) -> None:
        # The events are already safe in the write-ahead log, so what a fault or a reader holds up can wait.
        with suppress(*SQLITE_FAULTS):
            if self._unsaved and not self._was_overwritten():
                # The log is emptied, since one left by a killed program would be applied to any file put in its place.
                self._pragma("busy_timeout = 0")
                try:
                    self._unsaved = bool(self._pragma("wal_checkpoint(TRUNCATE)")[0])
                finally:
                    self._pragma(f"busy_timeout = {LOCK_SECONDS * 1000}")
                self._stamp = stamp(self.path)

    def close(self) -> None:
        with open_games.LOCK:
            if self._closed:
                return
            self._closed = True
            moved = self.writable and not self._file.is_in_place(self.path)
            self._unsaved |= moved
            self.checkpoint()
            # SQLite leaves a moved file's log behind, where it would be read as the log of the next file of that name.
            for side in (wal_of(self.path), shm_of(self.path)):
                if moved and not self._unsaved and self._file.is_in_place(side):
                    with suppress(OSError):
                        side.unlink()
            self._datastore.close()
            self._file.release()

    def _connect(self, mode: str) -> None:
        self._stamp = stamp(self.path)
        self._datastore = datastore(self.path, mode)
        self._recorder = Recorder(self._datastore)
        try:
            with explained(self.name):
                if mode == "rwc":
                    self._pragma("journal_mode = WAL")
                    self._recorder.create_table()
                with self._datastore.transaction(commit=False) as cursor:
                    check_format(self.name, stated_format(cursor.sqlite_cursor))
                    if not has_table(cursor.sqlite_cursor):
                        raise Damaged(f"{self.name} is damaged: its table of events is gone.")
        except BaseException:
            self._datastore.close()
            raise
        self._file = OpenGame(self.path, self.writable)

    def _read(self, after: int) -> tuple[list[Row], int]:
        rows: list[Row] = []
        with explained(self.name), self._datastore.transaction(commit=False) as cursor:
            # A later release may have written to the game since it was opened.
            check_format(self.name, stated_format(cursor.sqlite_cursor))
            return rows, read_rows(cursor.sqlite_cursor, after, rows)

    def _read_without_locks(self) -> tuple[list[Row], int]:
        """SQLite may not tell a read-only user of writes. So connect afresh, and read again if one came meanwhile."""
        with open_games.LOCK:
            while self._file.is_in_place(self.path):
                before = stamp(self.path), reading_mode(self.path)
                self._datastore.close()
                try:
                    self._connect(before[1])
                    found = self._read(self._last)
                except Refused:
                    if before == (stamp(self.path), reading_mode(self.path)):
                        raise
                else:
                    if before[0] == stamp(self.path):
                        return found
        raise self._displaced()

    def _was_overwritten(self) -> bool:
        """Whether another file was copied over this one. A checkpoint also writes to it, but changes no row."""
        if (now := stamp(self.path)) == self._stamp:
            return False
        try:
            with explained(self.name):
                self._pragma("shrink_memory")
            if self._read(0)[0][: len(self._rows)] != self._rows:
                return True
        except Damaged:
            return True
        self._stamp = now
        return False

    def _displaced(self) -> Refused:
        return Refused(
            f"{self.name} was moved, deleted or replaced while it was open, so play cannot go on in it. "
            "Open the game again, and check its last move."
        )

    def _pragma(self, words: str) -> Sequence[object]:
        """Run one outside any transaction, and return the first row of what it says."""
        with self._datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
            return tuple(cursor.execute(f"PRAGMA {words}").fetchone() or ())


def _check_header(path: Path, name: str) -> None:
    """Look before connecting, since even reading through SQLite can change a file that is not ours."""
    files.check_readable(path, limits.FILE_BYTES)
    if files.application_id(path) != files.GAME_ID:
        is_json = b"{" in (files.first_bytes(path, 5) or b"")
        hint = " If it is an export, `hotwash import` makes a game of it." if is_json else ""
        raise Refused(f"{name} is not a Hotwash game.{hint}")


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


def read_damaged(path: Path) -> list[Row]:
    """Every row that SQLite can reach in a game that will not open."""
    rows: list[Row] = []
    uri = address(path.resolve(), reading_mode(path.resolve()))
    with open_games.LOCK, suppress(*SQLITE_FAULTS), closing(sqlite3.connect(uri, uri=True)) as db:
        # This makes SQLite overlook a file that is cut short, and the parts of its schema that do not parse.
        db.execute("PRAGMA writable_schema = ON")
        if has_table(db.cursor()):
            read_rows(db.cursor(), 0, rows)
    return rows


def create_file(path: Path, rows: Sequence[Row], force: bool = False) -> None:
    """Write a new game file, which appears whole or not at all."""
    with files.drafting(path, force) as draft:
        with closing(SQLiteStore(draft, str(path), creating=True)) as store:
            store.append(rows, chain.format_version(map(chain.parse, rows)))
        if wal_of(draft).exists():
            raise Refused(f"Cannot write {path}: the disk is full. Nothing was changed.")
