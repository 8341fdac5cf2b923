"""Stored games for tests: in memory, in files, and tampered with."""

import contextlib
import sqlite3

from hotwash.adapters.sqlite_store import create_file
from hotwash.domain import openings
from hotwash.replays import playing
from hotwash.replays.gamelog import GameLog, first_rows
from hotwash.replays.store import MemoryStore


def log_of(events):
    """A game in memory whose main line is these events, freshly hashed. It makes a forgery as readily."""
    return GameLog(MemoryStore(first_rows(events)))


def file_of(path, events):
    create_file(path, first_rows(events))
    return path


def new_log(scenario="freeform", seed=1, **settings):
    """A new game in memory, at its first question. Settings: dice, readings, options."""
    return log_of(playing.begin(openings.opening(openings.built_in(scenario), **settings), seed))


@contextlib.contextmanager
def unguarded(path):
    """A connection to a game file with its triggers dropped, as someone who means to alter it would have."""
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        for (trigger,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            db.execute(f"DROP TRIGGER {trigger}")
        yield db
