"""Odds and luck in a stored game: finding the roll that is asked about, and the rolls that were really made."""

from collections.abc import Iterator
from typing import Any

from hotwash.domain.engine.dice import WHAT_IF
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Refused
from hotwash.domain.events import CardDrawn, DiceKeyed, DiceRolled, Event, RuleApplied
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.projections import luck as judging
from hotwash.projections import odds as counting
from hotwash.projections.phrases import name_of
from hotwash.projections.sentences import sentence
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.status import asking


def odds(line: Line, n: int | None = None, side: str | None = None) -> dict[str, Any]:
    """The chances of the roll or draw that is event `n`, or else of the one that is open there, or at the end."""
    if n is not None and (logged := _logged_at(line, n, side)):
        n, event = logged
        before = line.state(n - 1, side)
        return _odds(before, event, n, sentence(event, before))
    ahead = look_ahead(line, n)
    question, view = ahead.question, ahead.state.view(side) if side else ahead.state
    prompt = asking(question, view, side)["prompt"]
    if question is None or isinstance(question, Choice) or not sees(side, question.seen_by):
        now = f"The question is: {prompt}" if question else "The game is over."
        raise Refused(f"No roll is open. {now} For a roll that has been made, give its number: --at N.")
    return _odds(view, question, None, prompt)


def luck(log: GameLog, line: Line, side: str | None = None) -> dict[str, Any]:
    """Each roll counts once, however often it was carried. A what-if's rolls were never made at the table."""
    left = [log.line_of(stream, line.name) for stream in _undone_streams(log, line.stream)]
    carried = {
        digest: event.original
        for stream, events in log.streams.events.items()
        for event, digest in zip(events, (row.hash for row in log.streams.rows[stream]), strict=False)
        if isinstance(event, DiceRolled) and event.original
    }
    counted: set[str] = set()

    def fresh(other: Line) -> Iterator[DiceRolled]:
        for digest, roll in _rolls(other):
            while digest in carried:
                digest = carried[digest]
            if digest not in counted and sees(side, roll.seen_by):
                counted.add(digest)
                yield roll

    kept = list(fresh(line))
    return judging.luck(line.opening, kept, [roll for other in left for roll in fresh(other)])


def _odds(view: State, asked: counting.RollOrDraw, n: int | None, text: str) -> dict[str, Any]:
    head = {"n": n, "side": asked.side, "unit": asked.unit, "rule": asked.rule, "text": text}
    results = [row | {"name": name_of(view, row["result"])} for row in counting.odds(view.opening, asked)]
    return head | {"results": results}


def _logged_at(line: Line, n: int, side: str | None) -> tuple[int, DiceRolled | CardDrawn] | None:
    """A roll's result stands for the roll."""
    event: Event = line.events[n - 1]
    if isinstance(event, RuleApplied) and event.cause == n - 1 and sees(side, event.seen_by):
        n, event = n - 1, line.events[n - 2]
    return (n, event) if isinstance(event, DiceRolled | CardDrawn) and sees(side, event.seen_by) else None


def _rolls(line: Line) -> Iterator[tuple[str, DiceRolled]]:
    imagined = False
    for event, digest in zip(line.events, line.hashes, strict=True):
        if isinstance(event, DiceKeyed):
            imagined = event.key.startswith(WHAT_IF)
        elif isinstance(event, DiceRolled) and not imagined:
            yield digest, event


def _undone_streams(log: GameLog, stream: str) -> list[str]:
    """The lines that undos left behind on the way to this one, and on the way to those."""
    found = [stream]
    for each in found:
        forks = log.journal.ancestry(each)
        found += [fork.left for fork in forks if fork.why == "undo" and fork.left not in found]
    return found[1:]
