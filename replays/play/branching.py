"""Forking, undoing and promoting. Nothing is ever deleted: names move, and the line that was left gets one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from hotwash.domain import events as ev
from hotwash.domain.engine.dice import derive_key
from hotwash.domain.engine.questions import Answers
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.projections.secrecy import keeps_secrets
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, MAIN, ROOT, BranchForked, BranchNamed
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import check_expected, play_on, reading_inputs, resume
from hotwash.replays.play.rule_changes import rules_inputs
from hotwash.replays.play.undo_preview import What, reason_needed, target


class UndoneInfo(TypedDict):
    words: str
    n: int
    kept_as: str


class Undone(NamedTuple):
    """The order or edit that an undo took back, and the name that the old line now has."""

    words: str
    n: int
    """The first event that was taken back."""
    kept_as: str

    def data(self) -> UndoneInfo:
        return {"words": self.words, "n": self.n, "kept_as": self.kept_as}


class BranchInfo(TypedDict):
    """One branch in a listing. `fork` is the last event that it shares with its parent, and `n` its own last."""

    name: str
    parent: str | None
    fork: int | None
    n: int
    turn: int
    phase: str
    over: bool
    vp: dict[str, int]
    undone: bool
    author: str | None
    reason: str | None


class Branch(NamedTuple):
    """A named line, and where it leaves its parent."""

    line: Line
    parent: str | None
    fork: BranchForked | None
    """The fork that made it, or for an undone line, the undo."""
    at: int
    """The last event that it shares with its parent."""
    undone: bool
    log: GameLog

    def data(self, side: str | None = None) -> BranchInfo:
        state, fork = self.line.state(), None if hides_reasons(self.log, side) else self.fork
        return {
            "name": self.line.name,
            "parent": self.parent,
            "fork": self.at if self.parent else None,
            "n": state.n,
            "turn": state.turn,
            "phase": state.phase,
            "over": state.over,
            "vp": state.vp,
            "undone": self.undone,
            "author": fork.author if fork else None,
            "reason": fork.reason if fork else None,
        }


def hides_reasons(log: GameLog, side: str | None) -> bool:
    """Whether a side is kept from what people wrote on forks. It may speak of a secret on any line."""
    if side is None:
        return False
    for stream in (ROOT, *log.journal.forks):
        log.streams.check(stream)
        if keeps_secrets(log.streams.events[stream], side):
            return True
    return False


def branch_readings(
    line: Line, n: int, readings: Mapping[str, str], author: str, amendment: Amendment | None = None
) -> list[ev.Input]:
    """Every side sees a change of reading or rules, so the branch's own reason stays in the journal."""
    state = line.state(n)
    return [*rules_inputs(state, amendment, author, "What if"), *reading_inputs(state, readings, author, "What if")]


def fresh_key(log: GameLog, line: Line, n: int) -> list[ev.DiceKeyed]:
    """In a seeded game, the key for a new branch, so that it does not meet the old line's dice again."""
    # A branch at event 1 forks before the seed was logged, and is seeded all the same.
    state = line.state(min(max(n, 2), len(line)))
    if state.dice_key is None or state.over:
        return []
    siblings = sum(fork.hash == line.hashes[n - 1] for fork in log.journal.forks.values())
    return [ev.DiceKeyed(seen_by=(), key=derive_key(state.dice_key, n, siblings))]


def branch(
    log: GameLog,
    line: Line,
    n: int,
    name: str,
    *,
    readings: Mapping[str, str] | None = None,
    amendment: Amendment | None = None,
    author: str = GAME_MASTER,
    reason: str | None = None,
) -> Line:
    """A new line that shares events 1 to `n`, and waits there."""
    inputs: list[ev.Input] = [*fresh_key(log, line, n), *branch_readings(line, n, readings or {}, author, amendment)]
    return log.fork(line, n, name, _waiting(line, n, inputs), author=author, reason=reason)


def undo(
    log: GameLog,
    line: Line,
    reason: str | None = None,
    author: str = GAME_MASTER,
    side: str | None = None,
    *,
    what: What = "order",
    expect: str | None = None,
) -> Undone:
    """Take back the last order, edit or change of reading that a person chose, or the last die that one typed.

    `preview_undo` says beforehand what that is, and gives `expect`. A `side` may take back only its own.
    """
    if expect is not None:
        check_expected(log, line, expect)
    n, words = target(line, what, side)
    reason = reason and reason.strip()
    if not reason and (cause := reason_needed(line, n)):
        raise Refused(f"Undoing '{words}' (event {n}) {cause}, so the log wants a reason: --why TEXT.")
    left = line.stream
    resume(log, log.fork(line, n - 1, line.name, fresh_key(log, line, n - 1), why="undo", author=author, reason=reason))
    return Undone(words, n, log.journal.names_of(left)[-1])


def promote(log: GameLog, line: Line) -> str:
    """Make a line the main one. Returns the name that the old main line now has."""
    journal, left = log.journal, log.journal.names[MAIN]

    def entries() -> list[BranchNamed]:
        nonlocal left
        left = journal.names[MAIN]
        if left == line.stream:
            raise Refused(f"{line.name} is already the main line.")
        moved = [BranchNamed(name=MAIN, stream=line.stream)]
        if journal.names_of(left) == [MAIN]:
            moved.append(BranchNamed(name=journal.unused_name("old-main"), stream=left))
        return moved

    log.record(entries)
    if journal.settings.in_use:
        resume(log, log.line())
    return journal.names_of(left)[0]


def branches(log: GameLog) -> list[Branch]:
    """Every named line, main first. Each hangs from the earlier line with which it shares the most."""
    journal, listed = log.journal, list[Branch]()
    abandoned = {fork.left: fork for fork in journal.forks.values() if fork.why == "undo"}
    for name in journal.names:
        line = log.line(name)
        undone = line.stream in abandoned and name.startswith("undone-")
        elders = [b.line for b in listed if not b.undone]
        parent = max(elders, key=line.shared_with, default=None)
        made = (fork for fork in reversed(journal.ancestry(line.stream)) if fork.why != "undo")
        fork = abandoned[line.stream] if undone else next(made, None)
        at = line.shared_with(parent) if parent else 0
        listed.append(Branch(line, parent.name if parent else None, fork, at, undone, log))
    return listed


def _waiting(line: Line, n: int, inputs: Sequence[ev.Input]) -> Sequence[ev.Event]:
    """A new branch's first events. If no question is left to wait at, the game is played to its end."""
    ahead = play_on(line, Answers(), inputs, n)
    return inputs if ahead.question else ahead.events
