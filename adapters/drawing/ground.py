"""The part of a map that never changes: terrain, outlines, lines and names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from hotwash.adapters.drawing import labels
from hotwash.adapters.drawing.patterns import painted, pattern
from hotwash.adapters.drawing.sheet import Box, Sheet
from hotwash.adapters.drawing.svg import INK, PAPER, SANS, joined, mixed, number, tag, trace
from hotwash.adapters.drawing.windows import boards
from hotwash.domain.maps.grids import Point, edges
from hotwash.domain.maps.schema import Line


def patterns(sheet: Sheet) -> Markup:
    """The definitions that `ground` and the key refer to. A page needs them once."""
    return joined(pattern(name, terrain) for name, terrain in sheet.chart.terrains.items())


def ground(sheet: Sheet) -> Markup:
    page, lines = sheet.page, drawn_lines(sheet)
    paper = tag("rect", x=page.x, y=page.y, width=page.width, height=page.height, fill=PAPER)
    if sheet.windows:
        return tag("g", paper, *boards(sheet))
    return tag(
        "g",
        paper,
        *(_over_picture(sheet, *sheet.scan) if sheet.scan else (*_cells(sheet), *_listed_places(sheet))),
        *(stroke(sheet, line, trace(map(sheet.point, line.points))) for line in lines),
        *labels.grid_references(sheet),
        *labels.free_labels(sheet),
        *labels.place_names(sheet),
        font_family=SANS,
        text_anchor="middle",
        stroke_linejoin="round",
    )


def drawn_lines(sheet: Sheet) -> Sequence[Line]:
    """A picture may have its own roads and hexsides."""
    return sheet.board.lines if sheet.painted else sheet.chart.lines


def stroke(sheet: Sheet, line: Line, path: str, widest: float | None = None) -> Markup:
    """A river, road or wall along a path."""
    colour, width = sheet.chart.terrains[line.terrain].colour, line.width * sheet.scale
    width = min(width, widest or width)
    if line.style == "dashed":
        dashes = f"{number(width * 2.5 + 4)} {number(width * 1.5 + 4)}"
        return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes)
    drawn = tag("path", d=path, stroke=colour, stroke_width=width, stroke_linecap="round")
    if line.style == "double":
        drawn += tag("path", d=path, stroke=mixed(colour, PAPER, 0.85), stroke_width=width * 0.4)
    return tag("g", drawn, fill="none")


def _over_picture(sheet: Sheet, url: str, box: Box) -> Iterator[Markup]:
    """The picture, and the outlines of its places in dark on light, so that they show on any ground."""
    yield tag("image", href=url, x=box.x, y=box.y, width=box.width, height=box.height, preserveAspectRatio="none")
    if sheet.painted:
        yield tag("g", *_cells(sheet), *_listed_places(sheet), opacity=0.45)
    cells = sheet.board.cells if sheet.chart.grid and sheet.chart.grid.ruled else ()
    areas = [place.id for place in sheet.chart.places]
    for places, width, opacity in ((cells, 1.8, 0.6), (areas, sheet.type_size / 6, 1)):
        if path := "".join(trace(sheet.shapes[place], closed=True) for place in places):
            light = tag("path", d=path, stroke=PAPER, stroke_width=width * 2.5, stroke_opacity=opacity * 0.6)
            dark = tag("path", d=path, stroke=INK, stroke_width=width, stroke_opacity=opacity)
            yield tag("g", light, dark, fill="none")


def _cells(sheet: Sheet) -> Iterator[Markup]:
    """One path for each terrain, so that a map of thousands of cells stays a handful of elements."""
    grid = sheet.chart.grid
    if grid is None:
        return
    areas: dict[str, list[str]] = defaultdict(list)
    beside: dict[tuple[Point, ...], list[str]] = defaultdict(list)
    for place in sheet.board.cells:
        shape, terrain = sheet.shapes[place], sheet.board.terrain[place]
        areas[terrain].append(trace(shape, closed=True))
        if grid.layout == "offset":  # each of two edges is shared with two cells
            first, second, third, fourth = shape
            shape = [first, _halfway(first, second), second, third, _halfway(third, fourth), fourth]
        for edge in edges(shape):
            beside[tuple(sorted((round(x), round(y)) for x, y in edge))].append(terrain)
    for name, shapes in areas.items():
        yield painted(name, sheet.chart.terrains[name], "".join(shapes))

    rules: dict[str, list[str]] = defaultdict(list)
    for ends, terrains in beside.items():
        rules["rim" if len(terrains) == 1 else "cell" if len(set(terrains)) == 1 else "border"].append(trace(ends))
    for kind, opacity, width in (("cell", 0.2 if grid.ruled else 0, 1.6), ("border", 0.38, 2), ("rim", 0.8, 3.5)):
        if opacity and rules[kind]:
            path = "".join(rules[kind])
            yield tag("path", d=path, stroke=INK, stroke_opacity=opacity, stroke_width=width, stroke_linecap="round")


def _halfway(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def _listed_places(sheet: Sheet) -> Iterator[Markup]:
    for place in sheet.chart.places:
        terrain = sheet.chart.terrains[place.terrain]
        outline = mixed(terrain.colour, INK, 0.45)
        yield painted(place.terrain, terrain, trace(sheet.shapes[place.id], closed=True), outline)
