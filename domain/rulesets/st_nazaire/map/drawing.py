"""The harbour as a chart that any renderer can draw."""

import math
from collections.abc import Iterator

from hotwash.domain.kit import Chart, Line, Place, grids, titled
from hotwash.domain.rulesets.st_nazaire.map.schema import LINE_TERRAINS, SINGLE, Area, Harbour, Water


def draw(harbour: Harbour) -> Chart:
    return Chart(
        terrains=harbour.terrains,
        places=tuple(_places(harbour)),
        lines=tuple(_movement_lines(harbour)),
        labels=harbour.labels,
        counter=harbour.counter,
        credit="A house sketch of St. Nazaire in 1942, not to scale.",
    )


def _places(harbour: Harbour) -> Iterator[Place]:
    for place, region in {**harbour.scenery, **harbour.waters, **harbour.areas}.items():
        yield Place(
            id=place,
            terrain=region.terrain,
            shape=region.shape,
            at=region.at,
            neighbours=region.joins if isinstance(region, Water) else tuple(harbour.lines.get(place, ())),
            name=region.name or titled(place),
            label=place.removeprefix("area-") if place in harbour.areas else None,
        )


def _movement_lines(harbour: Harbour) -> Iterator[Line]:
    for here, ends in harbour.lines.items():
        for there, cost in ends.items():
            if here < there:
                yield Line(
                    terrain=LINE_TERRAINS[cost],
                    points=_crossing(harbour.areas[here], harbour.areas[there], harbour.counter * 0.3),
                    width=harbour.counter * (0.08 if cost == SINGLE else 0.2),
                    style="solid" if cost == SINGLE else "double",
                )


def _crossing(here: Area, there: Area, half: float) -> tuple[grids.Point, grids.Point]:
    """A short tie across the border of two areas, clear of their numbers and counters. With no border, a whole line."""
    shared = [corner for corner in here.shape if _on_outline(corner, there, half / 2)]
    shared += [corner for corner in there.shape if _on_outline(corner, here, half / 2)]
    ends = max(((a, b) for a in shared for b in shared), key=lambda pair: math.dist(*pair), default=None)
    if ends is None or (length := math.dist(*ends)) < half:
        return here.at, there.at
    (x, y), (far_x, far_y) = sorted(ends)
    across_x, across_y = half * (y - far_y) / length, half * (far_x - x) / length
    # An area's number is printed under the middle of its northern border.
    along = 0.2 if far_x - x > 2 * abs(far_y - y) else 0.5
    x, y = x + along * (far_x - x), y + along * (far_y - y)
    return (round(x - across_x, 2), round(y - across_y, 2)), (round(x + across_x, 2), round(y + across_y, 2))


def _on_outline(point: grids.Point, area: Area, slack: float) -> bool:
    spot, corners = complex(*point), [complex(*corner) for corner in area.shape]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        along = min(max(((spot - start) / (end - start)).real, 0), 1) if start != end else 0
        if abs(start + along * (end - start) - spot) <= slack:
            return True
    return False
