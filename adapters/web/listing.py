"""The home page's list of games. It says only what every side knows, since anyone may be looking."""

from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Literal, TypedDict

from hotwash.adapters.storage.open_games import Stamp, stamp, wal_of
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.web.results import in_page_words
from hotwash.domain.engine.questions import Choice, Draw, Roll
from hotwash.domain.errors import Damaged, Impossible, Refused
from hotwash.domain.events import StepImported
from hotwash.projections.phrases import phase_name
from hotwash.projections.views import is_imported
from hotwash.replays.disputes.cautions import unaudited
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.branching import hides_reasons
from hotwash.replays.play.words import may_answer

READING_SECONDS = 0.3
"""How long one request spends on games that it has not read before. The page asks again for the rest."""

_VERBS = {Choice: "move", Roll: "roll", Draw: "draw"}


class ListedGame(TypedDict):
    """`standing` says whose move it is, how the game ended, or what is wrong with the file."""

    file: str
    changed: float
    """When, in seconds since 1970."""
    kind: Literal["unread", "playing", "over", "damaged", "foreign"]
    title: str
    turn: str
    standing: str
    game: str
    """The id that every copy of a game shares."""
    sides: dict[str, str]
    lines: list[str]
    secrets: bool


class Listing:
    """Reads each game once, and again only when its file has changed."""

    def __init__(self, only: str | None) -> None:
        self._only = only
        self._read: dict[Path, tuple[list[Stamp], ListedGame]] = {}
        self._lock = Lock()

    def of(self, paths: Iterable[Path], seconds: float = READING_SECONDS) -> list[ListedGame]:
        """The latest played come first. Those not reached in the time are `unread`."""
        with self._lock:
            stamps = {path: stamps_of(path) for path in paths}
            self._read = {path: read for path, read in self._read.items() if read[0] == stamps.get(path)}
            listed = {path: _unread(path, stamps[path]) for path in stamps}
            newest = sorted(listed, key=lambda path: -listed[path]["changed"])
            deadline = monotonic() + seconds
            for path in [path for path in newest if path not in self._read]:
                self._read[path] = stamps[path], _read(path, listed[path], self._only)
                if monotonic() > deadline:
                    break
            return [self._read[path][1] if path in self._read else listed[path] for path in newest]


def has_secrets(log: GameLog) -> bool:
    """Whether any line hides something from a side, or the rules are such that one may."""
    line = log.line()
    if not unaudited(line) and line.referee.rules.redeal and not line.referee.rules.conceals:
        return True
    return any(hides_reasons(log, side) for side in line.opening.rulebook.sides)


def stamps_of(path: Path) -> list[Stamp]:
    """Merely opening a game makes an empty write-ahead log."""
    logged = stamp(wal_of(path))
    return [stamp(path), logged if logged and logged[1] else None]


def _unread(path: Path, stamps: list[Stamp]) -> ListedGame:
    return {
        "file": path.name.encode("utf-8", "replace").decode(),
        "changed": max((found[0] for found in stamps if found), default=0) / 1e9,
        "kind": "unread", "title": "", "turn": "", "standing": "", "game": "",
        "sides": {}, "lines": [], "secrets": False,
    }  # fmt: skip


def _read(path: Path, listed: ListedGame, only: str | None) -> ListedGame:
    if listed["file"] != path.name:
        return listed | {"kind": "foreign", "standing": "Its name is in an unknown encoding. Rename the file."}
    try:
        with open_log(path) as log:
            line, *_ = map(log.line, log.journal.names)
            opening, state = line.opening, line.state()
            sides = {side: about.name for side, about in opening.rulebook.sides.items()}
            if only and only not in sides:
                raise Refused(f"This page shows only the view of {only}, and {opening.title} has no such side.")
            turn = f"Turn {state.turn}{f' of {opening.turns}' * bool(opening.turns)}"
            return listed | {
                "kind": "over" if state.over else "playing",
                "title": opening.title,
                "turn": f"{turn}, {phase_name(opening, state.phase)}" if state.turn and not state.over else "",
                "standing": state.ending.result if state.ending else _whose_move(line),
                "game": log.journal.game,
                "sides": sides,
                "lines": list(log.journal.names),
                "secrets": has_secrets(log),
            }
    except Damaged:
        # The cause may quote a hidden event.
        return listed | {"kind": "damaged", "standing": "This file is damaged."}
    except Refused as refusal:
        return listed | {"kind": "foreign", "standing": in_page_words(str(refusal), path.parent)}


def _whose_move(line: Line) -> str:
    if is_imported(line.events):
        files = [event.file for event in line.events if isinstance(event, StepImported)]
        return f"From VASSAL, up to {files[-1]}"
    if unaudited(line):
        return "For review only: its rules are not installed"
    try:
        question = look_ahead(line).question
    except (Refused, Impossible):
        return "The rules cannot go on"
    if question is None:
        return "Ready to go on"
    sides = line.opening.rulebook.sides
    if question.seen_by is None:
        return f"{sides[question.side].name if question.side in sides else 'Anyone'} to {_VERBS[type(question)]}"
    # Of two sides, the one that must wait can tell whose move it is. It cannot tell what is asked.
    asked = [about.name for side, about in sides.items() if may_answer(side, question)]
    return f"{asked[0]} to move" if len(asked) == 1 and len(sides) == 2 else "Waiting for a player"
