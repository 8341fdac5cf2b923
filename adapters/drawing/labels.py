"""The text on a map: place names, free labels and grid references."""

import textwrap
from collections.abc import Iterator

from markupsafe import Markup

from hotwash.adapters.drawing.sheet import COUNTER, Sheet
from hotwash.adapters.drawing.svg import INK, PAPER, SERIF, ems, joined, mixed, number, tag

MOST_NUMBERED_CELLS = 700
MOST_PRINTED_NUMBERS = 3000
_FAINT = mixed(INK, PAPER, 0.35)
_HALO, _BOLD_HALO = (0.8, 0.2), (1, 0.38)
"""The opacity and width of the pale edge round a name. A picture may be dark or busy, and needs the bolder."""


def place_names(sheet: Sheet) -> Iterator[Markup]:
    halo = _BOLD_HALO if sheet.scan else _HALO
    for place, spot in sheet.board.places.items():
        if not spot.label:
            continue
        room = sheet.room(place)
        if spot.cell:
            size = max(sheet.type_size * 0.85, 20)
            lines = textwrap.wrap(spot.label, 14, break_long_words=False)
            half = max(sheet.extent.x - sheet.page.x, ems(max(lines, key=ems, default="")) * size / 2)
            x = min(max(room.middle[0], sheet.page.x + half), sheet.page.x + sheet.page.width - half)
            below = room.y + room.height + size * 0.7
            if sheet.board.lattice.in_columns:  # any lower, and it would lie on the next cell's number
                below = sheet.at(place)[1] + sheet.scale * 0.47
            yield _name(lines, x, below, size, halo)
        elif room.height > 2.2 * room.width and ems(spot.label) * sheet.type_size * 0.7 > room.width:
            lines, size = _fitted(spot.label, room.height, room.width, sheet.type_size)
            x, y = room.middle
            turned = f"rotate(-90 {number(x)} {number(y)})"
            yield tag("g", _name(lines, x, y + size * (0.85 - len(lines) / 2), size, halo), transform=turned)
        else:
            lines, size = _fitted(spot.label, room.width, room.height, sheet.type_size)
            top = room.y + size * 0.35
            if len({y for _, y in spot.shape}) > 2:  # it may narrow towards its top, so go no higher than is needed
                top = max(top, sheet.at(place)[1] - COUNTER * 1.15 - size * len(lines))
            yield _name(lines, room.middle[0], top + size * 0.85, size, halo)


def free_labels(sheet: Sheet) -> Iterator[Markup]:
    for label in sheet.chart.labels:
        (x, y), size = sheet.point(label.at), label.size * sheet.scale
        yield tag(
            "text",
            label.text,
            transform=f"translate({number(x)} {number(y)}) rotate({number(label.angle)})",
            y=size * 0.33,
            font_size=size,
            font_family=SERIF,
            font_style="italic",
            letter_spacing=size * 0.06,
            fill=mixed(INK, PAPER, 0.15),
            stroke=PAPER,
            stroke_opacity=0.85 if sheet.scan else 0.45,
            stroke_width=size * 0.16,
            paint_order="stroke",
        )


def grid_references(sheet: Sheet) -> Iterator[Markup]:
    """Letters and numbers in the margin, and on a small ruled grid each cell's own number."""
    grid, cells, extent = sheet.chart.grid, sheet.board.cells, sheet.extent
    if grid is None or not cells:
        return
    size = min(sheet.type_size * 0.9, sheet.scale * 0.6)
    lattice, references, marks = sheet.board.lattice, grid.references(), []
    for column in sorted({column for column, _ in cells.values()}):
        x, _ = sheet.point(lattice.centre((column, 0)))
        marks.append(tag("text", references.column(column), x=x, y=extent.y - size * 0.55))
    for row in sorted({row for _, row in cells.values()}):
        _, y = sheet.point(lattice.centre((0, row)))
        marks.append(tag("text", references.row(row), x=extent.x - size, y=y + size * 0.35))
    yield tag("g", *marks, font_size=size, fill=_FAINT)
    if grid.ruled and len(cells) <= (MOST_PRINTED_NUMBERS if grid.numbering else MOST_NUMBERED_CELLS):
        size, rise = sheet.scale * 0.13, sheet.scale * 0.35
        spots = ((references.printed(cell), *sheet.at(place)) for place, cell in cells.items())
        ids = (tag("text", printed, x=round(x), y=round(y - rise)) for printed, x, y in spots)
        halo = {"stroke": PAPER, "stroke_width": size * 0.22, "stroke_opacity": 0.7, "paint_order": "stroke"}
        yield tag("g", *ids, font_size=size, fill=INK, **(halo if sheet.scan else {"fill_opacity": 0.45}))


def _fitted(label: str, width: float, height: float, largest: float) -> tuple[list[str], float]:
    """The line breaks that let a label be largest in a space, and that size."""

    def size(lines: list[str]) -> float:
        return min(largest, 0.92 * width / max(map(ems, lines)), 0.8 * height / len(lines))

    breaks = (textwrap.wrap(label, len(label) // k + slack, break_long_words=False) for k, slack in _BREAKS)
    best = max((lines or [" "] for lines in breaks), key=lambda lines: size(lines) * 0.9 ** len(lines))
    return best, max(size(best), largest * 0.4)


_BREAKS = ((1, 0), (2, 4), (2, 1), (3, 2))


def _name(lines: list[str], x: float, y: float, size: float, halo: tuple[float, float]) -> Markup:
    opacity, width = halo
    return tag(
        "g",
        joined(tag("text", line, x=x, y=y + row * size) for row, line in enumerate(lines)),
        font_size=size,
        font_weight="bold",
        fill=INK,
        stroke=PAPER,
        stroke_opacity=opacity,
        stroke_width=size * width,
        paint_order="stroke",
    )
