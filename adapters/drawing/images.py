"""A game's own pictures in a drawing: the map under the places, and the faces of counters."""

import re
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


def face_definitions(images: dict[str, Image], used_in: str | None = None) -> Markup:
    """Each picture once, for counters to refer to: all of them, or only those that some drawn text refers to."""
    wanted = None if used_in is None else set(_REFERENCE.findall(used_in))
    return joined(
        tag("image", id=f"picture-{image.id}", href=image.url, x=-FACE / 2, y=-FACE / 2, width=FACE, height=FACE)
        for image in {image.id: image for image in images.values()}.values()
        if wanted is None or image.id in wanted
    )


def face(image_id: str) -> Markup:
    return tag("use", href=f"#picture-{image_id}")
