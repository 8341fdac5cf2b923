"""A whole position as one picture: the map, its pieces, the units that wait off it, and the key."""

from collections.abc import Sequence

from markupsafe import Markup

from hotwash.adapters.drawing.arrows import Arrow, arrow_svg, ends_of
from hotwash.adapters.drawing.ground import ground, patterns
from hotwash.adapters.drawing.images import face_definitions
from hotwash.adapters.drawing.key import Entry, key
from hotwash.adapters.drawing.sheet import COUNTER, Box, Sheet
from hotwash.adapters.drawing.stacks import Piece, all_pieces
from hotwash.adapters.drawing.svg import INK, PAPER, SANS, ems, joined, mixed, number, placed, tag
from hotwash.adapters.drawing.windows import frame
from hotwash.domain.state import State


def picture(state: State, arrows: Sequence[Arrow] = (), *, sheet: Sheet | None = None) -> Markup:
    """A position as a self-contained SVG file."""
    sheet, every = _framed(sheet or Sheet(state.opening.map), state, arrows)
    drawing, bottom = _position(sheet, state, every, arrows, ground(sheet))
    legend, bottom = _flow(sheet, key(sheet, state.opening.rulebook, state), bottom, 1.5)
    if sheet.chart.credit:
        size = min(sheet.type_size * 0.75, sheet.extent.width / ems(sheet.chart.credit))
        faint = mixed(INK, PAPER, 0.35)
        legend += tag("text", sheet.chart.credit, x=sheet.extent.x, y=bottom + size, font_size=size, fill=faint)
        bottom += size * 2
    return _svg(sheet, bottom, tag("defs", patterns(sheet), face_definitions(sheet.faces, drawing)), drawing, legend)


def inset(sheet: Sheet, state: State, arrows: Sequence[Arrow], ground_id: str) -> tuple[Markup, Box]:
    """A picture for a page that holds many, with the ground once under an id, and the part of the map that it shows."""
    sheet, every = _framed(sheet, state, arrows)
    drawing, bottom = _position(sheet, state, every, arrows, tag("use", href=f"#{ground_id}"))
    return _svg(sheet, bottom, drawing), sheet.page


def _framed(sheet: Sheet, state: State, arrows: Sequence[Arrow]) -> tuple[Sheet, list[Piece]]:
    """The part of the map to show, and its pieces."""
    every = all_pieces(sheet, state)
    if not sheet.windows:
        return sheet, every
    ends = [end for arrow in arrows for end in ends_of(sheet, arrow)]
    part = frame(sheet, ends, [piece.at for piece in every if piece.at])
    shown = [piece for piece in every if not piece.at or part.grown(piece.scale * COUNTER / 2).holds(piece.at)]
    return sheet.cropped(part), shown


def _position(
    sheet: Sheet, state: State, every: Sequence[Piece], arrows: Sequence[Arrow], under: Markup
) -> tuple[Markup, float]:
    """The ground, arrows and pieces as SVG, and the y of their lower edge. Arrows may be many, so they lie beneath."""
    weight = 1 if len(arrows) < 5 else 0.65
    drawing = under + joined(arrow_svg(sheet, state, arrow, weight) for arrow in arrows)
    drawing += joined(placed(*piece.at, piece.face, scale=piece.scale) for piece in every if piece.at)
    if sheet.windows:  # an inner picture cuts off whatever lies outside it
        drawing = tag("svg", drawing, viewBox=" ".join(map(number, sheet.extent)), **sheet.extent._asdict())
    bottom = sheet.page.y + sheet.page.height - sheet.type_size
    if waiting := [Entry(piece.face, "") for piece in every if not piece.at]:
        tray, bottom = _flow(sheet, [Entry(Markup(), "Off the map"), *waiting], bottom, 2.9)
        drawing += tray
    return drawing, bottom


def _flow(sheet: Sheet, entries: Sequence[Entry], top: float, lines: float) -> tuple[Markup, float]:
    """Entries in wrapped rows below the map, each picture `lines` high, and the y of their lower edge."""
    size, left = sheet.type_size, sheet.extent.x
    height = size * lines
    x, y, parts = left, top + height * 0.6, []
    for face, name in entries:
        indent = height * 1.15 if face else 0
        width = indent + (ems(name) * size * 0.95 + size if name else 0)
        if x > left and x + width > left + sheet.extent.width:
            x, y = left, y + height * 1.2
        parts.append(placed(x + height / 2, y, face, scale=height / 100))
        parts.append(tag("text", name, x=x + indent + size * 0.1, y=y + size * 0.35, font_size=size, fill=INK))
        x += width
    return joined(parts), y + height * 0.7


def _svg(sheet: Sheet, bottom: float, *parts: Markup) -> Markup:
    page = Box(sheet.page.x, sheet.page.y, sheet.page.width, bottom + sheet.type_size - sheet.page.y)
    return tag(
        "svg",
        tag("rect", x=page.x, y=page.y, width=page.width, height=page.height, fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, page)),
        font_family=SANS,
    )
