"""The map of a turning point: only the part where it happened, so that a small picture can be read."""

from markupsafe import Markup

from hotwash.adapters.drawing.arrows import arrow_svg, ends_of
from hotwash.adapters.drawing.ground import ground, patterns
from hotwash.adapters.drawing.images import face_definitions
from hotwash.adapters.drawing.sheet import COUNTER, Box, Sheet
from hotwash.adapters.drawing.stacks import all_pieces
from hotwash.adapters.drawing.svg import PAPER, RED, SANS, joined, number, placed, tag
from hotwash.adapters.reports.blocks import CloseUp

_SHAPE = 16 / 9
_NARROWEST = 11 * COUNTER


def close_up(sheet: Sheet, block: CloseUp, ground_id: str | None = None) -> Markup:
    """An SVG that stands alone, or one for a page that has the ground under an id."""
    box = _frame(sheet, block)
    pieces = [piece for piece in all_pieces(sheet, block.state) if piece.at and box.grown(COUNTER).holds(piece.at)]
    outline: dict[str, str | float] = {
        "fill": RED,
        "fill_opacity": 0.15,
        "stroke": RED,
        "stroke_width": box.width / 200,
    }
    drawing = joined(
        [
            *(tag("circle", cx=x, cy=y, r=COUNTER * 0.9, **outline) for x, y in map(sheet.at, block.places)),
            *(placed(*piece.at, piece.face, scale=piece.scale) for piece in pieces if piece.at),
            *(arrow_svg(sheet, block.state, arrow, 0.7) for arrow in block.arrows),
        ]
    )
    if ground_id:
        under = tag("use", href=f"#{ground_id}")
    else:
        under = tag("defs", patterns(sheet), face_definitions(sheet.faces, drawing)) + ground(sheet)
    return tag(
        "svg",
        tag("rect", fill=PAPER, **box._asdict()),
        under,
        drawing,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, box)),
        font_family=SANS,
    )


def _frame(sheet: Sheet, block: CloseUp) -> Box:
    """Around the action, and within the map where it fits. With no action, the whole map."""
    points = [*map(sheet.at, block.places), *(end for arrow in block.arrows for end in ends_of(sheet, arrow))]
    whole = (points and sheet.window_at(points[0])) or (sheet.windows[0] if sheet.windows else sheet.page)
    points = [point for point in points if whole.holds(point)]
    around = Box.around(points).grown(1.5 * COUNTER) if points else whole
    width = max(around.width, around.height * _SHAPE, _NARROWEST)
    height, (x, y) = width / _SHAPE, around.middle
    return Box(_start(x, width, whole.x, whole.width), _start(y, height, whole.y, whole.height), width, height)


def _start(middle: float, length: float, edge: float, room: float) -> float:
    if length >= room:
        return edge + (room - length) / 2
    return min(max(middle - length / 2, edge), edge + room - length)
