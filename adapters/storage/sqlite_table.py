"""The one table of a game file: its triggers, its connections, its faults, and reading and inserting its rows."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePath

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from hotwash.adapters.storage.files import GAME_ID
from hotwash.adapters.storage.open_games import wal_of
from hotwash.domain import limits
from hotwash.domain.engine.fast_events import gc_paused
from hotwash.domain.errors import Damaged, Refused
from hotwash.replays.log.store import Conflict, Row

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
_ROWS_AFTER = """SELECT rowid, ifnull(CAST(originator_id AS BLOB), x''), ifnull(CAST(originator_version AS INTEGER), 0),
    ifnull(CAST(topic AS BLOB), x''), ifnull(CAST(state AS BLOB), x'')
    FROM stored_events WHERE rowid > ? ORDER BY rowid"""

SQLITE_FAULTS = (sqlite3.Error, PersistenceError, UnicodeDecodeError)
"""The last is what SQLite raises when its own message quotes damaged text."""


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn SQLite's faults into messages about the game of this name."""
    try:
        yield
    except SQLITE_FAULTS as error:
        cause = "its list of tables is spoiled" if isinstance(error, UnicodeError) else str(error)
        if "locked" in cause:
            raise Refused(f"{name} is in use by another program. Nothing was written: try again.") from None
        if any(sign in cause for sign in ("full", "I/O", "readonly", "unable to open")):
            limit = f" A game may have {limits.FILE_BYTES // 2**20} MB." if "full" in cause else ""
            raise Refused(
                f"Cannot use {name}: {cause}. Nothing was lost. Check that the disk has room, and try again.{limit}"
            ) from None
        raise Damaged(
            f"{name} is damaged: {cause}. `hotwash verify GAME --salvage NEW` saves what can be read."
        ) from None


def has_table(cursor: sqlite3.Cursor) -> bool:
    return bool(
        cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'stored_events' AND type = 'table'").fetchall()
    )


def read_rows(cursor: sqlite3.Cursor, after: int, rows: list[Row]) -> int:
    """Add the rows after this one to a list, which keeps them if SQLite fails. Returns the last one's id."""
    text = cache(lambda raw: raw.decode("latin-1"))
    with gc_paused():
        for rowid, stream, version, kind, state in cursor.execute(_ROWS_AFTER, (after,)):
            after, digest, body = rowid, state[:HASH_LENGTH].decode("latin-1"), state[HASH_LENGTH:]
            rows.append(Row(text(stream), version, text(kind), digest, body))
    return after


def stated_format(cursor: sqlite3.Cursor) -> int:
    return int(cursor.execute("PRAGMA user_version").fetchone()[0])


def address(path: PurePath, mode: str) -> str:
    """SQLite takes no host name in an address, so a network share's goes in the path."""
    return f"file://{re.sub('^file:(//(?=/))?', '', path.as_uri())}?mode={mode}"


def reading_mode(path: Path) -> str:
    """A reader cannot make the side files of a write-ahead log, and with none there it needs none."""
    return "ro" if wal_of(path).exists() else "ro&immutable=1"


def datastore(path: Path, mode: str) -> SQLiteDatastore:
    made = SQLiteDatastore(address(path, mode), originator_id_type="text")
    made.pool = Pool(db_name=address(path, mode), pool_size=1)
    return made


class Pool(SQLiteConnectionPool):
    """eventsourcing's connection pool, with our own settings for each connection."""

    def _create_connection(self) -> SQLiteConnection:
        """The library's own would turn any file to WAL mode, and keeps only one statement compiled."""
        connection = sqlite3.connect(
            self.db_name, timeout=LOCK_SECONDS, uri=True, isolation_level=None, check_same_thread=False
        )
        try:
            connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA synchronous = FULL")
            # A game must not grow past the size at which it would be refused on opening.
            (page_size,) = connection.execute("PRAGMA page_size").fetchone()
            connection.execute(f"PRAGMA max_page_count = {limits.FILE_BYTES // page_size}").fetchall()
        except BaseException:
            connection.close()
            raise
        return SQLiteConnection(connection, max_age=None)


class Recorder(SQLiteApplicationRecorder):
    """eventsourcing's recorder, with the triggers that keep rows immutable."""

    def construct_create_table_statements(self) -> list[str]:
        return [
            *super().construct_create_table_statements(),
            *_GUARDS,
            f"PRAGMA application_id = {int.from_bytes(GAME_ID)}",
            "PRAGMA user_version = 1",
        ]

    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **given: int) -> Sequence[int]:
        """Insert only straight after the row `after`, so that no label has moved since the writer last looked."""
        ids = super()._insert_events(c, stored_events) or ()
        if ids[0] != given["after"] + 1:
            raise Conflict
        if given["format_version"] > 1 and given["format_version"] > stated_format(c.sqlite_cursor):
            c.execute(f"PRAGMA user_version = {given['format_version']}")
        return ids
