"""Checks that new events name only the places, statuses, kinds, sides and rules that their game has."""

from collections.abc import Container, Iterator, Sequence
from functools import cache

from hotwash.domain import registry
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.events import Event, GameStarted

_FIELDS = {
    "place": ("place", "origin", "via"),
    "status": ("status",),
    "kind": ("kind",),
    "side": ("side", "seen_by", "known_to", "winner", "redeal"),
    "rule": ("rule",),
}
"""Each sort of name, and the fields of events that hold one or several."""


def check_names(opening: GameStarted, events: Sequence[Event], n: int = 0, earlier: Sequence[Event] = ()) -> None:
    """Check the events that are to follow event `n`.

    An older game must play on, so it may go on using a name from its `earlier` events, or cite a newer rule.
    """
    book = opening.rulebook
    known: dict[str, Container[str]] = {
        "place": opening.map.places,
        "status": book.statuses,
        "kind": book.kinds,
        "side": book.sides,
        "rule": book.rules,
    }
    excused: set[tuple[str, str]] | None = None
    for number, event in enumerate(events, n + 1):
        for what, name in _names(event):
            if name in known[what] or (what == "rule" and name in registry.ruleset(opening.ruleset).rulebook.rules):
                continue
            if excused is None:
                excused = {named for old in earlier for named in _names(old)}
            if (what, name) not in excused:
                raise Refused(
                    f"Event {number} ({event.type}) cannot be stored: this game has no {what} {quoted(str(name))}. "
                    f"Nothing was written. Tell the author of the rule set {opening.ruleset}."
                )


def _names(event: Event) -> Iterator[tuple[str, str]]:
    for what, field in _fields_of(type(event)):
        value = getattr(event, field)
        if isinstance(value, tuple):
            for name in value:
                yield what, name
        elif value is not None:
            yield what, value


@cache
def _fields_of(shape: type[Event]) -> list[tuple[str, str]]:
    return [(what, field) for what, fields in _FIELDS.items() for field in fields if field in shape.model_fields]
