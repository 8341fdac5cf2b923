"""The log as plain data, and the filters that pick from it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict, cast, get_args

from hotwash.domain.events import Event, RulesChanged, WholeUnit
from hotwash.domain.model import known
from hotwash.domain.rulebook import Rule
from hotwash.projections.narrative import NarratedEvent, narrate
from hotwash.projections.views import opening_of, seen

_NAMING_A_UNIT = ("unit", "against", "choice", "hit_by", "carrier")


class LogEntry(TypedDict):
    """The keys that every event has. Each also has the fields of its own type, as `domain/events.py` declares them."""

    n: int
    type: str
    turn: int
    phase: str
    cause: int | None
    rule: str | None
    seen_by: list[str] | None
    story: str
    hash: NotRequired[str]
    """Absent from a side's view."""


def entry(told: NarratedEvent, digest: str | None) -> LogEntry:
    fields = told.event.model_dump(mode="json")
    if fields.get("target", 0) is None:
        del fields["target"]
    head = {"n": told.n, "type": told.event.type, "turn": told.turn, "phase": told.phase}
    # A TypedDict cannot declare keys that vary with the type of event.
    return cast("LogEntry", head | fields | {"story": told.text} | ({"hash": digest} if digest else {}))


def involves(event: Event, unit: str) -> bool:
    return any(getattr(event, field, None) == unit for field in _NAMING_A_UNIT)


@dataclass(frozen=True)
class Filter:
    """An event passes if it matches every field that is given, by any one of that field's values."""

    turns: Collection[int] = ()
    units: Collection[str] = ()
    rules: Collection[str] = ()
    types: Collection[str] = ()

    @classmethod
    def typed(
        cls,
        events: Sequence[Event],
        side: str | None,
        turns: Iterable[int] = (),
        units: Iterable[str] = (),
        rules: Iterable[str] = (),
        types: Iterable[str] = (),
    ) -> "Filter":
        """A filter from typed words, each checked against what this side has seen."""
        met = {event.unit for _, event in seen(events, side) if isinstance(event, WholeUnit)} if units else set()
        kinds = [kind.model_fields["type"].default for kind in get_args(Event)]
        return cls(
            set(turns),
            {known("unit", unit, sorted(met)) for unit in units},
            {known("rule", rule, _rules_of(events)) for rule in rules},
            {known("type of event", kind.replace("-", "_"), kinds) for kind in types},
        )

    def passes(self, told: NarratedEvent) -> bool:
        return (
            (not self.turns or told.turn in self.turns)
            and (not self.units or any(involves(told.event, unit) for unit in self.units))
            and (not self.rules or told.event.rule in self.rules)
            and (not self.types or told.event.type in self.types)
        )


def entries(
    events: Sequence[Event], hashes: Sequence[str] | None, side: str | None, wanted: Filter, stop: int | None = None
) -> Iterator[LogEntry]:
    for told in narrate(events, side, stop=stop):
        if wanted.passes(told):
            yield entry(told, hashes[told.n - 1] if hashes and side is None else None)


def _rules_of(events: Sequence[Event]) -> dict[str, Rule]:
    """A change of rules keeps every earlier rule, so the last rulebook has them all."""
    changes = (event for event in reversed(events) if isinstance(event, RulesChanged))
    return (next(changes, None) or opening_of(events)).rulebook.rules
