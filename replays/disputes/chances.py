"""Odds and luck in a stored game: finding the roll that is asked about, and the rolls that were really made."""

from collections.abc import Iterator
from functools import partial
from typing import TypedDict

from hotwash.domain.engine.dice import WHAT_IF
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Refused
from hotwash.domain.events import CardDrawn, DiceKeyed, DiceRolled, Event, RuleApplied
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.projections.face_counts import Rolls
from hotwash.projections.luck import Luck
from hotwash.projections.luck import luck as luck_of
from hotwash.projections.odds import ResultOdds, RollOrDraw
from hotwash.projections.odds import odds as odds_of
from hotwash.projections.phrases import name_of, result_name
from hotwash.projections.sentences import sentence
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.status import open_question


class NamedResultOdds(ResultOdds):
    name: str
    """What players call the result, if it is a unit, a side, a casualty or a place."""


class Odds(TypedDict):
    """The chance of each result of one roll or draw."""

    n: int | None
    """Its event number, or None if it is still open."""
    side: str
    unit: str | None
    rule: str | None
    text: str
    results: list[NamedResultOdds]


def odds(line: Line, n: int | None = None, side: str | None = None) -> Odds:
    """The chances of the roll or draw that is event `n`, or else of the one that is open there, or at the end."""
    if n is not None and (logged := _logged_at(line, n, side)):
        n, event = logged
        before = line.state(n - 1, side)
        return _odds(before, event, n, sentence(event, before))
    ahead = look_ahead(line, n)
    question, view = ahead.question, ahead.state.view(side) if side else ahead.state
    prompt = open_question(question, view, side)["prompt"] or ""
    if question is None or isinstance(question, Choice) or not sees(side, question.seen_by):
        now = f"The question is: {prompt}" if question else "The game is over."
        raise Refused(f"No roll is open. {now} For a roll that has been made, give its number: --at N.")
    return _odds(view, question, None, prompt)


def luck(log: GameLog, line: Line, side: str | None = None) -> Luck:
    """Test a line's dice, and those undone."""
    return luck_of([rolls(log, line, side)], partial(result_name, line.state(side=side)))


def rolls(log: GameLog, line: Line, side: str | None, counted: set[str] | None = None) -> Rolls:
    """A line's rolls, and those undone. A carried roll counts once, and a what-if's rolls do not count.

    `counted` has the hashes of rolls to leave out, and gains these: a game and a copy of it are then one game.
    """
    left = [log.line_of(stream, line.name) for stream in _undone_streams(log, line.stream)]
    carried = {
        digest: event.original
        for stream, events in log.streams.events.items()
        for event, digest in zip(events, (row.hash for row in log.streams.rows[stream]), strict=False)
        if isinstance(event, DiceRolled) and event.original
    }
    counted = set() if counted is None else counted

    def uncounted(other: Line) -> Iterator[DiceRolled]:
        for digest, roll in _rolls(other):
            while digest in carried:
                digest = carried[digest]
            if digest not in counted and sees(side, roll.seen_by):
                counted.add(digest)
                yield roll

    kept = list(uncounted(line))
    return Rolls(line.opening, kept, [roll for other in left for roll in uncounted(other)])


def _odds(view: State, asked: RollOrDraw, n: int | None, text: str) -> Odds:
    results: list[NamedResultOdds] = [
        {**row, "name": name_of(view, row["result"])} for row in odds_of(view.opening, asked)
    ]
    return {"n": n, "side": asked.side, "unit": asked.unit, "rule": asked.rule, "text": text, "results": results}


def _logged_at(line: Line, n: int, side: str | None) -> tuple[int, DiceRolled | CardDrawn] | None:
    """The roll or draw that is event `n`, or whose result is, with its own number."""
    event: Event = line.events[n - 1]
    if isinstance(event, RuleApplied) and event.cause == n - 1 and sees(side, event.seen_by):
        n, event = n - 1, line.events[n - 2]
    return (n, event) if isinstance(event, DiceRolled | CardDrawn) and sees(side, event.seen_by) else None


def _rolls(line: Line) -> Iterator[tuple[str, DiceRolled]]:
    """Each roll that was made at the table, with its hash."""
    in_what_if = False
    for event, digest in zip(line.events, line.hashes, strict=True):
        if isinstance(event, DiceKeyed):
            in_what_if = event.key.startswith(WHAT_IF)
        elif isinstance(event, DiceRolled) and not in_what_if:
            yield digest, event


def _undone_streams(log: GameLog, stream: str) -> list[str]:
    """The lines that undos left behind on the way to this one, and on the way to those."""
    found = [stream]
    for each in found:
        forks = log.journal.ancestry(each)
        found += [fork.left for fork in forks if fork.why == "undo" and fork.left not in found]
    return found[1:]
