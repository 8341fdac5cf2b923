"""What becomes of a file that is dropped on the home page: a game, an export, a transcript, a scenario and so on."""

import math
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from hotwash.adapters.storage import files, pictures
from hotwash.adapters.storage.exports import read_export
from hotwash.adapters.storage.games import load_scenario, record_file
from hotwash.adapters.storage.imports import VASSAL_SUFFIXES, import_file, is_vassals
from hotwash.adapters.storage.scenarios import is_module
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.web.changes import resume
from hotwash.adapters.web.folder import GAME_SUFFIX, Folder
from hotwash.adapters.web.results import Result, imported, result
from hotwash.domain import limits
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.scenarios import loading
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play.transcripts import read_transcript

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")


class Upload:
    """`draft` is the file's bytes, hidden in the folder. `into` is the game chosen for it, or "" for a new one.

    Only VASSAL's logs come several at once, end to end, with their `sizes`.
    """

    def __init__(
        self, folder: Folder, draft: Path, names: Sequence[str], sizes: Sequence[int], into: str | None
    ) -> None:
        self._folder, self._draft, self._into = folder, draft, into
        self._name = PureWindowsPath(names[0])  # which takes either kind of slash
        self._parts = list(zip(names, sizes or [draft.stat().st_size], strict=False))

    def take(self) -> Result:
        kinds: dict[str, Callable[[], Result]] = {
            GAME_SUFFIX: self._game,
            ".jsonl": self._export,
            ".txt": self._transcript,
            ".toml": self._scenario,
            ".vmod": self._module,
        }
        kinds |= dict.fromkeys(_PICTURES, self._picture) | dict.fromkeys(VASSAL_SUFFIXES, self._logs)
        suffix = GAME_SUFFIX if self._is_game() else self._name.suffix.lower()
        if len(self._parts) > 1 or (suffix not in kinds and is_vassals(self._draft)):
            suffix = VASSAL_SUFFIXES[0]
        if suffix not in kinds:
            raise Refused(
                f"{quoted(self._name.name)} is not a game (.hotwash), an export (.jsonl), a transcript (.txt), "
                "a scenario (.toml), a scenario's picture (.png, .jpg), or one of VASSAL's files (.vmod, .vlog, .vsav)."
            )
        try:
            with self._folder.adding:
                return kinds[suffix]()
        except Refused as refusal:
            raise Refused(str(refusal).replace(str(self._draft), self._name.name)) from None

    def _is_game(self) -> bool:
        return files.application_id(self._draft) == files.GAME_ID

    def _game(self) -> Result:
        if not self._is_game():
            raise Refused(f"{self._draft} is not a Hotwash game.")
        path = self._keep(GAME_SUFFIX)
        (listed,) = (
            game for game in self._folder.listing.of(self._folder.games(), math.inf) if game["file"] == path.name
        )
        verdict = f"The game is now in this folder, as {path.name}."
        if listed["kind"] in ("damaged", "foreign"):
            return result(verdict, notable=[listed["standing"]], ok=False)
        return result(verdict) | {"game": path.name}

    def _scenario(self) -> Result:
        scenario, path = load_scenario(self._draft), self._keep(".toml")
        missing = [
            f"It needs the picture {name}, which is not in this folder. "
            + ("Drop that here too." if PureWindowsPath(name).name == name else "Copy its folder into this one.")
            for name in loading.pictures_of(scenario)
            if not files.exists(self._folder.path.joinpath(*PureWindowsPath(name).parts))
            and not any(map(is_module, PureWindowsPath(name).parts[:-1]))
        ]
        verdict = f"The scenario {scenario.title} is now in this folder, as {path.name}."
        return result(verdict, notable=missing) | {"scenario": path.name}

    def _picture(self) -> Result:
        """It keeps its name, by which its scenario knows it."""
        name, raw = self._name.name, files.read_bytes(self._draft, limits.PICTURE_BYTES, "a picture")
        pictures.clean(name, raw, limits.COUNTER_SIDE)
        if not self._folder.keep_as(name, raw):
            raise Refused(f"This folder has another picture called {name}. Rename one, and in its scenario too.")
        return result(f"The picture {name} is now in this folder.")

    def _module(self) -> Result:
        """It keeps its name, by which a homebrew file may know it."""
        from hotwash.adapters.vassal.reading.module import read_module

        name, raw = self._name.name, files.read_bytes(self._draft, limits.FILE_BYTES, "a module")
        module, _ = read_module(name, raw)
        if not self._folder.keep_as(name, raw):
            name = self._keep(".vmod").name
        verdict = f"The module {module.name} is now in this folder, as {name}."
        return result(verdict, ["Drop a game's logs here to review it."]) | {"scenario": name}

    def _logs(self) -> Result:
        from hotwash.adapters.web.vassal_uploads import take_logs

        return take_logs(self._folder, self._draft, self._parts, self._into)

    def _export(self) -> Result:
        if self._into is None:
            game = GameLog(MemoryStore(read_export(self._draft), str(self._draft))).journal.game
            if copies := self._games(game):
                return result("This folder already has that game. Where is the export to go?") | {
                    "choices": [*copies, ""]
                }
        path = self._destination()
        found = import_file(self._draft, path, self._folder.only)
        _resume(path)
        verdict = f"The export is joined to {path.name}." if self._into else f"The export is now the game {path.name}."
        with open_log(path) as log:
            return imported(found, verdict, log, self._folder.only) | {"game": path.name}

    def _transcript(self) -> Result:
        named = read_transcript(files.read_text(self._draft), str(self._draft)).scenario
        if named and not named.startswith("{") and (Path(named).suffix or Path(named).name != named):
            try:
                self._folder.file(named)
            except Refused:
                raise Refused(
                    f"{self._draft} needs the scenario {quoted(named)}, which is not in this folder."
                ) from None
        if self._folder.only and (self._into or not named):
            raise Refused("Only the umpire may play a transcript into a game that is under way.")
        if not named and not self._into:
            if not (games := self._games()):
                raise Refused(f"{self._draft} names no scenario, and there is no game for it to go on with. Start one.")
            return result("That transcript names no scenario. Which game does it go on with?") | {"choices": games}
        path = self._destination()
        record_file(path, self._draft, side=self._folder.only)
        _resume(path)
        return result(f"The transcript is played into {path.name}.") | {"game": path.name}

    def _games(self, copies_of: str | None = None) -> list[str]:
        listed = self._folder.listing.of(self._folder.games(), math.inf)
        return [g["file"] for g in listed if (g["game"] == copies_of if copies_of else g["kind"] == "playing")]

    def _destination(self) -> Path:
        return self._folder.file(self._into) if self._into else self._folder.unused(self._name.stem)

    def _keep(self, suffix: str) -> Path:
        path = self._folder.unused(self._name.stem, suffix)
        with files.drafting(path) as draft:
            shutil.move(self._draft, draft)
        return path


def _resume(path: Path) -> None:
    # The file has been taken even if its rules are not installed. Its page then says why nobody can play.
    with suppress(Refused), open_log(path) as log:
        resume(log, MAIN)
