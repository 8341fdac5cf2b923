"""Reads users' files and writes files atomically, without ever disturbing a game that is open."""

import codecs
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hotwash.adapters.storage import open_games
from hotwash.domain import limits
from hotwash.domain.errors import Refused

SQLITE_MAGIC = b"SQLite format 3\0"
GAME_ID = b"HWSH"
"""A game file's application id."""


def check_readable(path: Path, most: int) -> None:
    try:
        if path.is_dir():
            raise Refused(f"{path} is a folder, not a file.")
        size = path.stat().st_size
        if not path.is_file():
            raise Refused(f"{path} is not an ordinary file.")
    except FileNotFoundError:
        raise Refused(f"There is no file {path}.") from None
    except (OSError, ValueError) as error:
        raise cannot("read", path, error) from None
    if size > most:
        raise Refused(
            f"{path} has {size:,} bytes, and the limit for such a file is {most // 2**20} MB ({most:,} bytes)."
        )


def read_bytes(path: Path, most: int, wanted: str = "another kind of file") -> bytes:
    """A user's file, whole. Read one in no other way: the name may be that of an open game, which would be harmed."""
    check_readable(path, most)
    raw = first_bytes(path)
    if raw is None or raw.startswith(SQLITE_MAGIC):
        raise Refused(f"{path} is a game or a database, and {wanted} is needed here.")
    return raw


def first_bytes(path: Path, count: int = -1) -> bytes | None:
    """None for a file of a game that this process has open, since closing a descriptor would drop SQLite's locks."""
    with open_games.LOCK:
        try:
            if open_games.is_open_here(path):
                return None
            with path.open("rb") as file:
                return file.read(count)
        except OSError as error:
            raise cannot("read", path, error) from None


def application_id(path: Path) -> bytes | None:
    """The four bytes by which an SQLite file says what it is for. Any other file has none."""
    if (header := first_bytes(path, 72)) is None:
        return GAME_ID
    return header[68:] if header.startswith(SQLITE_MAGIC) else None


def read_text(path: Path, most: int = limits.TEXT_FILE_BYTES) -> str:
    """A file's text with plain line ends, from UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    raw = read_bytes(path, most, "a text file")
    for encoding in _encodings(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise Refused(f"{path} is not a text file. Save it as plain text, in UTF-8.")


def check_absent(path: Path, force: bool) -> None:
    try:
        if path.is_dir():
            raise Refused(f"{path} is a folder. Give the name of a file.")
        if path.exists() and not force:
            raise Refused(f"{path} already exists. Choose another name, or give --force to overwrite it.")
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not an ordinary file.")
        if not path.parent.is_dir():
            raise Refused(f"There is no folder {path.parent} to write {path.name} in.")
        if path.exists():
            _check_closed(path)
    except (OSError, ValueError) as error:
        raise cannot("write", path, error) from None


def check_sheet(path: Path, force: bool, *sources: Path) -> None:
    check_distinct(path, *sources)
    if path.suffix.lower() != ".csv":
        raise Refused(f"{path} must end in .csv.")
    check_absent(path, force)


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise for a name that no file can have."""
    return os.path.exists(path)  # noqa: PTH110


def check_distinct(path: Path, *sources: Path) -> None:
    """Not even --force may write over the file that is being read."""
    if exists(path) and any(exists(source) and path.samefile(source) for source in sources):
        raise Refused(f"{path} is the file being read. Choose another name.")


@contextmanager
def drafting(path: Path, force: bool = False) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the block ends well."""
    check_absent(path, force)
    draft = path.with_name(f".hotwash-{secrets.token_hex(6)}.part")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with open_games.LOCK:
            check_absent(path, force)
            if application_id(draft):
                # An older file's write-ahead log would be read as this one's.
                open_games.wal_of(path).unlink(missing_ok=True)
                open_games.shm_of(path).unlink(missing_ok=True)
            draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        raise cannot("write", path, error) from None
    finally:
        for leftover in ("", "-wal", "-shm", "-journal"):
            if (part := draft.with_name(draft.name + leftover)).exists():
                part.unlink()


def write_text(path: Path, text: str, force: bool = False, encoding: str = "utf-8") -> None:
    with drafting(path, force) as draft:
        draft.write_bytes(text.encode(encoding, "replace"))


def cannot(verb: str, path: Path, error: Exception) -> Refused:
    return Refused(f"Cannot {verb} {path}: {getattr(error, 'strerror', None) or error}. Nothing was changed.")


def _check_closed(path: Path) -> None:
    game = Path(re.sub("-(wal|shm)$", "", str(path)))
    if open_games.is_open(path) or (game != path and open_games.is_open(game)):
        raise Refused(
            f"{path} is open, here or in another program, and cannot be replaced. "
            "Close the game, or choose another name. Nothing was changed."
        )


def _sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut, where the system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _encodings(raw: bytes) -> tuple[str, ...]:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in raw[:2]:
        return ("utf-16-be" if raw[0] == 0 else "utf-16-le",)
    return ("utf-8", "cp1252")
