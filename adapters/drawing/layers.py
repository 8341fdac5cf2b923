"""Counters that are drawn from their own layers of pictures and text, with no frame of ours."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing.images import Faces, stretched
from hotwash.adapters.drawing.svg import INK, WHITE, ems, joined, number, tag
from hotwash.domain.appearance import Layer

_SMALLEST = 0.01
"""In the map's units, which may be pixels or whole hexes."""


class Layered(NamedTuple):
    """A face whose longer side is 100, the map's units that this stands for, and the face's width and height."""

    face: Markup
    across: float
    width: float
    height: float

    def hidden_rim(self) -> Markup:
        box = {"x": -self.width / 2, "y": -self.height / 2, "width": self.width, "height": self.height}
        return tag("rect", fill="none", stroke=WHITE, stroke_width=6, stroke_dasharray="9 9", **box)


def layered(faces: Faces, layers: Sequence[Layer]) -> Layered | None:
    """The face that some layers make. There is none if the lowest picture is missing, or nothing would show."""
    shown = [layer for layer in layers if (layer.picture or layer.text) and min(_size(layer)) > 0]
    pictures = [layer for layer in shown if layer.picture]
    if not shown or (pictures and not faces.get(pictures[0].picture)):
        return None
    # A label may hang outside its counter, and does not make the counter any larger.
    reaches = [_reach(layer) for layer in pictures or shown]
    width, height = (2 * max(reach[k] for reach in reaches) for k in (0, 1))
    across = max(width, height)
    if not _SMALLEST <= across < math.inf:
        return None
    scale = 100 / across
    return Layered(joined(_drawn(faces, layer, scale) for layer in shown), across, width * scale, height * scale)


def _size(layer: Layer) -> tuple[float, float]:
    width, height = layer.size
    return (width, height) if layer.picture else ((ems(layer.text or "") + 0.2) * height, height * 1.2)


def _reach(layer: Layer) -> tuple[float, float]:
    """How far it lies from the counter's middle, across and down, before it is turned."""
    (x, y), (width, height) = layer.at, _size(layer)
    return abs(x) + width / 2, abs(y) + height / 2


def _drawn(faces: Faces, layer: Layer, scale: float) -> Markup:
    x, y, width, height = (measure * scale for measure in (*layer.at, *_size(layer)))
    if layer.picture:
        image = faces.get(layer.picture)
        drawn = stretched(image, x, y, width, height) if image else Markup()
    else:
        size, ink = layer.size[1] * scale, layer.colour or INK
        drawn = tag("text", layer.text or "", x=x, y=y + size * 0.35, font_size=size, text_anchor="middle", fill=ink)
        if fill := layer.background:
            drawn = tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, fill=fill) + drawn
    return tag("g", drawn, transform=f"rotate({number(layer.angle)})") if layer.angle else drawn
