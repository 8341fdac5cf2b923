"""Moves and shots, drawn as arrows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing.counters import SideStyle
from hotwash.adapters.drawing.sheet import COUNTER, Sheet
from hotwash.adapters.drawing.svg import INK, RED, WHITE, mixed, number, tag, trace
from hotwash.domain import events as ev
from hotwash.domain.maps.grids import Point
from hotwash.domain.state import State


class Arrow(NamedTuple):
    """A unit's move through some places, or its shot from the first place at the last."""

    unit: str
    side: str
    places: tuple[str, ...]
    shot: bool = False
    start: Point | None = None
    end: Point | None = None
    """Where the counters at its ends stand, if not in the middle of their places."""


def arrow_for(event: ev.Event, state: State) -> Arrow | None:
    """The arrow that shows an event, given the state just after it."""
    if isinstance(event, ev.UnitMoved) and event.origin and event.place and (unit := state.anyone(event.unit)):
        return Arrow(unit.id, unit.side, (event.origin, *(event.via or ()), event.place))
    if isinstance(event, ev.DiceRolled) and event.against and (unit := state.anyone(event.unit)) and unit.place:
        target = state.anyone(event.against)
        if aim := target.place if target else event.against:
            return Arrow(unit.id, unit.side, (unit.place, aim), shot=True)
    return None


def ends_of(sheet: Sheet, arrow: Arrow) -> list[Point]:
    """Where an arrow starts and ends, as far as those are on the map."""
    ends = (arrow.start, arrow.places[0]), (arrow.end, arrow.places[-1])
    return [point or sheet.at(place) for point, place in ends if place in sheet.shapes]


def arrow_svg(sheet: Sheet, state: State, arrow: Arrow, weight: float = 1, colour: str | None = None) -> Markup:
    """An arrow as SVG, or nothing if it is off the map, leaves its window, or is too short to draw."""
    places = [place for place in arrow.places if place in sheet.shapes]
    points = [sheet.at(place) for k, place in enumerate(places) if not k or place != places[k - 1]]
    if len(places) < max(len(arrow.places), 2):
        return Markup()
    points = [arrow.start or points[0], *points[1:-1], arrow.end or points[-1]]
    if math.dist(points[-2], points[-1]) < COUNTER / 2:
        return Markup()
    if sheet.window_at(points[0]) != sheet.window_at(points[-1]):
        return Markup()
    # A map of windows is looked at a part at a time, however large it is.
    width = 9 if sheet.windows else max(11, sheet.type_size * 0.4)
    usual = RED if arrow.shot else mixed(SideStyle.of(state.opening.rulebook, arrow.side).colour, INK, 0.15)
    return arrow_shape(points, colour or usual, width * weight, shot=arrow.shot)


def arrow_shape(points: Sequence[Point], colour: str, width: float, *, shot: bool) -> Markup:
    """An arrow that stops short of the counter at its end. A shot is dashed, and a move starts from a dot."""
    gap = min(COUNTER * 0.5, math.dist(points[-2], points[-1]) * 0.36)
    tip = towards(points[-1], points[-2], gap)
    start = towards(points[0], points[1], gap * 0.8) if shot else points[0]
    head = min(width * 3.2, math.dist(points[-2], tip) * 0.8)
    path = trace([start, *points[1:-1], towards(tip, points[-2], head * 0.7)])
    angle = math.degrees(math.atan2(points[-1][1] - points[-2][1], points[-1][0] - points[-2][0]))
    width *= 0.7 if shot else 1
    return tag(
        "g",
        tag("path", d=path, fill="none", stroke=WHITE, stroke_width=width * 1.6, stroke_opacity=0.85),
        tag(
            "path",
            d=trace([(0, 0), (-head, -head * 0.52), (-head * 0.75, 0), (-head, head * 0.52)], closed=True),
            transform=f"translate({round(tip[0])} {round(tip[1])}) rotate({round(angle)})",
            fill=colour,
            stroke=WHITE,
            stroke_width=width * 0.6,
            paint_order="stroke",
        ),
        tag(
            "path",
            d=path,
            fill="none",
            stroke=colour,
            stroke_width=width,
            stroke_dasharray=f"{number(width * 1.3)} {number(width * 1.9)}" if shot else None,
        ),
        Markup() if shot else tag("circle", cx=round(start[0]), cy=round(start[1]), r=width, fill=colour),
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
