"""A game's own pictures in a drawing: the map under the places, and the faces of counters."""

import re
from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing.svg import joined, tag

FACE = 80
"""A picture's width on a counter. It fits inside every side's outline."""


_REFERENCE = re.compile("#picture-([0-9a-f]+)")


class Image(NamedTuple):
    """A checked picture, as a data URL. Its size is in the pixels that the scenario measures, even if it was shrunk."""

    id: str
    url: str
    width: int
    height: int


class Faces:
    """The pictures for counters, each loaded when it is first drawn."""

    def __init__(self, load: Callable[[str], Image | None] = lambda _: None) -> None:
        self._load = load
        self._by_id: dict[str, Image] = {}

    def get(self, name: str | None) -> Image | None:
        """The picture that a scenario calls this, unless it is missing or unsound."""
        if image := self._load(name) if name else None:
            self._by_id[image.id] = image
        return image

    def definitions(self, drawn: str) -> dict[str, Markup]:
        """By id, the pictures that some drawn text refers to. Any other might give away a hidden unit."""
        box = {"x": -FACE / 2, "y": -FACE / 2, "width": FACE, "height": FACE}
        return {
            name: tag("image", id=f"picture-{name}", href=self._by_id[name].url, **box)
            for name in sorted(self._by_id.keys() & _REFERENCE.findall(drawn))
        }


def face_definitions(faces: Faces, drawn: str) -> Markup:
    return joined(faces.definitions(drawn).values())


def face(image_id: str) -> Markup:
    return tag("use", href=f"#picture-{image_id}")


def stretched(image: Image, x: float, y: float, width: float, height: float) -> Markup:
    """A counter's picture at this size, with its middle at a point."""
    fit = FACE / max(image.width, image.height)
    across, down = width / (image.width * fit), height / (image.height * fit)
    return tag("use", href=f"#picture-{image.id}", transform=f"matrix({across:.4g} 0 0 {down:.4g} {x:.4g} {y:.4g})")
