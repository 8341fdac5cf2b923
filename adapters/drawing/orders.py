"""An order drawn on the map: a ring round its unit, arrows for its moves and shots, and a badge where each ends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from markupsafe import Markup

from hotwash.adapters.drawing.arrows import Arrow, arrow_svg, ends_of, towards
from hotwash.adapters.drawing.sheet import COUNTER, Sheet
from hotwash.adapters.drawing.stacks import Piece
from hotwash.adapters.drawing.svg import RED, WHITE, joined, placed, tag, trace
from hotwash.domain.maps.grids import Point
from hotwash.domain.state import State

Role: TypeAlias = Literal["played", "better", "tried", "hint"]


class Style(NamedTuple):
    """Orders often share a unit or a route, so each role has its own size of ring, corner and width of arrow."""

    colour: str
    sign: str
    ring: int
    corner: Point
    weight: float


_BETTER = Style("#08734a", "M-22 2L-7 17L22-17", 62, (1, -1), 0.6)
STYLES: dict[Role, Style] = {
    "played": Style(RED, "M-18-18L18 18M18-18L-18 18", 54, (-1, -1), 0.95),
    "tried": Style("#1d68c4", "M-14-12C-14-32 16-30 15-12C14-2 0-2 0 9M0 26v1", 70, (1, 1), 0.78),
    "better": _BETTER,
    "hint": _BETTER._replace(weight=0.8),
}
_BADGE = COUNTER / 200
"""The scale of a badge on a place."""


class Intent(NamedTuple):
    """What an order sets out to do, and the units and places that it names."""

    arrows: Sequence[Arrow]
    named: Sequence[str]


class Drawn(NamedTuple):
    svg: Markup
    points: list[Point]
    """What a view must hold to show it."""


def badge(role: Role) -> Markup:
    """A sign, 100 across, that tells orders apart without colour."""
    style = STYLES[role]
    return joined(
        [
            tag("circle", r=46, fill=style.colour, stroke=WHITE, stroke_width=8),
            tag("path", d=style.sign, fill="none", stroke=WHITE, stroke_width=12, stroke_linecap="round"),
        ]
    )


def draw_order(sheet: Sheet, state: State, counters: Mapping[str, Piece], intent: Intent, role: Role) -> Drawn:
    """`counters` are the units of `state`, as they are drawn. Whatever is off the map is left out."""
    style = STYLES[role]
    places = [name for name in intent.named if name in sheet.shapes and name not in counters]
    places += [arrow.places[-1] for arrow in intent.arrows if not arrow.shot and arrow.places[-1] in sheet.shapes]
    middles = {place: sheet.at(place) for place in places}
    ringed = {piece.at: piece for name in intent.named if (piece := counters.get(name)) and piece.at}
    arrows = [_from_edge(sheet, arrow, ringed) for arrow in intent.arrows]
    parts = [
        *(tag("path", d=trace(sheet.shapes[one], closed=True), fill=style.colour, fill_opacity=0.2) for one in middles),
        *(placed(*at, *_ring(style), scale=piece.scale) for at, piece in ringed.items()),
        *(arrow_svg(sheet, state, arrow, style.weight, style.colour) for arrow in arrows),
        *(placed(*_beside(at, style, COUNTER * 0.16), badge(role), scale=_BADGE) for at in middles.values()),
    ]
    # An order that goes nowhere has its badge on the last unit that it names, which is its target if it has one.
    for at, piece in [] if middles else list(ringed.items())[-1:]:
        parts.append(placed(*_beside(at, style, style.ring * piece.scale), badge(role), scale=piece.scale / 2))
    return Drawn(joined(parts), [*ringed, *middles.values(), *(end for one in arrows for end in ends_of(sheet, one))])


def _ring(style: Style) -> Iterator[Markup]:
    box = {"x": -style.ring, "y": -style.ring, "width": 2 * style.ring, "height": 2 * style.ring, "rx": 12}
    yield tag("rect", **box, fill="none", stroke=WHITE, stroke_width=11)
    yield tag("rect", **box, fill="none", stroke=style.colour, stroke_width=7)


def _beside(point: Point, style: Style, distance: float) -> Point:
    return point[0] + style.corner[0] * distance, point[1] + style.corner[1] * distance


def _from_edge(sheet: Sheet, arrow: Arrow, counters: Mapping[Point, Piece]) -> Arrow:
    """A move that starts at the edge of its counter, which can then still be read."""
    if arrow.shot or arrow.start is None or arrow.start not in counters or arrow.places[1] not in sheet.shapes:
        return arrow
    return arrow._replace(start=towards(arrow.start, sheet.at(arrow.places[1]), counters[arrow.start].scale * 52))
