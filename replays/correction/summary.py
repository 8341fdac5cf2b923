"""Compares a corrected line with the old one: what stayed, changed, was rolled anew or became illegal."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from hotwash.domain import events as ev
from hotwash.domain.state import State
from hotwash.projections.contrast import Change, contrast, is_alike, retell
from hotwash.projections.narrative import EventText, NarratedEvent, narrate
from hotwash.projections.orders import orders
from hotwash.replays.correction.carry_forward import CarryResult, Rejected
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_chance
from hotwash.replays.play.status import OpenQuestion, open_question


class KeptAnswer(TypedDict):
    kind: Literal["order", "roll", "edit"]
    was: int
    n: int
    text: str


class ChangedOutcome(TypedDict):
    """A stretch of the story that came out differently, with the roll or order that it follows from."""

    was: int | None
    n: int | None
    turn: int
    following: str | None
    before: list[str]
    after: list[str]


class IllegalOrder(TypedDict):
    was: int
    text: str
    rule: str | None
    reason: str | None


class AnswerCounts(TypedDict):
    orders: int
    rolls: int
    edits: int


class Summary(TypedDict):
    """What became of the old line's play. `was` is always an event number on the old line, and `n` one on the new."""

    fork: int
    n: int
    stays: list[KeptAnswer]
    changes: list[ChangedOutcome]
    fresh: list[EventText]
    """The rolls and draws that the engine had to make anew."""
    repeatable: bool
    """Whether running it again is sure to give the same."""
    illegal: list[IllegalOrder]
    not_reached: AnswerCounts
    over: bool
    turn: int
    phase: str
    vp: dict[str, int]
    stops_at: OpenQuestion | None


def summarise(line: Line, fork: int, carried: CarryResult, end: State, side: str | None = None) -> Summary:
    before = line.state(fork, side)
    old = {told.n: told for told in narrate(line.events, side, before)}
    events = [*line.events[: carried.start.n], *carried.events]
    new = {told.n: told for told in narrate(events, side, before)}
    pairs = carried.pairs.items()
    kept = {was: n for was, n in pairs if was in old and n in new and _is_kept(old[was].event, events[n - 1])}
    reached = _reached(line, fork, carried)
    changes = contrast([told for told in old.values() if told.n <= reached], list(new.values()), kept)
    carried_over = set(kept.values())
    fresh = [told for told in new.values() if told.n not in carried_over and _is_random(told.event)]
    return {
        "fork": fork,
        "n": end.n,
        "stays": _stays(old, kept),
        "changes": [data for data in map(_change, changes) if data["before"] or data["after"]],
        "fresh": [{"n": told.n, "text": told.text} for told in fresh if is_chance(told.event)],
        "repeatable": end.dice_key is not None or not fresh,
        "illegal": [_illegal(line, old, rejected, side) for rejected in carried.rejected if rejected.n in old],
        "not_reached": _count([told for told in old.values() if told.n > reached and told.n not in kept]),
        "over": end.over,
        "turn": end.turn,
        "phase": end.phase,
        "vp": dict(end.vp),
        "stops_at": open_question(carried.question, end, side) if carried.question else None,
    }


def _is_random(event: ev.Event) -> bool:
    """Whether the engine or a bot gave this answer, and with no seed might give another next time."""
    if isinstance(event, ev.ChoiceMade):
        return event.by not in (ev.PERSON, ev.FORCED)
    return is_chance(event) and getattr(event, "source", None) == "engine"


def _is_kept(old: ev.Event, new: ev.Event) -> bool:
    """A fresh roll that happens to show the same faces has not been kept."""
    return is_alike(old, new) and (not is_chance(new) or getattr(new, "original", None) is not None)


def _reached(line: Line, fork: int, carried: CarryResult) -> int:
    """The last old event that the new line has caught up with."""
    if carried.question is None:
        return len(line)
    last = max([fork, *carried.pairs])
    if carried.rejected and carried.rejected[-1].n > last:
        return carried.rejected[-1].n - 1
    for n, event in enumerate(line.events[last:], last + 1):
        is_order = isinstance(event, ev.ChoiceMade) and event.by != ev.FORCED
        if isinstance(event, ev.Answer | ev.UmpireEdited) and (is_order or line.step_start(n) > last):
            return n - 1
    return len(line)


def _stays(old: Mapping[int, NarratedEvent], kept: Mapping[int, int]) -> list[KeptAnswer]:
    stays: list[KeptAnswer] = [
        {
            "kind": "order",
            "was": order.n,
            "n": kept[order.n],
            "text": " ".join(retell([old[n] for n, _ in order.choices])),
        }
        for order in orders((n, told.event) for n, told in old.items())
        if order.by != ev.FORCED and all(n in kept for n, _ in order.choices)
    ]
    stays += [
        {"kind": "roll" if is_chance(old[was].event) else "edit", "was": was, "n": n, "text": old[was].text}
        for was, n in kept.items()
        if is_chance(old[was].event) or isinstance(old[was].event, ev.Input)
    ]
    return sorted(stays, key=lambda item: item["n"])


def _change(change: Change) -> ChangedOutcome:
    follows = change.after if change.after and any(told.event.cause == change.after.n for told in change.old) else None
    return {
        "was": change.old[0].n if change.old else None,
        "n": change.new[0].n if change.new else None,
        "turn": (change.old or change.new)[0].turn,
        "following": follows.text if follows else None,
        "before": retell(change.old),
        "after": retell(change.new),
    }


def _illegal(line: Line, old: Mapping[int, NarratedEvent], rejected: Rejected, side: str | None) -> IllegalOrder:
    """A refusal lists the other choices, which are for the side that gives the order to know."""
    told, step = old[rejected.n], range(line.step_start(rejected.n - 1) + 1, rejected.n + 1)
    said = [told]
    if isinstance(told.event, ev.ChoiceMade):
        *_, order = orders((n, old[n].event) for n in step if n in old)
        said = [old[n] for n, _ in order.choices]
    theirs = side is None or getattr(told.event, "side", None) == side
    return {
        "was": rejected.n,
        "text": " ".join(retell(said)),
        "rule": rejected.rule if theirs else None,
        "reason": rejected.reason if theirs else None,
    }


def _count(told: Sequence[NarratedEvent]) -> AnswerCounts:
    given = ((one.n, one.event) for one in told)
    return {
        "orders": sum(order.by != ev.FORCED for order in orders(given)),
        "rolls": sum(is_chance(one.event) for one in told),
        "edits": sum(isinstance(one.event, ev.Intervention) for one in told),
    }
