"""Stored games for tests: in memory and in files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.domain import events as ev
from hotwash.domain.scenarios import loading
from hotwash.replays.log.gamelog import GameLog, first_rows
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering


def log_of(events: Sequence[ev.Event]) -> GameLog:
    """A game in memory whose main line is these events, freshly hashed. It makes a forgery as readily."""
    return GameLog(MemoryStore(first_rows(events)))


def file_of(path: Path, events: Sequence[ev.Event]) -> Path:
    create_file(path, first_rows(events))
    return path


def new_log(scenario: str = "freeform", seed: int | None = 1, **settings: Any) -> GameLog:
    """A new game in memory, at its first question. Settings: dice, readings, options."""
    return log_of(answering.begin(loading.opening(loading.built_in(scenario), **settings), seed))
