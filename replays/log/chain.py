"""The hash chain: sealing events into rows, and reading them back only as far as they are sound."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import sha256
from typing import Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from hotwash.domain.engine.fast_events import gc_paused, slim
from hotwash.domain.events import Event, TaggedEvent
from hotwash.replays.log.journal import Entry, TaggedEntry
from hotwash.replays.log.store import Row

ZERO = "0" * 64
"""The hash before the first."""

T = TypeVar("T", Event, Entry)


class Sound(NamedTuple, Generic[T]):
    """What could be read, and why the next row could not."""

    items: list[T]
    fault: str | None


def link(previous: str, kind: str, body: bytes) -> str:
    return sha256(f"{previous}\n{kind}\n".encode() + body).hexdigest()


def seal(stream: str, version: int, previous: str, items: Iterable[Event | Entry]) -> list[Row]:
    """Rows for items that follow this version and hash."""
    rows = []
    for number, item in enumerate(items, version + 1):
        body = item.__pydantic_serializer__.to_json(item, exclude_none=True, warnings="error")
        previous = link(previous, item.type, body)
        rows.append(Row(stream, number, item.type, previous, body))
    return rows


def read_events(rows: Sequence[Row], version: int, previous: str) -> Sound[Event]:
    return _read(rows, version, previous, _events().validator.validate_json)


def read_entries(rows: Sequence[Row], version: int, previous: str) -> Sound[Entry]:
    return _read(rows, version, previous, _entries().validator.validate_json)


def _read(rows: Sequence[Row], version: int, previous: str, parse: Callable[[bytes], T]) -> Sound[T]:
    items: list[T] = []
    with gc_paused():
        for due, (_, number, kind, digest, body) in enumerate(rows, version + 1):
            if number != due:
                return Sound(items, "it is missing, or out of order")
            if link(previous, kind, body) != digest:
                return Sound(items, "it does not match its hash, so it has been changed or moved")
            try:
                item = parse(body)
            except ValidationError as error:
                fault = error.errors()[0]
                return Sound(items, f"it is not well formed ({'.'.join(map(str, fault['loc']))}: {fault['msg']})")
            if item.type != kind:
                return Sound(items, "it is filed under the wrong type")
            slim(item)
            items.append(item)
            previous = digest
    return Sound(items, None)


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(TaggedEvent)


@cache
def _entries() -> TypeAdapter[Entry]:
    return TypeAdapter(TaggedEntry)
