"""Builds SVG elements with users' text escaped, and defines the colours and fonts that every drawing shares."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from hotwash.domain.maps.grids import Point

INK = "#23211c"
PAPER = "#f6f1e3"
WHITE = "#ffffff"
RED = "#c2261b"
SANS = "Arial, Helvetica, 'Liberation Sans', 'DejaVu Sans', sans-serif"
SERIF = "Georgia, 'Times New Roman', 'Liberation Serif', 'DejaVu Serif', serif"

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """An element. Children that are not `Markup` are escaped, and `stroke_width` is written `stroke-width`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(child if isinstance(child, Markup) else escape(_NOT_XML.sub(" ", child)) for child in children)
    return Markup(f"<{name}{written}>{inside}</{name}>" if children else f"<{name}{written}/>")


def joined(elements: Iterable[Markup]) -> Markup:
    return Markup("").join(elements)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def trace(points: Iterable[Point], *, closed: bool = False) -> str:
    """Path data through some points."""
    return "M" + "L".join(f"{round(x)} {round(y)}" for x, y in points) + ("Z" if closed else "")


def placed(x: float, y: float, *children: Markup, scale: float = 1) -> Markup:
    sized = "" if scale == 1 else f" scale({scale:.3f})"
    return tag("g", *children, transform=f"translate({number(x)} {number(y)}){sized}")


def ems(text: str) -> float:
    """About how wide bold text is, in units of its size. Fonts differ, so this errs on the wide side."""
    return sum(0.3 if c in " .,'ijlI1ft-" else 0.9 if c in "mwMW" else 0.72 if c.isupper() else 0.59 for c in text)


def mixed(colour: str, other: str, share: float) -> str:
    """A colour blended with a share of another."""
    return "#" + "".join(
        f"{round(a + (b - a) * share):02x}" for a, b in zip(_channels(colour), _channels(other), strict=True)
    )


def is_dark(colour: str) -> bool:
    red, green, blue = _channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue < 150


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
