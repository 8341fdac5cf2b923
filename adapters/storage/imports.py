"""Makes a game from an export or from VASSAL's logs, or joins them to a game."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hotwash.adapters.storage import files
from hotwash.adapters.storage.exports import read_export
from hotwash.adapters.storage.scenarios import is_module
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.domain import limits
from hotwash.domain.errors import Damaged, Refused
from hotwash.replays.exchange.importing import Imported, import_copy, import_whole
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.store import MemoryStore

VASSAL_SUFFIXES = (".vlog", ".vsav", ".sav")
_ZIP = b"PK\3\4"


def import_files(
    sources: Sequence[Path], path: Path, module: Path | None = None, side: str | None = None, force: bool = False
) -> Imported:
    """One export, or any number of VASSAL's logs and saves. Their module may be among them."""
    modules = [source for source in (*sources, module) if source and (source is module or is_module(source))]
    logs = [source for source in sources if source not in modules]
    if path.suffix.lower() in (*VASSAL_SUFFIXES, ".vmod") or (
        files.exists(path) and path.is_file() and is_vassals(path)
    ):
        raise Refused(f"{path} is one of VASSAL's files. Name the game last, as in: {path.name} GAME.hotwash")
    if len(sources) == 1 and not modules and not is_vassals(sources[0]):
        return import_file(sources[0], path, side, force)
    if len(set(modules)) > 1 or not logs:
        raise Refused("Give at least one log or save, and at most one module. `hotwash new` starts a game on a module.")
    from hotwash.adapters.vassal.importing import import_logs, read_files

    files.check_distinct(path, *logs, *modules)
    return import_logs(read_files(logs, modules[0] if modules else None), path, side, force)


def is_vassals(source: Path) -> bool:
    """Mail may have changed a log's name. An export is never a zip."""
    files.check_readable(source, limits.FILE_BYTES)
    return source.suffix.lower() in VASSAL_SUFFIXES or files.first_bytes(source, 4) == _ZIP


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
