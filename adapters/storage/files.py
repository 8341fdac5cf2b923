"""Reads text files in any common encoding, and writes files atomically."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hotwash.domain import limits
from hotwash.domain.errors import Refused

SQLITE_MAGIC = b"SQLite format 3\0"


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
        raise Refused(f"{path} has {size / 2**20:,.0f} MB, and the limit for such a file is {most // 2**20} MB.")


def read_text(path: Path, most: int = limits.TEXT_FILE_BYTES) -> str:
    """A file's text with plain line ends, from UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    check_readable(path, most)
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise cannot("read", path, error) from None
    if raw.startswith(SQLITE_MAGIC):
        raise Refused(f"{path} is a game or a database, and a text file is needed here.")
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
        check_absent(path, force)
        draft.replace(path)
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


def _encodings(raw: bytes) -> tuple[str, ...]:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in raw[:2]:
        return ("utf-16-be" if raw[0] == 0 else "utf-16-le",)
    return ("utf-8", "cp1252")
