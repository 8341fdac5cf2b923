"""Building the tables from game files, in memory or as a database that any SQL tool can open."""

import glob
import os
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from importlib.resources import files as resources
from itertools import count
from pathlib import Path

from sqlite_utils import Database

from hotwash.adapters.sql.rows import TABLES, Source
from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.domain import limits
from hotwash.domain.engine.fast_events import gc_paused
from hotwash.domain.errors import Damaged, Impossible, Refused
from hotwash.replays.log.journal import MAIN

APPLICATION_ID = b"HWTB"

SEARCHABLE = {"events": ["story"], "notes": ["text"], "rules": ["title", "text"]}
"""Each has a full-text index beside it, such as `events_fts`."""

Progress = Callable[[int, int], None]


def schema() -> str:
    return resources(__package__).joinpath("schema.sql").read_text("utf-8")


def game_files(given: Iterable[Path]) -> list[Path]:
    """Folders and wildcards opened out, as a Windows prompt does not do. A file that is named twice counts once."""
    found: dict[Path, Path] = {}
    for path in given:
        if glob.escape(str(path)) != str(path) and not glob.glob(glob.escape(str(path))):  # noqa: PTH207
            matches = sorted(map(Path, glob.glob(str(path))))  # noqa: PTH207
        else:
            matches = sorted(path.glob("*.hotwash")) if os.path.isdir(path) else [path]  # noqa: PTH112
        if not matches:
            raise Refused(f"There is no game in {path}.")
        for match in matches:
            files.check_readable(match, limits.FILE_BYTES)
            found.setdefault(match.resolve(), match)
    if not found:
        raise Refused("Name at least one game file, or a folder of them.")
    return list(found.values())


def empty(path: Path | None = None) -> Database:
    db = Database(path, memory=path is None, execute_plugins=False)
    db.executescript(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)};\n{schema()}")
    for table, columns in SEARCHABLE.items():
        db.table(table).enable_fts(columns, tokenize="porter")
    return db


def fill(
    db: Database,
    games: Sequence[Path],
    branch: str,
    side: str | None,
    wanted: Collection[str],
    progress: Progress | None = None,
) -> None:
    """Only the `wanted` tables and indexes are filled, and only one game is held in memory at a time."""
    indexed = [table for table in SEARCHABLE if any(name.startswith(f"{table}_fts") for name in wanted)]
    tables, names = [table for table in TABLES if table in wanted or table in indexed], set[str]()
    for done, path in enumerate(games, 1):
        name = next(n for k in count(1) if (n := path.stem + (f"-{k}" if k > 1 else "")) not in names)
        names.add(name)
        with open_log(path) as log, db.atomic(), gc_paused():
            try:
                line = log.line(branch)
                source = Source(log, line, line.side(side))
                for table in tables:
                    _insert(db, table, name, source)
            except Refused as refusal:
                raise type(refusal)(f"{path}: {refusal}") from None
            except (Impossible, OverflowError, UnicodeError, sqlite3.IntegrityError) as cause:
                raise Damaged(f"{path} cannot be put in tables: {cause}. `hotwash audit` says more.") from None
        if progress:
            progress(done, len(games))
    for table in indexed:
        db.table(table).populate_fts(SEARCHABLE[table])


def write_tables(
    games: Iterable[Path],
    path: Path,
    *,
    branch: str = MAIN,
    side: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> dict[str, int]:
    """Write every table to a new database, and return the number of rows in each."""
    found = game_files(games)
    files.check_distinct(path, *found)
    if path.suffix.lower() == ".hotwash":
        raise Refused(f"{path} is named like a game. Give the tables a name such as club.db.")
    with files.drafting(path, force) as draft:
        try:
            with closing(empty(draft)) as db:
                db.execute("PRAGMA synchronous = OFF")
                fill(db, found, branch, side, [*TABLES, *(f"{table}_fts" for table in SEARCHABLE)], progress)
                return {table: db.table(table).count for table in TABLES}
        except sqlite3.OperationalError as error:
            raise files.cannot("write", path, error) from None


def _insert(db: Database, table: str, game: str, source: Source) -> None:
    _, *columns = db.table(table).columns_dict
    rows = ((game, *map(row.get, columns)) for row in TABLES[table](source))
    db.conn.executemany(f"INSERT INTO {table} VALUES (?{', ?' * len(columns)})", rows)
