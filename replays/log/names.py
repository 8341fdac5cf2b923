"""Checks that new events name only the places, statuses, kinds, sides and rules that their game has."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import TypeAlias

from hotwash.domain import registry
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.events import Event, GameStarted, RulebookExtended, RulesChanged

Known: TypeAlias = dict[str, Container[str]]

_FIELDS = {
    "place": ("place", "origin", "via"),
    "status": ("status",),
    "kind": ("kind",),
    "side": ("side", "seen_by", "known_to", "winner", "redeal", "opposed"),
    "rule": ("rule",),
}
"""Each sort of name, and the fields of events that hold one or several."""


def check_names(opening: GameStarted, events: Sequence[Event], n: int = 0, earlier: Sequence[Event] = ()) -> None:
    """Check the events that are to follow event `n`.

    An older game must play on, so it may go on using a name from its `earlier` events, or cite a newer rule.
    """
    for event in events:
        if type(event) is RulebookExtended:
            opening = event.applied_to(opening)
    known = _known(opening)
    excused: set[tuple[str, str]] | None = None
    for number, what, name in _unknown(known, events, n):
        if what == "rule" and name in registry.ruleset(opening.ruleset).rulebook.rules:
            continue
        adopted = (event for event in (*earlier, *events) if isinstance(event, RulesChanged))
        if what == "rule" and any(name in event.rulebook.rules for event in adopted):
            continue
        if excused is None:
            excused = {found[1:] for found in _unknown(known, earlier, 0)}
        if (what, name) not in excused:
            raise Refused(
                f"Event {number} ({events[number - n - 1].type}) cannot be stored: this game has no {what} "
                f"{quoted(name)}. Nothing was written. Tell the author of the rule set {opening.ruleset}."
            )


def _known(opening: GameStarted) -> Known:
    book, places = opening.rulebook, opening.map.places
    return {"place": places, "status": book.statuses, "kind": book.kinds, "side": book.sides, "rule": book.rules}


def _unknown(known: Known, events: Sequence[Event], n: int) -> Iterator[tuple[int, str, str]]:
    """Each unknown name, after its event's number and what sort of name it is."""
    for number, event in enumerate(events, n + 1):
        values = vars(event)
        for what, field in _fields_of(type(event)):
            value = values[field]
            if value is None or value in known[what]:
                continue
            if field == "opposed":
                value = value.side or ()
            for name in value if isinstance(value, tuple) else (value,):
                if name not in known[what]:
                    yield number, what, name


@cache
def _fields_of(shape: type[Event]) -> list[tuple[str, str]]:
    return [(what, field) for what, fields in _FIELDS.items() for field in fields if field in shape.model_fields]
