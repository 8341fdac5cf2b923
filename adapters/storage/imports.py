"""Makes a game from an export, or joins the export to a game."""

from contextlib import suppress
from pathlib import Path

from hotwash.adapters.storage import files
from hotwash.adapters.storage.exports import read_export
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.domain.errors import Damaged, Refused
from hotwash.replays.exchange.importing import Imported, import_copy, import_whole
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.store import MemoryStore


def import_file(source: Path, path: Path, side: str | None = None, force: bool = False) -> Imported:
    """Make a game from an export, or join the export to the game. With `force`, it replaces the game."""
    files.check_distinct(path, source)
    theirs = GameLog(MemoryStore(read_export(source), str(source)))
    side = theirs.line().side(side)
    if force or not files.exists(path):
        found = import_whole(theirs, side, _main_line(path))
        create_file(path, theirs.rows(), force)
        return found
    with open_log(path) as ours:
        return import_copy(ours, theirs, side)


def _main_line(path: Path) -> Line | None:
    """The main line of the game that is about to be replaced. There may be none, or none that can be read."""
    with suppress(Refused, Damaged), open_log(path) as log:
        return log.line()
    return None
