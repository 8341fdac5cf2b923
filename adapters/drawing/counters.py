"""The faces of counters and tokens, each 100 across and centred on the origin."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing import images
from hotwash.adapters.drawing.svg import INK, PAPER, RED, WHITE, ems, is_dark, joined, mixed, placed, tag
from hotwash.adapters.drawing.symbols import symbol
from hotwash.domain.rulebook import Rulebook, Symbol

_OUTLINES = (
    "M-43-50H43q7 0 7 7V43q0 7-7 7H-43q-7 0-7-7V-43q0-7 7-7Z",
    "M-33-50H33L50-33V33L33 50H-33L-50 33V-33Z",
    "M-20-50H20q30 0 30 30V20q0 30-30 30H-20q-30 0-30-30V-20q0-30 30-30Z",
    "M-50-50H50V30L30 50H-30L-50 30Z",
)
"""Each side's counters are cut to their own shape, so that colour is never the only clue."""

_LONGEST_NAME = 5.8


class SideStyle(NamedTuple):
    """The colour and outline of a side's counters."""

    colour: str
    outline: str

    @classmethod
    def of(cls, rulebook: Rulebook, side: str) -> "SideStyle":
        if side not in rulebook.sides:
            return cls("#8a867a", _OUTLINES[0])
        return cls(rulebook.sides[side].colour, _OUTLINES[list(rulebook.sides).index(side) % len(_OUTLINES)])


@lru_cache(maxsize=4096)
def counter(style: SideStyle, sign: Symbol, name: str, strength: int | None, *, hidden: bool = False) -> Markup:
    """A unit's counter. With no strength it is drawn as a single figure."""
    ink = WHITE if is_dark(style.colour) else INK
    parts = [_blank(style)]
    if hidden:
        parts.append(hidden_rim(style))
    if strength is None:
        parts += [placed(0, -13, symbol(sign, ink), scale=1.25), _text(designation(name), 36, 25, 82, ink)]
    else:
        parts += [
            _text(designation(name), -28, 20, 82, ink),
            placed(0, -3, symbol(sign, ink)),
            _text(str(strength), 44, 33, 64, ink),
        ]
    return joined(parts)


@lru_cache(maxsize=4096)
def pictured(style: SideStyle, image: str, name: str, strength: int | None, *, hidden: bool = False) -> Markup:
    """A counter with a picture, framed in its side's colour. Any name and strength are on tabs at its edges."""
    ink, edge = WHITE if is_dark(style.colour) else INK, mixed(style.colour, INK, 0.7)
    parts = [_blank(style), images.face(image)]
    if name:
        parts.append(tag("rect", x=-41, y=-42, width=82, height=17, fill=style.colour))
        parts.append(_text(designation(name), -29, 19, 76, ink))
    if hidden:
        parts.append(hidden_rim(style))
    if strength is not None:
        parts.append(tag("rect", x=-22, y=25, width=44, height=28, rx=7, fill=style.colour, stroke=edge))
        parts.append(_text(str(strength), 48, 26, 40, ink))
    return joined(parts)


def _blank(style: SideStyle) -> Markup:
    shadow = tag("path", d=style.outline, transform="translate(3 4)", fill=INK, fill_opacity=0.4)
    edge = mixed(style.colour, INK, 0.7)
    return shadow + tag("path", d=style.outline, fill=style.colour, stroke=edge, stroke_width=2.5)


@lru_cache(maxsize=1024)
def casualty(grade: str, count: int, colour: str = RED) -> Markup:
    """A red cross for the living and a black saltire for the dead, ringed in their side's colour."""
    dead = grade == "dead"
    face = tag("circle", r=45, fill=INK if dead else WHITE, stroke=colour, stroke_width=11)
    cross = tag(
        "path",
        d="M-21-21L21 21M-21 21L21-21" if dead else "M0-29V29M-29 0H29",
        stroke=WHITE if dead else RED,
        stroke_width=12 if dead else 19,
    )
    return face + cross + (placed(40, -36, tally(count), scale=0.72) if count > 1 else Markup())


def prisoner(count: int, colour: str) -> Markup:
    """A prisoner's token: bars over his own side's colour."""
    face = tag("circle", r=45, fill=colour, stroke=WHITE, stroke_width=9)
    bars = tag("path", d="M-22-38V38M0-45V45M22-38V38", stroke=WHITE, stroke_width=8)
    return face + bars + (placed(40, -36, tally(count), scale=0.72) if count > 1 else Markup())


@lru_cache(maxsize=1024)
def marker(name: str, value: str) -> Markup:
    """A chit with the marker's name, and its value if that is short enough to print."""
    face = tag("circle", r=48, fill="#f3cf55", stroke=INK, stroke_width=3.5)
    if not value and " " in name:
        name, value = name.split(" ", 1)
    if not value:
        return face + _text(designation(name), 9, 28, 86, INK)
    return face + _text(designation(name), -7, 24, 82, INK) + _text(designation(value), 24, 32, 78, INK)


def tally(count: int) -> Markup:
    """A badge with the number of pieces in a pile."""
    return tag("circle", r=46, fill=PAPER, stroke=INK, stroke_width=7) + _text(str(count), 24, 68, 76, INK)


@lru_cache(maxsize=1)
def mask() -> Markup:
    """The back of a counter. Its question mark is a path, since text is laid out again whenever its counter moves."""
    mark = "M-15-15a15 14 0 1 1 23 12q-8 5-8 12M0 28v.1"
    back = tag("path", d=_OUTLINES[0], fill=INK, stroke=WHITE, stroke_width=7)
    return back + tag("path", d=mark, fill="none", stroke=WHITE, stroke_width=12, stroke_linecap="round")


def pointer(course: int, width: float, height: float) -> Markup:
    """An arrowhead at a counter's edge, so many degrees clockwise from north. The counter itself stays upright."""
    east, north = abs(math.sin(math.radians(course))), abs(math.cos(math.radians(course)))
    edge = 0.5 / max(east / width, north / height)
    turned = f"rotate({course}) translate(0 {-edge:.0f})"
    return tag("path", d="M0-21L17 5H-17Z", transform=turned, fill="#ffd83d", stroke=INK, stroke_width=4)


def hidden_rim(style: SideStyle) -> Markup:
    return tag("path", d=style.outline, fill="none", stroke=WHITE, stroke_width=6, stroke_dasharray="9 9")


def swatch(style: SideStyle) -> Markup:
    return tag("path", d=style.outline, fill=style.colour, stroke=mixed(style.colour, INK, 0.7), stroke_width=5)


def designation(name: str) -> str:
    """A name cut down to fit a counter. Numbers are kept, and words give way to initials from the left."""
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|[(),]", "", name).split()
    if ems(name) <= _LONGEST_NAME or not words:
        return name
    spelt = [k for k, word in enumerate(words) if not any(map(str.isdigit, word))]
    for k in spelt[:-1]:
        if ems(_joined_initials(words)) > _LONGEST_NAME:
            words[k] = words[k][0].upper()
    if spelt and ems(_joined_initials(words)) > _LONGEST_NAME:
        syllable = re.match(r".{3,5}(?<![aeiou-])(?=[aeiou-])|.{1,4}", words[spelt[-1]])
        words[spelt[-1]] = syllable[0] if syllable else ""
    return _joined_initials(words)[:12]


def _joined_initials(words: list[str]) -> str:
    return re.sub(r"\b([A-Z]) (?=[A-Z]\b|\d)", r"\1", " ".join(words))


def _text(text: str, baseline: float, size: float, width: float, ink: str) -> Markup:
    size = min(size, width / max(ems(text), 0.1))
    return tag("text", text, y=baseline, font_size=size, font_weight="bold", text_anchor="middle", fill=ink)
