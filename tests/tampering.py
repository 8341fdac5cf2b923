"""Altering a game file behind the store's back."""

import contextlib
import sqlite3


@contextlib.contextmanager
def unguarded(path):
    """A connection to a game file with its triggers dropped, as someone who means to alter it would have."""
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        for (trigger,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            db.execute(f"DROP TRIGGER {trigger}")
        yield db
