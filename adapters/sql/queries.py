"""Runs a user's query on the tables, read-only, and lists the example queries."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.resources import files as resources
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from sqlite_utils import Database
from sqlite_utils.utils import dedupe_keys

from hotwash.adapters.sql import tables
from hotwash.adapters.sql.rows import TABLES
from hotwash.adapters.storage import files
from hotwash.domain.errors import Refused, listing, unknown
from hotwash.domain.model import WORD, plain
from hotwash.replays.log.journal import MAIN

SECONDS = 30
MOST_ROWS = 1_000_000
MOST_BYTES = 256 * 2**20
LONGEST_VALUE = 8 * 2**20

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_HARMLESS_PRAGMAS = {"data_version", "foreign_key_list", "table_info"}
_ONLY_READS = "A query can only read. Begin it with SELECT or WITH."


class Example(NamedTuple):
    """An example query, and the question that it answers."""

    question: str
    sql: str


class Answer(NamedTuple):
    """The result of a query."""

    columns: list[str]
    rows: list[Sequence[Any]]

    def data(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def examples() -> dict[str, Example]:
    text = resources(__package__).joinpath("examples.sql").read_text("utf-8")
    found = re.findall(r"^-- ([a-z-]+): (.*)\n([^;]*);", text, re.MULTILINE)
    return {name: Example(question, sql) for name, question, sql in found}


def query(
    sql: str,
    games: Iterable[Path],
    *,
    branch: str = MAIN,
    side: str | None = None,
    progress: tables.Progress | None = None,
) -> Answer:
    """Run a query, or an example by name, over game files or over one database that `tables` wrote."""
    if re.fullmatch(WORD, plain(sql)):
        if plain(sql) not in examples():
            raise unknown("example query", sql, examples())
        sql = examples()[plain(sql)].sql
    found = tables.game_files(games)
    if any(map(_holds_tables, found)):
        if found[1:] or side or branch != MAIN:
            raise Refused("Give one file of tables alone. --as and --branch are for `hotwash tables`, which makes it.")
        with _explained(), closing(_read_only(found[0])) as db:
            return _run(db, sql)
    with closing(tables.empty()) as blank, _explained():
        # A mistake is reported before any game has been read.
        _guard(blank)
        blank.execute(sql if sql.lstrip().lower().startswith("explain") else f"EXPLAIN {sql}")
    with closing(tables.empty()) as db:
        tables.fill(db, found, branch, side, set(re.findall(r"\w+", sql.lower())), progress)
        with _explained():
            return _run(db, sql)


def _holds_tables(path: Path) -> bool:
    return files.application_id(path) == tables.APPLICATION_ID


def _read_only(path: Path) -> Database:
    return Database(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True), execute_plugins=False)


def _run(db: Database, sql: str) -> Answer:
    _guard(db)
    cursor, rows, size = db.execute(sql), list[Sequence[Any]](), 0
    if cursor.description is None:
        raise Refused(_ONLY_READS)
    for row in cursor:
        rows.append([value.hex() if isinstance(value, bytes) else _finite(value) for value in row])
        size += sum(len(value) if isinstance(value, str) else 8 for value in rows[-1])
        if len(rows) > MOST_ROWS or size > MOST_BYTES:
            raise Refused(f"The answer passes {MOST_ROWS:,} rows or {MOST_BYTES >> 20} MB. Add a LIMIT or a WHERE.")
    return Answer(list(dedupe_keys(column[0] for column in cursor.description)), rows)


def _finite(value: object) -> object:
    """JSON has no infinity."""
    return str(value) if value in (float("inf"), float("-inf")) else value


def _guard(db: Database) -> None:
    """From here on the connection only reads, and not for long."""
    deadline = monotonic() + SECONDS

    def allow(action: int, first: str | None, second: str | None, *_: object) -> int:
        # Opening a full-text index or json_each declares it in the schema, and writes nothing.
        opening = (action, first) == (sqlite3.SQLITE_UPDATE, "sqlite_master")
        harmless = action == sqlite3.SQLITE_PRAGMA and (first or "").lower() in _HARMLESS_PRAGMAS
        reading = action in _READING and not (action == sqlite3.SQLITE_FUNCTION and second == "fts3_tokenizer")
        return sqlite3.SQLITE_OK if reading or opening or harmless else sqlite3.SQLITE_DENY

    db.executescript("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF")
    db.conn.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    db.conn.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
    db.conn.set_authorizer(allow)
    db.conn.set_progress_handler(lambda: monotonic() > deadline, 10_000)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError) as error:
        cause = str(error).rstrip(".")
        if any(sign in cause for sign in ("authoriz", "readonly", "may not be modified")):
            raise Refused(_ONLY_READS) from None
        if cause == "interrupted":
            raise Refused(f"The query was stopped. One may run for {SECONDS} seconds: narrow it.") from None
        hint = f" The tables are: {listing(TABLES)}." if "no such table" in cause else ""
        hint = hint or (" `hotwash sql --schema` lists the columns." if "no such column" in cause else "")
        raise Refused(f"The query cannot be run: {cause}.{hint}") from None
