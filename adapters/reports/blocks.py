"""A document as a list of blocks, which is written once and can then be set as HTML or as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from hotwash.adapters.drawing.arrows import Arrow
from hotwash.domain.state import State


@dataclass(frozen=True)
class Link:
    """Words that lead to a moment of the game. With no words, the event's number stands for them."""

    n: int
    text: str = ""
    branch: str | None = None
    compare: str | None = None


@dataclass(frozen=True)
class Strong:
    text: str


Span: TypeAlias = str | Link | Strong
Words: TypeAlias = Span | tuple[Span, ...]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    words: Words
    aside: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Words]
    numbered: bool = False


@dataclass(frozen=True)
class Table:
    """A column whose name ends in `>` holds figures."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Words]]


@dataclass(frozen=True)
class Position:
    name: str
    caption: str
    state: State
    arrows: Sequence[Arrow] = ()


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str
    svg: str


Block: TypeAlias = Heading | Paragraph | Bullets | Table | Position | Figure


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Debrief:
    title: str
    subtitle: str
    sections: Sequence[Section]


def spans(words: Words) -> tuple[Span, ...]:
    return words if isinstance(words, tuple) else (words,)
