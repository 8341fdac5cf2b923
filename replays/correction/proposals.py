"""A correction that is put together answer by answer, previewed, and then written exactly as it was previewed.

A preview never throws a die. When the engine must, the correction so far is first written as a branch, its draft,
which later previews and the final write go on from. So nobody sees a fresh die that is not on the record.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.engine.questions import Question
from hotwash.domain.errors import Refused, Stale, quoted
from hotwash.domain.scenarios.loading import check_readings
from hotwash.domain.state import State
from hotwash.projections.orders import orders
from hotwash.replays.correction.guided import DRAFT_CHANGED, Engine, GuidedCarry
from hotwash.replays.correction.summary import Summary, summarise
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_chance
from hotwash.replays.play.branching import branch_readings, fresh_key


@dataclass(frozen=True)
class Proposal:
    """A new answer to the roll or order at event `n`; or with `readings`, the play from its step on under those."""

    n: int
    readings: Mapping[str, str] = field(default_factory=dict)
    answers: Sequence[str] = ()
    """One for each question that the old line and the draft cannot answer. A roll's faces are parted by commas."""
    draft: str | None = None


class Preview(NamedTuple):
    """What a proposal comes to, so far."""

    summary: Summary
    state: State
    asks: Question | None
    """The question that holds up the old line's later play, if any."""
    whole: bool
    """Whether it can be written: the correction has been given, and no order is half-said."""
    code: str
    """It is the same for two previews only if they show the same change to the same game."""


def preview(log: GameLog, line: Line, proposal: Proposal) -> Preview:
    fork, replay = _replay(log, line, proposal)
    summary, question = summarise(line, fork, replay.carried, replay.state), replay.carried.question
    whole = question is None or not replay.unfinished
    behind = any(summary["not_reached"].values()) and not replay.has_caught_up(replay.state)
    shown = line.hashes[-1], log.line().hashes[-1], proposal, summary
    code = sha256(ascii(shown).encode()).hexdigest()
    return Preview(summary, replay.state, question if behind or not whole else None, whole, code)


def write(
    log: GameLog,
    line: Line,
    proposal: Proposal,
    code: str,
    *,
    engine: Engine | None = None,
    author: str = GAME_MASTER,
    reason: str | None = None,
) -> Line:
    """Write the proposal whose preview had this code. With `engine` it goes further, and the branch is its draft."""
    shown = preview(log, line, proposal)
    if shown.code != code:
        raise Stale("The game has changed since that preview. Nothing was written: look again.")
    if not shown.whole and engine is None:
        raise Refused("The correction is not whole yet. Answer its open question first.")
    fork, replay = _replay(log, line, proposal, engine, author)
    events = [*line.events[: replay.carried.start.n], *replay.carried.events]
    if proposal.draft:
        draft = log.line(proposal.draft)
        log.extend(draft, events[len(draft) :])
        return draft
    name = log.journal.unused_name("other-reading" if proposal.readings else "corrected")
    usual = "The same orders and dice, under another reading" if proposal.readings else f"Corrects event {fork + 1}"
    return log.fork(line, fork, name, events[fork:], why="correction", author=author, reason=reason or usual)


def _replay(
    log: GameLog, line: Line, proposal: Proposal, engine: Engine | None = None, author: str = GAME_MASTER
) -> tuple[int, GuidedCarry]:
    """The last event that stays as it is, and the play after it."""
    readings = check_readings(line.opening.rulebook, proposal.readings)
    fork = line.step_start(max(proposal.n - 1, 1)) if readings else _first_answer(line, proposal.n) - 1
    recorded = _draft_events(log, line, fork, proposal.draft) if proposal.draft else []
    inputs: Sequence[ev.Event] = [*fresh_key(log, line, fork), *branch_readings(line, fork, readings, author)]
    if recorded:
        inputs = list(
            takewhile(lambda e: e.type == "dice_keyed" or getattr(e, "reading", "") in readings, recorded[fork:])
        )
    replay = GuidedCarry(
        line, fork, proposal.answers, corrects=not readings, recorded=recorded, engine=engine, pinned=readings
    )
    start = replay.state.n
    try:
        replay.play(deque([*line.events[start:fork], *inputs]))
    except Diverged:
        raise Refused(
            "Today's rules do not play that action as it was logged, so it cannot be picked up half-way. "
            "Correct the order that began it."
        ) from None
    if recorded and replay.carried.events[: len(recorded) - start] != recorded[start:]:
        raise Stale(DRAFT_CHANGED)
    if replay.unused:
        raise Refused(f"Nothing is left for {quoted(replay.unused[0])} to answer.")
    return fork, replay


def _first_answer(line: Line, n: int) -> int:
    """The roll or draw that is event `n`, or the first free choice of the order that it is part of."""
    if is_chance(line.events[n - 1]):
        return n
    start = line.step_start(n - 1)
    order = next((o for o in orders(enumerate(line.events[start:], start + 1)) if o.choices[-1][0] >= n), None)
    if order is None or order.n > n or order.by == ev.FORCED:
        raise Refused(f"Nothing was rolled or chosen at event {n}. Correct the roll or the order that led to it.")
    return next(at for at, choice in order.choices if choice.by != ev.FORCED)


def _draft_events(log: GameLog, line: Line, fork: int, name: str) -> list[ev.Event]:
    draft = log.line(name)
    made = log.journal.forks.get(draft.stream)
    if made is None or (made.why, made.left, made.n) != ("correction", line.stream, fork):
        raise Stale(DRAFT_CHANGED)
    return draft.events
