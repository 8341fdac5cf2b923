"""A folder of games being served: which names mean its files, and which of its games are open."""

import os
import re
from itertools import count
from pathlib import Path
from threading import Lock
from time import monotonic

from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import SQLiteStore, closing_on_error
from hotwash.adapters.web.listing import Listing
from hotwash.adapters.web.session import Report, ReportWriter, Session
from hotwash.domain.errors import Damaged, Refused, quoted
from hotwash.domain.model import plain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN

GAME_SUFFIX = ".hotwash"
CLOSE_AFTER_SECONDS = 180
"""A browser lets a page in the background ask only once a minute."""

_STEM_BYTES = 120
_NOT_OURS = re.compile(r"\..*|.*-(wal|shm|journal)|.*[/\\].*", re.DOTALL)
"""Hidden files, which include drafts; SQLite's side files; and paths."""
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def open_session(
    path: Path, report: Report, write_report: ReportWriter, branch: str = MAIN, only: str | None = None
) -> Session:
    with closing_on_error(SQLiteStore(path)) as store:
        return Session(GameLog(store), report, branch, only, writable=store.writable, write_report=write_report)


class Folder:
    """Every name in a request becomes a path here, and only here. `only` is the one side whose view may be shown."""

    def __init__(self, path: Path, report: Report, write_report: ReportWriter, only: str | None = None) -> None:
        self.path, self.only = path.resolve(), None if only is None else plain(only)
        self.writable = os.access(self.path, os.W_OK)
        self.listing = Listing(self.only)
        self.adding = Lock()
        """Held from choosing an unused name until its file exists."""
        self._reports = report, write_report
        self._open: dict[str, tuple[int, Session]] = {}
        """Each open game, with the number by which the file system knew its file."""
        self._locks: dict[str, Lock] = {}

    def games(self) -> list[Path]:
        """The files that are games, or are named as games."""
        return [path for path in self._files() if path.suffix.lower() == GAME_SUFFIX or _is_game(path)]

    def scenarios(self) -> list[Path]:
        return [path for path in self._files() if path.suffix.lower() == ".toml"]

    def modules(self) -> list[Path]:
        return [path for path in self._files() if path.suffix.lower() == ".vmod"]

    def file(self, name: str) -> Path:
        """An ordinary file that is directly in the folder."""
        if not self._holds(name):
            raise Refused(f"This folder has no file {quoted(name)}. It may have been moved or renamed.")
        return self.path / name

    def unused(self, wanted: str, suffix: str = GAME_SUFFIX) -> Path:
        """A path for a new file, as near to the wanted name as is free and safe on any system."""
        if not self.writable:
            raise Refused("This folder is read-only, so nothing can be added to it.")
        words = re.findall(r"[^\W_]+", re.sub(r"(?<=\w)['\u2019]", "", wanted.removesuffix(suffix)))
        stem = "-".join(words).encode()[:_STEM_BYTES].decode(errors="ignore") or "game"
        if _WINDOWS_DEVICE.fullmatch(stem):
            stem += "-game"
        paths = (self.path / f"{stem}{f'-{k}' * (k > 1)}{suffix}" for k in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def keep_as(self, name: str, raw: bytes) -> bool:
        """Write a file under just this name. False if another file has the name, which is left as it is."""
        path = self.path / name
        if _NOT_OURS.fullmatch(name) or _UNSAFE.search(name) or _WINDOWS_DEVICE.fullmatch(name.partition(".")[0]):
            raise Refused(f"{quoted(name)} cannot be the name of a file here. Rename it.")
        if os.path.lexists(path):
            return self._holds(name) and path.stat().st_size == len(raw) and files.first_bytes(path) == raw
        with files.drafting(path) as draft:
            draft.write_bytes(raw)
        return True

    def session(self, name: str) -> Session:
        """A game, opened if need be, and opened again if another file has taken its name."""
        path = self.file(name)
        with self._lock_for(name):
            number = path.stat().st_ino
            if name in self._open and self._open[name][0] != number:
                self._open.pop(name)[1].close()
            if name not in self._open:
                try:
                    self._open[name] = number, open_session(path, *self._reports, only=self.only)
                except Damaged:
                    raise Damaged(f"{name} is damaged. The list of games offers to salvage it.") from None
            session = self._open[name][1]
            session.used = monotonic()
            return session

    def when_idle(self) -> None:
        """Save each open game into its one file, and close those that no page has asked for lately."""
        for name in list(self._open):
            with self._lock_for(name):
                if name not in self._open:
                    continue
                session = self._open[name][1]
                session.when_idle()
                if session.is_busy:
                    session.used = monotonic()
                elif monotonic() - session.used > CLOSE_AFTER_SECONDS:
                    self._open.pop(name)[1].close()

    def stop(self) -> None:
        for name in list(self._locks):
            with self._lock_for(name):
                if name in self._open:
                    self._open.pop(name)[1].close()

    def _lock_for(self, name: str) -> Lock:
        """Each game has its own, so that opening, saving or closing one holds up no other."""
        return self._locks.setdefault(name, Lock())

    def _files(self) -> list[Path]:
        try:
            return sorted(path for path in self.path.iterdir() if self._holds(path.name))
        except OSError as error:
            raise files.cannot("read", self.path, error) from None

    def _holds(self, name: str) -> bool:
        """A link is never followed, since it may lead out of the folder."""
        path = self.path / name
        if _NOT_OURS.fullmatch(name) or path.name != name or not files.exists(path):
            return False
        return path.is_file() and not path.is_symlink()


def _is_game(path: Path) -> bool:
    try:
        return files.application_id(path) == files.GAME_ID
    except Refused:
        return False
