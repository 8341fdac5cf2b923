"""A whole position as one picture: the map, its pieces, the units that wait off it, and the key."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from hotwash.adapters.drawing.arrows import Arrow, arrow_svg
from hotwash.adapters.drawing.ground import ground, patterns
from hotwash.adapters.drawing.images import face_definitions
from hotwash.adapters.drawing.key import Entry, key
from hotwash.adapters.drawing.sheet import Box, Sheet
from hotwash.adapters.drawing.stacks import pieces, stacks
from hotwash.adapters.drawing.svg import INK, PAPER, SANS, ems, joined, mixed, number, placed, tag
from hotwash.domain.state import State


def picture(state: State, arrows: Iterable[Arrow] = (), *, sheet: Sheet | None = None) -> Markup:
    """A position as a self-contained SVG file."""
    sheet = sheet or Sheet(state.opening.map)
    drawing, bottom = position(sheet, state, arrows)
    legend, bottom = _flow(sheet, key(sheet, state.opening.rulebook, state), bottom, 1.5)
    if sheet.chart.credit:
        size = min(sheet.type_size * 0.75, sheet.extent.width / ems(sheet.chart.credit))
        faint = mixed(INK, PAPER, 0.35)
        legend += tag("text", sheet.chart.credit, x=sheet.extent.x, y=bottom + size, font_size=size, fill=faint)
        bottom += size * 2
    definitions = tag("defs", patterns(sheet), face_definitions(sheet.faces, drawing))
    return _svg(sheet, bottom, definitions, ground(sheet), drawing, legend)


def inset(sheet: Sheet, state: State, arrows: Iterable[Arrow], ground_id: str) -> Markup:
    """A picture for a page that holds many, and has the ground once under an id."""
    drawing, bottom = position(sheet, state, arrows)
    return _svg(sheet, bottom, tag("use", href=f"#{ground_id}"), drawing)


def position(sheet: Sheet, state: State, arrows: Iterable[Arrow]) -> tuple[Markup, float]:
    """The pieces and arrows as SVG, and the y of their lower edge. Arrows may be many, so they lie beneath."""
    every = [piece for place, stack in stacks(state).items() for piece in pieces(sheet, state, place, stack)]
    every.sort(key=lambda piece: piece.layer)
    shown = list(arrows)
    weight = 1 if len(shown) < 5 else 0.65
    drawing = joined(arrow_svg(sheet, state, arrow, weight) for arrow in shown)
    drawing += joined(placed(*piece.at, piece.face, scale=piece.scale) for piece in every if piece.at)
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
