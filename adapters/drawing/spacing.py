"""Spreading a stack out within its place, so that every piece can be read."""

import math
from functools import lru_cache

from hotwash.adapters.drawing.sheet import COUNTER, Box
from hotwash.domain.maps.grids import Point

PITCH = COUNTER * 1.07
SMALLEST = 0.56
"""Counters shrink this far to lie side by side. After that they overlap."""


@lru_cache(maxsize=4096)
def spread(room: Box, at: Point, count: int) -> tuple[list[Point], float, bool]:
    """Where each of some counters stands, their scale, and whether they overlap."""
    if count < 2:
        return [at] * count, max(min(1, min(room.width, room.height) / COUNTER), 0.8), False

    def fit(columns: int) -> float:
        return min(1, room.width / (columns * PITCH), room.height / (math.ceil(count / columns) * PITCH))

    columns = max(range(1, count + 1), key=lambda k: (round(fit(k), 2), -abs(k - math.sqrt(count) - 0.4)))
    rows, scale = math.ceil(count / columns), max(fit(columns), SMALLEST)
    pitch = PITCH * scale
    if count == 2 and fit(columns) < 0.6:  # two counters are clearest one askew on the other
        shift = max(min(room.width, room.height) - COUNTER * 0.72, 36) / 2
        return [(at[0] - shift, at[1] - shift), (at[0] + shift, at[1] + shift)], 0.72, False
    across = row(room, at, columns, pitch)
    down = row(Box(room.y, room.x, room.height, room.width), at[::-1], rows, pitch)
    points = [(across[k % columns][0], down[k // columns][0]) for k in range(count)]
    return points, scale, fit(columns) < SMALLEST * 0.8


def row(room: Box, at: Point, count: int, pitch: float) -> list[Point]:
    """Points in a level row about a point, squeezed and shifted to stay within a room."""
    step = min(pitch, max(room.width - pitch, pitch * 0.6) / (count - 1)) if count > 1 else 0
    length = step * (count - 1)
    least, most = room.x + pitch / 2, room.x + room.width - pitch / 2 - length
    first = min(max(at[0] - length / 2, least), most) if least <= most else (least + most) / 2
    return [(first + step * k, at[1]) for k in range(count)]
