"""What becomes of VASSAL's logs when they are dropped on the home page."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.vassal.importing import Given, import_logs
from hotwash.adapters.vassal.reading.logs import Log, read_log
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.results import Result, result
from hotwash.domain import limits
from hotwash.domain.errors import Refused, quoted
from hotwash.projections.views import is_imported
from hotwash.replays.exchange.importing import Imported


def take_logs(folder: Folder, draft: Path, parts: Sequence[tuple[str, int]], into: str | None) -> Result:
    """`draft` holds the logs end to end, with these names and sizes. They hold passwords, so none is kept."""
    logs = list(_logs(files.read_bytes(draft, limits.FILE_BYTES, "a log of VASSAL's"), parts))
    title = next((log.module for log in logs if log.module), None)
    given = _with_module(folder, logs, title)
    if into is None and (games := _games(folder, title)):
        return result("Do these go on with a game that is here, or are they a new one?") | {"choices": [*games, ""]}
    if into is None and not given.module:
        return result(
            f"This folder has no module for {quoted(title) if title else 'these'}.",
            ["Drop the module (.vmod) with the logs. Without it the game has rolls, chat and turns, and no map."],
        ) | {"choices": [""]}
    path = folder.file(into) if into else folder.unused(title or Path(logs[0].name).stem)
    if into and given.module:
        with open_log(path) as game:
            given = given if game.line().opening.chart.windows else Given(logs, None, {})
    return _told(import_logs(given, path, folder.only), path, is_new=not into)


def _logs(data: bytes, parts: Sequence[tuple[str, int]]) -> Iterator[Log]:
    if sum(size for _, size in parts) != len(data) or any(size < 0 for _, size in parts):
        raise Refused("The files did not all arrive. Nothing was changed.")
    start = 0
    for name, size in parts:
        yield read_log(PureWindowsPath(name).name, data[start : start + size])
        start += size


def _with_module(folder: Folder, logs: list[Log], title: str | None) -> Given:
    """The latest of the folder's modules that has this name. The oldest logs name none, and take the only one."""
    paths = sorted(folder.modules(), key=lambda path: -path.stat().st_mtime)
    for path in paths:
        with suppress(Refused):
            module, pictures = read_module(path.name, files.read_bytes(path, limits.FILE_BYTES))
            if module.name == title or (title is None and len(paths) == 1):
                return Given(logs, module, pictures)
    return Given(logs, None, {})


def _games(folder: Folder, title: str | None) -> list[str]:
    def from_vassal(name: str) -> bool:
        with open_log(folder.file(name)) as game:
            return is_imported(game.line().events)

    listed = folder.listing.of(folder.games(), math.inf)
    alike = (game["file"] for game in listed if game["kind"] == "playing" and title in (None, game["title"]))
    return list(filter(from_vassal, alike))


def _told(found: Imported, path: Path, *, is_new: bool) -> Result:
    (main,) = found["lines"]
    if not found["changed"]:
        return result("The game already has all of that. Nothing was changed.") | {"game": path.name}
    verdict = f"The game is now in this folder, as {path.name}." if is_new else f"The logs are added to {path.name}."
    # Which pieces differ may be a secret, so that is shown only to whoever asks.
    pieces = [piece["text"] for gap in found["gaps"] for piece in gap["pieces"]]
    notable = [caution for caution in main["cautions"] if caution.strip() not in pieces]
    return result(verdict, main["checks"], notable) | {"folded": pieces, "game": path.name}
