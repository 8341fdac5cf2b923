"""Makes a game from an export, or joins the export to a game."""

from pathlib import Path

from hotwash.adapters.storage import files
from hotwash.adapters.storage.exports import read_export
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.replays.exchange.importing import Imported, import_copy, imported_line
from hotwash.replays.exchange.merging import Joined
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import MemoryStore


def import_file(source: Path, path: Path, side: str | None = None, force: bool = False) -> Imported:
    """Make a game from an export, or join the export to the game. With `force`, it replaces the game."""
    files.check_distinct(path, source)
    theirs = GameLog(MemoryStore(read_export(source), str(source)))
    side = theirs.line().side(side)
    if force or not files.exists(path):
        create_file(path, theirs.rows(), force)
        lines = [imported_line(Joined(name, "new", 0, name), []) for name in theirs.journal.names]
        return {"changed": True, "lines": lines, "notes": len(theirs.journal.notes)}
    with open_log(path) as ours:
        return import_copy(ours, theirs, side)
