"""How two lines differ: where they fork, the first different answer, and where each has got to."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from hotwash.domain import events as ev
from hotwash.projections.board import board
from hotwash.projections.losses import losses
from hotwash.projections.narrative import Told, narrate
from hotwash.replays.log.lines import Line


def diff(a: Line, b: Line, side: str | None = None) -> dict[str, Any]:
    fork = a.shared_with(b)
    states = a.state(side=side), b.state(side=side)
    boards = board(states[0]), board(states[1])
    pairs = zip_longest(_answers(a, fork, side), _answers(b, fork, side))
    first = next((pair for pair in pairs if _said(pair[0]) != _said(pair[1])), None)
    return {
        "a": _summary(a, boards[0]),
        "b": _summary(b, boards[1]),
        "fork": fork,
        "first_difference": first and {"a": _told(first[0]), "b": _told(first[1])},
        "units": _changes(boards[0]["units"], boards[1]["units"]),
        "casualties": _changes(boards[0]["casualties"], boards[1]["casualties"]),
        "losses": {name: {"a": lost, "b": losses(states[1])[name]} for name, lost in losses(states[0]).items()},
        "vp": {name: {"a": points, "b": boards[1]["vp"][name]} for name, points in boards[0]["vp"].items()},
    }


def _answers(line: Line, fork: int, side: str | None) -> Iterator[Told]:
    for told in narrate(line.events, side, line.state(fork, side)):
        if isinstance(told.event, ev.Answer | ev.UmpireEdited | ev.ReadingChanged):
            yield told


def _said(told: Told | None) -> object:
    """What was answered, whoever gave the answer."""
    fields = ("type", "rule", "unit", "choice", "faces", "card", "words", "reading", "value")
    return told and [getattr(told.event, field, None) for field in fields]


def _told(told: Told | None) -> dict[str, Any] | None:
    return {"n": told.n, "turn": told.turn, "text": told.text} if told else None


def _summary(line: Line, shown: Mapping[str, Any]) -> dict[str, Any]:
    return {"name": line.name} | {key: shown[key] for key in ("n", "turn", "phase", "over", "result")}


def _changes(ours: list[dict[str, Any]], theirs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    a, b = ({item["id"]: item for item in items} for items in (ours, theirs))
    return [{"id": key, "a": a.get(key), "b": b.get(key)} for key in sorted(a | b) if a.get(key) != b.get(key)]
