"""Finds the rolls, draws and reveals that undos took back, or corrections replaced, on the way to a line."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.model import sees
from hotwash.projections.narrative import EventText
from hotwash.projections.sentences import sentence
from hotwash.replays.disputes.dice_audit import Chance, question_of
from hotwash.replays.disputes.line_audit import LineAudit
from hotwash.replays.disputes.step_audit import try_apply
from hotwash.replays.log.event_tree import Node
from hotwash.replays.log.journal import BranchForked, Journal
from hotwash.replays.play.answering import is_chance


class TakenBack(NamedTuple):
    """An undo, and what a side had seen of the play that it left."""

    undo: BranchForked
    rolls: list[EventText]
    reveals: list[EventText]


def taken_back(lines: LineAudit, journal: Journal, head: Node, start: int, side: str | None) -> Iterator[TakenBack]:
    """Each undo from event `start` on that took any back, the latest first. One undo may hide another."""
    family = set(head.backwards())
    for fork in reversed(journal.forks.values()):
        left = lines.heads.get(fork.left)
        if fork.why != "undo" or fork.n < start or not left or lines.tree.nodes.get(fork.hash) not in family:
            continue
        thrown = list(takewhile(lambda node: node not in family, left.backwards()))[::-1]
        family.update(thrown)
        found, state = TakenBack(fork, [], []), lines.state(left.at(left.n - len(thrown)))
        for node in thrown:
            event = node.event
            if (is_chance(event) or isinstance(event, ev.UnitRevealed)) and sees(side, event.seen_by):
                text = sentence(event, state.view(side) if side else state)
                (found.rolls if is_chance(event) else found.reveals).append({"n": node.n, "text": text})
            try_apply(state, event)
        if found.rolls or found.reveals:
            yield found


def replaced(lines: LineAudit, journal: Journal, node: Node) -> Chance | None:
    """The engine's roll or draw that a typed one stands in place of, through any number of corrections."""
    met = set[Node]()
    while node not in met and isinstance(event := node.event, Chance):
        met.add(node)
        if event.source == "engine":
            return event
        if event.original:
            node = lines.tree.nodes.get(event.original, node)
            continue
        fork = journal.forks.get(node.row.stream)
        if not fork or fork.why != "correction" or not (left := lines.heads.get(fork.left)) or left.n <= fork.n:
            return None
        old = left.at(fork.n + 1)
        first = next(later for later in node.since(fork.n) if isinstance(later.event, ev.Answer))
        if first is node and question_of(getattr(old.event, "key", None)) == question_of(event.key):
            node = old
    return None
