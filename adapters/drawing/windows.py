"""A map of several windows: their boards, and the part of one that a report shows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from hotwash.adapters.drawing.sheet import COUNTER, Box, Sheet
from hotwash.adapters.drawing.svg import INK, PAPER, WHITE, joined, mixed, number, tag
from hotwash.domain.maps.grids import Point

READABLE = 28 * COUNTER
"""The longest side of a printed map on which counters can still be read."""

_BLEED = 1
"""Boards overlap by this much, or a hairline would show between them."""


def boards(sheet: Sheet) -> Iterator[Markup]:
    """Each window that is on the sheet, with its boards. A picture that several boards show is written once."""
    pictures: dict[str, Markup] = {}
    for window, frame in zip(sheet.chart.windows, sheet.windows, strict=True):
        if not frame.overlaps(sheet.extent):
            continue
        yield tag("rect", fill=WHITE, stroke=mixed(INK, PAPER, 0.6), stroke_width=3, **frame._asdict())
        for board in window.boards:
            box, image = sheet.box(board.at, board.size), sheet.boards.get(board.file or "")
            if image and box.overlaps(sheet.extent):
                name, way = f"board-{image.id}", -1 if board.reversed else 1
                pictures[name] = tag(
                    "image", id=name, href=image.url, x=-50, y=-50, width=100, height=100, preserveAspectRatio="none"
                )
                box = box.grown(_BLEED if len(window.boards) > 1 else 0)
                x, y = map(number, box.middle)
                place = f"matrix({way * box.width / 100:g} 0 0 {way * box.height / 100:g} {x} {y})"
                yield tag("use", href=f"#{name}", transform=place)
    yield tag("defs", joined(pictures.values()))


def frame(sheet: Sheet, action: Sequence[Point], pieces: Sequence[Point]) -> Box:
    """The main window if it can be read whole, or else its part with the action, or with no action, the pieces."""
    main = sheet.windows[0]
    points = [point for point in action if main.holds(point)] or [point for point in pieces if main.holds(point)]
    if max(main.width, main.height) <= READABLE or not points:
        return main
    if max(Box.around(points)[2:]) > 2 * READABLE:
        points = _busiest(points)
    around = Box.around(points).grown(2 * COUNTER)
    width = min(max(around.width, around.height, READABLE * 0.75), main.width)
    height = min(max(around.height, width * 0.6), main.height)
    x, y = around.middle
    west = min(max(x - width / 2, main.x), main.x + main.width - width)
    north = min(max(y - height / 2, main.y), main.y + main.height - height)
    return Box(west, north, width, height)


def _busiest(points: Sequence[Point]) -> list[Point]:
    """The points in and around the square that has most of them."""
    side = READABLE / 2
    (column, row), _ = Counter((x // side, y // side) for x, y in points).most_common(1)[0]
    return [(x, y) for x, y in points if abs(x // side - column) <= 1 and abs(y // side - row) <= 1]
