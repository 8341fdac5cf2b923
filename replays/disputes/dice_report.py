"""Describes where a line's dice came from: the origin of each, every change of key, and what corrections carried."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from sys import maxsize
from typing import TypedDict

from hotwash.projections.narrative import EventText
from hotwash.projections.phrases import counted
from hotwash.replays.disputes.dice_audit import NewKey
from hotwash.replays.disputes.line_audit import Source, Stretch
from hotwash.replays.log.journal import ForkKind


class DiceOrigins(TypedDict):
    """The event number of each roll and draw, by where it came from. Only the `seeded` can be checked."""

    seeded: list[int]
    typed: list[int]
    unseeded: list[int]
    what_if: list[int]


class KeyChange(EventText):
    """New dice from this event on. `tries` counts the dice that they replaced as the first; a what-if has None."""

    why: ForkKind
    tries: int | None


def with_article(why: ForkKind) -> str:
    return f"{'an' if why in ('import', 'undo') else 'a'} {why}"


def origins(found: Stretch, events: Sequence[int]) -> DiceOrigins:
    sorted_by: DiceOrigins = {"seeded": [], "typed": [], "unseeded": [], "what_if": []}
    for n in events:
        sorted_by[found.origins[n]].append(n)
    return sorted_by


def key_changes(found: Stretch, events: Sequence[int]) -> Iterator[KeyChange]:
    """A correction's says how many of these events it carried, since leaving one out is a way to roll it again."""
    carried = [n for n in events if n in found.carried]
    for n, stop in pairwise([*found.keys, maxsize]):
        key = found.keys[n]
        text = f"The dice change here, after {with_article(key.fork.why)}: {_tries(key)}."
        if key.fork.why == "correction":
            text += f" It keeps {counted(bisect(carried, stop) - bisect(carried, n), 'old roll')}."
        yield {"n": n, "text": text, "why": key.fork.why, "tries": key.tries}


def carried_runs(found: Stretch, events: Sequence[int]) -> Iterator[EventText]:
    """Each run of carried rolls. It ends where one is rolled afresh, left out, or taken out of its old order."""
    run: list[int] = []
    ranks = {line: _ranks(line) for line in {found, *(source.stretch for source in found.carried.values())}}

    def offset(n: int) -> tuple[Stretch, int]:
        node, line = found.carried[n]
        return line, ranks[line].get(node.n, 0) - ranks[found][n]

    for n in events:
        if run and (n not in found.carried or offset(n) != offset(run[-1])):
            yield _run(found, run)
            run = []
        run += [n] * (n in found.carried)
    if run:
        yield _run(found, run)


def _ranks(found: Stretch) -> dict[int, int]:
    return {n: rank for rank, n in enumerate(found.origins)}


def _run(found: Stretch, run: list[int]) -> EventText:
    first, last = found.carried[run[0]], found.carried[run[-1]]
    span = f"event {first.node.n}" if first is last else f"events {first.node.n} to {last.node.n}"
    text = f"Carried over from {span} of another line: {counted(len(run), 'roll')}."
    return {"n": run[0], "text": " ".join([text, *_history(last)])}


def _history(source: Source) -> Iterator[str]:
    """What had a say in those dice on their own line, which is no part of this line's ancestry."""
    stretch, stop = source.stretch, source.node.n
    for n, key in stretch.keys.items():
        if n < stop:
            yield f"Its dice had changed at event {n}: {_tries(key)}."
    if edits := [str(n) for _, n in stretch.edits if n < stop]:
        yield f"It had an edit or a change of reading at event {', '.join(edits)}."
    if faults := [finding.n for _, finding in stretch.findings if finding.n <= stop]:
        yield f"It does not follow today's rules at event {faults[0]}."


def _tries(key: NewKey) -> str:
    if key.tries is None:
        return "they are a what-if's, which can be picked from any number of tries"
    return f"this is try {key.tries} at the dice after event {key.fork.n}"
