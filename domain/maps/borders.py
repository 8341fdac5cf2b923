"""The border between two places, for drawing a river or a wall along it."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from hotwash.domain.maps.grids import Point, edges

_SLACK = 0.02
"""Two edges count as one if they are this close, as a share of the distance between the places."""


def border(a: Sequence[Point], b: Sequence[Point], a_at: Point, b_at: Point) -> list[tuple[Point, Point]]:
    """The stretches that two outlines share or, if there are none, a bar across the way from one to the other."""
    if shared := shared_stretches(a, b, _SLACK * math.dist(a_at, b_at)):
        return shared
    x, y = (a_at[0] + b_at[0]) / 2, (a_at[1] + b_at[1]) / 2
    east, south = (b_at[1] - a_at[1]) / 6, (a_at[0] - b_at[0]) / 6
    return [((x - east, y - south), (x + east, y + south))]


def shared_stretches(a: Sequence[Point], b: Sequence[Point], slack: float) -> list[tuple[Point, Point]]:
    """Where two outlines run together, no further apart than `slack`."""
    return [stretch for ours, theirs in product(edges(a), edges(b)) for stretch in _overlap(ours, theirs, slack)]


def _overlap(ours: tuple[Point, Point], theirs: tuple[Point, Point], slack: float) -> Iterator[tuple[Point, Point]]:
    (x, y), end = ours
    if not (length := math.dist(*ours)):
        return
    east, south = (end[0] - x) / length, (end[1] - y) / length
    if all(abs((px - x) * south - (py - y) * east) <= slack for px, py in theirs):
        near, far = sorted((px - x) * east + (py - y) * south for px, py in theirs)
        near, far = max(near, 0), min(far, length)
        if far - near > slack:
            yield (x + east * near, y + south * near), (x + east * far, y + south * far)
