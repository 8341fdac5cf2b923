"""How two lines differ: where they fork, the first different answer, and where each has got to."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Generic, TypedDict, TypeVar

from hotwash.domain import events as ev
from hotwash.projections.board import Board, CasualtyInfo, UnitInfo, board
from hotwash.projections.losses import losses
from hotwash.projections.narrative import EventText, NarratedEvent, narrate
from hotwash.projections.views import seen
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_chance


class BranchEnd(TypedDict):
    name: str
    n: int
    turn: int
    phase: str
    over: bool
    result: str | None


class AnswerInfo(EventText):
    turn: int


class AnswerPair(TypedDict):
    """None stands for a line that has not answered yet."""

    a: AnswerInfo | None
    b: AnswerInfo | None


class CountPair(TypedDict):
    a: int
    b: int


Item = TypeVar("Item", UnitInfo, CasualtyInfo)


class ItemPair(TypedDict, Generic[Item]):
    """One unit or casualty on both lines. None stands for a line that does not have it."""

    id: str
    a: Item | None
    b: Item | None


class Diff(TypedDict):
    """How lines `a` and `b` differ. `fork` is the last event that they share. `losses` and `vp` are by side."""

    a: BranchEnd
    b: BranchEnd
    fork: int
    first_difference: AnswerPair | None
    units: list[ItemPair[UnitInfo]]
    casualties: list[ItemPair[CasualtyInfo]]
    losses: dict[str, CountPair]
    vp: dict[str, CountPair]
    caution: str | None
    """Set when the lines differ in a reading and also in their luck, which could be taken for the reading's effect."""


def diff(a: Line, b: Line, side: str | None = None) -> Diff:
    fork = a.shared_with(b)
    states = a.state(side=side), b.state(side=side)
    boards = board(states[0]), board(states[1])
    pairs = zip_longest(_answers(a, fork, side), _answers(b, fork, side))
    first = next((pair for pair in pairs if _answer_fields(pair[0]) != _answer_fields(pair[1])), None)
    return {
        "a": _summary(a, boards[0]),
        "b": _summary(b, boards[1]),
        "fork": fork,
        "first_difference": {"a": _answer_info(first[0]), "b": _answer_info(first[1])} if first else None,
        "units": _changes(boards[0]["units"], boards[1]["units"]),
        "casualties": _changes(boards[0]["casualties"], boards[1]["casualties"]),
        "losses": {name: {"a": lost, "b": losses(states[1])[name]} for name, lost in losses(states[0]).items()},
        "vp": {name: {"a": points, "b": boards[1]["vp"][name]} for name, points in boards[0]["vp"].items()},
        "caution": _luck_caution(a, b, fork, side) if states[0].readings != states[1].readings else None,
    }


def _luck_caution(a: Line, b: Line, fork: int, side: str | None) -> str | None:
    ours, theirs = (_chances(line, fork, side) for line in (a, b))
    # A line that has only gone further has the same luck as far as both go.
    if ours <= theirs or theirs <= ours:
        return None
    return (
        f"These lines read a rule differently, but their dice differ too: {len(ours - theirs):,} of the rolls on "
        f"{a.name} and {len(theirs - ours):,} on {b.name} were not made on the other. What differs may be luck, and "
        "does not show what the reading did."
    )


def _chances(line: Line, fork: int, side: str | None) -> set[str]:
    """The rolls and draws after the fork. One that was carried is known by its original."""
    made = ((n, event) for n, event in seen(line.events, side, fork) if is_chance(event))
    return {getattr(event, "original", None) or line.hashes[n - 1] for n, event in made}


def _answers(line: Line, fork: int, side: str | None) -> Iterator[NarratedEvent]:
    for told in narrate(line.events, side, line.state(fork, side)):
        if isinstance(told.event, ev.Answer | ev.Intervention):
            yield told


def _answer_fields(told: NarratedEvent | None) -> object:
    """What was answered, whoever gave the answer."""
    fields = ("type", "rule", "unit", "choice", "faces", "card", "words", "reading", "value")
    return told and [getattr(told.event, field, None) for field in fields]


def _answer_info(told: NarratedEvent | None) -> AnswerInfo | None:
    return {"n": told.n, "turn": told.turn, "text": told.text} if told else None


def _summary(line: Line, end: Board) -> BranchEnd:
    return {
        "name": line.name,
        "n": end["n"],
        "turn": end["turn"],
        "phase": end["phase"],
        "over": end["over"],
        "result": end["result"],
    }


def _changes(ours: list[Item], theirs: list[Item]) -> list[ItemPair[Item]]:
    a, b = ({item["id"]: item for item in items} for items in (ours, theirs))
    return [{"id": key, "a": a.get(key), "b": b.get(key)} for key in sorted(a | b) if a.get(key) != b.get(key)]
