"""A document as a list of blocks, which can be rendered as HTML or as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from hotwash.adapters.drawing.arrows import Arrow
from hotwash.domain.state import State


@dataclass(frozen=True)
class Link:
    """A link to an event. With no text, it shows the event's number."""

    n: int
    text: str = ""
    branch: str | None = None
    compare: str | None = None


@dataclass(frozen=True)
class Strong:
    text: str


Span: TypeAlias = str | Link | Strong
RichText: TypeAlias = Span | tuple[Span, ...]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    words: RichText
    aside: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[RichText]
    numbered: bool = False


@dataclass(frozen=True)
class Table:
    """A table. A column whose name ends in `>` holds figures, and is aligned right."""

    columns: Sequence[str]
    rows: Sequence[Sequence[RichText]]


@dataclass(frozen=True)
class Position:
    """A map of a position."""

    name: str
    caption: str
    state: State
    arrows: Sequence[Arrow] = ()


@dataclass(frozen=True)
class CloseUp:
    """Some words, with a map of the places that they are about."""

    name: str
    words: RichText
    state: State
    places: Sequence[str]
    arrows: Sequence[Arrow] = ()


@dataclass(frozen=True)
class Figure:
    """A chart."""

    name: str
    caption: str
    svg: str


Block: TypeAlias = Heading | Paragraph | Bullets | Table | Position | CloseUp | Figure


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Debrief:
    title: str
    subtitle: str
    opening: Sequence[Section]
    """The first screen."""
    body: Sequence[Section]
    appendices: Sequence[Section]


def spans(words: RichText) -> tuple[Span, ...]:
    return words if isinstance(words, tuple) else (words,)
