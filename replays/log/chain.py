"""The hash chain: turns events into hashed rows, and parses rows back up to the first bad one."""

import reprlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import sha256
from typing import Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from hotwash.domain.engine.fast_events import gc_paused, slim
from hotwash.domain.errors import Refused
from hotwash.domain.events import Event, TaggedEvent
from hotwash.replays.log.journal import JOURNAL, Entry, TaggedEntry
from hotwash.replays.log.store import Row

ZERO = "0" * 64
"""The hash before the first."""

T = TypeVar("T", Event, Entry)


class ParsedRows(NamedTuple, Generic[T]):
    """The items up to the first bad row, and what is wrong with that row."""

    items: list[T]
    fault: str | None


def link(previous: str, kind: str, body: bytes) -> str:
    return sha256(f"{previous}\n{kind}\n".encode() + body).hexdigest()


def seal(stream: str, version: int, previous: str, items: Iterable[Event | Entry], start: int = 0) -> list[Row]:
    """Rows for items that follow this version and hash, in a stream that goes on from event `start`.

    An item that would not be read back as it is now is refused.
    """
    rows, read = [], _reader(stream)
    for number, item in enumerate(items, version + 1):
        try:
            body = _body(item, read)
        except ValueError as error:
            what = f"Journal entry {number}" if stream == JOURNAL else f"Event {start + number}"
            raise Refused(f"{what} ({item.type}) cannot be stored: {_cause(error)}. Nothing was written.") from None
        previous = link(previous, item.type, body)
        rows.append(Row(stream, number, item.type, previous, body))
    return rows


def parse(row: Row) -> Event | Entry:
    """What a sound row holds."""
    return _reader(row.stream)(row.body)


def format_version(items: Iterable[Event | Entry]) -> int:
    """The oldest version of the format that has all of their shapes."""
    return max((item.format_version() for item in items), default=1)


def read_events(rows: Sequence[Row], version: int, previous: str) -> ParsedRows[Event]:
    return _read(rows, version, previous, _events().validator.validate_json)


def read_entries(rows: Sequence[Row], version: int, previous: str) -> ParsedRows[Entry]:
    return _read(rows, version, previous, _entries().validator.validate_json)


def _read(rows: Sequence[Row], version: int, previous: str, parse: Callable[[bytes], T]) -> ParsedRows[T]:
    items: list[T] = []
    with gc_paused():
        for due, (_, number, kind, digest, body) in enumerate(rows, version + 1):
            if number != due:
                return ParsedRows(items, "it is missing, or out of order")
            if link(previous, kind, body) != digest:
                return ParsedRows(items, "it does not match its hash, so it has been changed or moved")
            try:
                item = parse(body)
            except ValidationError as error:
                return ParsedRows(items, _cause(error))
            if item.type != kind:
                return ParsedRows(items, "it is filed under the wrong type")
            slim(item)
            items.append(item)
            previous = digest
    return ParsedRows(items, None)


def _body(item: Event | Entry, read: Callable[[bytes], Event | Entry]) -> bytes:
    body = item.__pydantic_serializer__.to_json(item, exclude_none=True, warnings=False)
    given, back = vars(item), vars(read(body))
    if given != back:
        for field, value in back.items():
            if given[field] != value:
                raise ValueError(f"its {field}, {reprlib.repr(given[field])}, would be read as {reprlib.repr(value)}")
    return body


def _cause(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    fault = error.errors()[0]
    return f"it is not well formed ({'.'.join(map(str, fault['loc']))}: {fault['msg']})"


def _reader(stream: str) -> Callable[[bytes], Event | Entry]:
    return (_entries() if stream == JOURNAL else _events()).validator.validate_json


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(TaggedEvent)


@cache
def _entries() -> TypeAdapter[Entry]:
    return TypeAdapter(TaggedEntry)
