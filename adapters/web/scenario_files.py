"""The editor's files in a served folder: scenarios opened and saved, and pictures that wait for a save."""

import os
import re
from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files as package_files
from pathlib import Path, PureWindowsPath
from time import time
from typing import TypedDict

from hotwash.adapters.drawing.images import Image
from hotwash.adapters.editor.draft import HOMEBREW
from hotwash.adapters.storage import files, pictures
from hotwash.adapters.storage.games import list_scenarios
from hotwash.adapters.web.folder import Folder
from hotwash.domain import limits, registry
from hotwash.domain.errors import Refused, Stale, quoted
from hotwash.domain.model import plain
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.base import Scenario

TEXT_BYTES = 200 * 1024
"""The whole text goes with each request, and a request has a limit of its own."""
UNSAVED_DAYS = 30

_UNSAVED = ".hotwash-unsaved-"
_DROPPED = re.compile(r"(?<![a-z0-9-])[a-z0-9-]{1,40}-[0-9a-f]{8}\.(?:png|jpg)")
"""A dropped picture's name ends in its hash, so that the text alone says which picture is meant."""


class Opened(TypedDict):
    """`version` is that of the file, for a later save to be held to."""

    text: str
    file: str | None
    version: str | None


class Dropped(TypedDict):
    file: str
    width: int
    height: int


def examples() -> dict[str, str]:
    """The title of each built-in scenario that the tools can change."""
    return {about["name"]: about["title"] for about in list_scenarios() if about["ruleset"] == HOMEBREW}


def open_text(folder: Folder, file: str | None, example: str | None) -> Opened:
    if file:
        text = files.read_text(_scenario_file(folder, file), limits.TEXT_FILE_BYTES)
        return {"text": within_limit(text), "file": file, "version": _version(text)}
    start = package_files("hotwash.adapters.editor").joinpath("start.toml")
    text = registry.scenario_text(example) if example else start.read_text("utf-8")
    return {"text": text, "file": None, "version": None}


def within_limit(text: str) -> str:
    """The text, with no half of a character that a browser may have let through."""
    if len(raw := text.encode("utf-8", "replace")) > TEXT_BYTES:
        raise Refused(
            f"The editor takes a text of up to {TEXT_BYTES // 1024} KB, and this has {len(raw) // 1024 + 1}. "
            "Change it in a text editor."
        )
    return raw.decode()


def save(folder: Folder, text: str, file: str | None, version: str | None, name: str) -> Opened:
    """Write over `file` if it is still at `version`. With no file, write a new one that is named after `name`."""
    with folder.adding:
        path = _scenario_file(folder, file) if file else folder.unused(name.strip() or "scenario", ".toml")
        if file and _version(files.read_text(path)) not in (version, _version(text)):
            raise Stale(f"{file} has been changed since you opened it, in another window or another program.")
        for picture in dict.fromkeys(_DROPPED.findall(text)):
            if _is_unsaved(folder, picture):
                _keep_picture(folder, picture)
        files.write_text(path, text, force=bool(file))
    return {"text": text, "file": path.name, "version": _version(files.read_text(path))}


def add_picture(folder: Folder, name: str, raw: bytes) -> Dropped:
    """Keep a picture's pixels alone, hidden in the folder until a text that names it is saved."""
    called = PureWindowsPath(name)
    data, media_type, width, height = pictures.clean(called.name, raw, limits.PICTURE_SIDE)
    stem = "-".join(re.findall("[a-z0-9]+", plain(called.stem)))[:40] or "picture"
    file = f"{stem}-{sha256(data).hexdigest()[:8]}.{'png' if media_type == 'image/png' else 'jpg'}"
    with folder.adding:
        if _unsaved_bytes(folder) + len(data) > limits.FILE_BYTES:
            raise Refused(
                f"Unsaved pictures may take up {limits.FILE_BYTES // 2**20} MB. "
                f"Save your work, and delete the folder's hidden files whose names begin with {_UNSAVED}"
            )
        with files.drafting(folder.path / f"{_UNSAVED}{file}", force=True) as draft:
            draft.write_bytes(data)
    return {"file": file, "width": width, "height": height}


def image(folder: Folder, name: str, is_map: bool) -> Image:
    """A picture that the text names, encoded afresh."""
    stored = f"{_UNSAVED}{name}" if _is_unsaved(folder, name) else name
    changed = None
    with suppress(OSError, ValueError):
        changed = (folder.path / stored).stat().st_mtime_ns
    return (_map_image if is_map else _counter_image)(folder.path, stored, changed)


def check_pictures(folder: Folder, scenario: Scenario) -> None:
    under = scenario.board.chart.picture
    for name in loading.pictures_of(scenario):
        image(folder, name, under is not None and name == under.file)


def _read_image(folder: Path, name: str, changed: int | None, longest: int) -> Image:
    ((_, raw),) = pictures.read_pictures(folder, [name])
    data, media_type, width, height = pictures.clean(name, raw, longest)
    url = f"data:{media_type};base64,{b64encode(data).decode()}"
    return Image(sha256(f"{name} {changed} {longest}".encode()).hexdigest()[:16], url, width, height)


@lru_cache(maxsize=2)
def _map_image(folder: Path, name: str, changed: int | None) -> Image:
    return _read_image(folder, name, changed, limits.PICTURE_SIDE)


@lru_cache(maxsize=1024)
def _counter_image(folder: Path, name: str, changed: int | None) -> Image:
    return _read_image(folder, name, changed, limits.COUNTER_SIDE)


def _scenario_file(folder: Folder, name: str) -> Path:
    if (path := folder.file(name)).suffix.lower() != ".toml":
        raise Refused(f"{quoted(name)} is not a scenario, whose name would end in .toml.")
    return path


def _version(text: str) -> str:
    return sha256(text.encode("utf-8", "replace")).hexdigest()


def _is_unsaved(folder: Folder, name: str) -> bool:
    return bool(_DROPPED.fullmatch(name)) and files.exists(folder.path / f"{_UNSAVED}{name}")


def _keep_picture(folder: Folder, name: str) -> None:
    ((_, raw),) = pictures.read_pictures(folder.path, [f"{_UNSAVED}{name}"])
    if not folder.keep_as(name, raw):
        raise Refused(f"This folder has another picture called {name}. Rename that one. Nothing was saved.")
    with suppress(OSError):
        (folder.path / f"{_UNSAVED}{name}").unlink()


def _unsaved_bytes(folder: Folder) -> int:
    """The size of the pictures that wait for a save, once those that have waited too long are deleted."""
    total = 0
    for path in folder.path.glob(f"{_UNSAVED}*"):
        with suppress(OSError):
            if (found := os.lstat(path)).st_mtime < time() - UNSAVED_DAYS * 24 * 3600:
                path.unlink()
            else:
                total += found.st_size
    return total
