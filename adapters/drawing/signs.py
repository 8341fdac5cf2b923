"""Every sign on a map that is not terrain or a unit's symbol. Pieces and the key both draw from this one list."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.svg import INK, placed, tag


class Details(NamedTuple):
    """What a sign is drawn from: how many it stands for, its side's colour, and a marker's words."""

    number: int = 1
    colour: str = INK
    name: str = ""
    value: str = ""


def _alone(given: Details) -> Markup:
    """A man who lies where he fell is what a player must not overlook, so he is larger, and has a halo."""
    halo = tag("circle", r=76, fill="#ffd83d", stroke=INK, stroke_width=5)
    return halo + placed(0, 0, counters.casualty("down", given.number, given.colour), scale=1.15)


class Sign(Enum):
    """A sign's name in the key, and how it is drawn."""

    WOUNDED = "Wounded, with a unit", lambda given: counters.casualty("down", given.number, given.colour)
    LYING = "Wounded, lying alone", _alone
    DEAD = "Dead", lambda given: counters.casualty("dead", given.number, given.colour)
    PRISONER = "Prisoner", lambda given: counters.prisoner(given.number, given.colour)
    MARKER = "Marker", lambda given: counters.marker(given.name, given.value)
    MASKED = "Masked from the other sides", lambda _: counters.mask()
    PILE = "How many are in a pile", lambda given: counters.tally(given.number)

    def __init__(self, meaning: str, draw: Callable[[Details], Markup]) -> None:
        self.meaning, self.draw = meaning, draw
