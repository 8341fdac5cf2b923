"""Which game files are open, in this process or another, and whether each is still the file that its name means.

SQLite leaves two things to its caller. Under POSIX, closing any descriptor on a file drops all of the process's locks
on it. And a write-ahead log is found by the file's name, so it parts from a file that is moved, linked or replaced.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import TypeAlias
from weakref import WeakSet

from hotwash.domain.errors import Refused

LOCK = RLock()
"""Held while a game opens or closes, and for the life of any other descriptor on a user's file."""

SETTLE_SECONDS = 3.0
"""How long another program may take to open or close a game, during which its locks and side files disagree."""

# SQLite's file format names the bytes that every connection keeps locked, in the database and in its `-shm` file.
_DATABASE_BYTE, _SHM_BYTE = 2**30 + 2, 128

Identity: TypeAlias = tuple[int, int] | str | None
Stamp: TypeAlias = tuple[int, int] | None

_open: "WeakSet[OpenGame]" = WeakSet()


class OpenGame:
    """The files that a connection has just opened, known by identity and not by name. Make it under `LOCK`."""

    def __init__(self, path: Path, writable: bool) -> None:
        self.path, self.writable, self._wal = path, writable, wal_of(path)
        self.files = {file: _identity(file) for file in (path, self._wal, shm_of(path))}
        _open.add(self)

    def is_in_place(self, *files: Path) -> bool:
        """Whether these names, or with none given all three, still mean the files that were opened."""
        for file in files or self.files:
            now = _identity(file)
            emptied = file == self._wal and isinstance(now, str)
            if emptied or (now and isinstance(self.files[file], str)):
                self.files[file] = now
            if now != self.files[file]:
                return False
        return True

    def release(self) -> None:
        _open.discard(self)


def wal_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def shm_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


def stamp(path: Path) -> Stamp:
    """A value that changes whenever the file is written to."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def is_open_here(path: Path) -> bool:
    """Whether this process has the file open, by any name, as a game or as a game's side file."""
    return bool(_holders(path))


def is_open(path: Path) -> bool:
    """Whether any program has this game open."""
    with LOCK:
        return is_open_here(path) or _is_held(path, _DATABASE_BYTE) or _is_held(shm_of(path.resolve()), _SHM_BYTE)


def check_one_log(path: Path, name: str) -> None:
    """Refuse to give a game a second write-ahead log, or to read another file's log as its own."""
    deadline = time.monotonic() + SETTLE_SECONDS
    while cause := _mismatch(path):
        if time.monotonic() > deadline:
            raise Refused(f"{name} {cause}. Close it there, and try again. Nothing was changed.")
        time.sleep(0.01)


def _mismatch(path: Path) -> str | None:
    if not wal_of(path).exists() and _is_held(path, _DATABASE_BYTE):
        return "is open elsewhere under another name, or its -wal file was deleted while it was open"
    if _is_held(shm_of(path), _SHM_BYTE) and not _is_held(path, _DATABASE_BYTE):
        return "is open elsewhere, and has since been replaced, or copied by the program that has it open"
    return None


def _identity(path: Path) -> Identity:
    """Some file systems number no file, and some number a file only once it has content. Then its name must do."""
    try:
        found = path.stat()
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if found.st_ino and found.st_size else os.path.realpath(path)


def _holders(path: Path) -> list[OpenGame]:
    with LOCK:
        identity = _identity(path)
        return [game for game in _open if identity and identity in game.files.values()]


def _is_held(path: Path, byte: int) -> bool:
    """Whether a connection has a lock on this byte. A user who may not write to the file cannot tell."""
    if holders := _holders(path):
        return any(game.writable for game in holders)
    with suppress(OSError), path.open("r+b", buffering=0) as file:
        file.seek(byte)
        try:
            _lock_and_unlock(file.fileno())
        except (BlockingIOError, PermissionError):
            return True
    return False


def _lock_and_unlock(descriptor: int) -> None:
    """One byte, at the descriptor's position, without waiting."""
    if sys.platform == "win32":
        import msvcrt

        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:
            # Wine gives no cause for a lock that it refuses.
            raise BlockingIOError from error
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
    else:
        os.lockf(descriptor, os.F_TLOCK, 1)
        os.lockf(descriptor, os.F_ULOCK, 1)
