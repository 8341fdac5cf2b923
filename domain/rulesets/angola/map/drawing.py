"""The theatre as a chart that can be drawn."""

import math
from collections.abc import Iterator

from hotwash.domain.kit import Chart, Grid, Label, Line, Place, Terrain, grids
from hotwash.domain.rulesets.angola.map.schema import Box, Hexsides, Theatre

_LINE_TERRAINS = {
    "road": Terrain(name="Road", colour="#9a6a43", glyph="="),
    "river": Terrain(name="River", colour="#5b93b8", glyph="~"),
    "lake": Terrain(name="Lake", colour="#5b93b8", glyph="~"),
    "inlet": Terrain(name="All-sea hexside", colour="#8fb7cf", glyph="~"),
    "border": Terrain(name="Border", colour="#7a4a5a", glyph="-"),
}
_WIDTHS = {"river": 0.07, "lake": 0.16, "sea": 0.2, "border": 0.05}
_PORT, _AIRFIELD, _POINT = "\N{ANCHOR}", "\N{AIRPLANE}", "\N{BLACK STAR}"


def draw(theatre: Theatre) -> Chart:
    cells = {place: cell for place, (cell, _) in theatre.hexes().items()}
    lines = [line for hexsides in theatre.hexsides.values() for line in _along(hexsides, cells)]
    lines += [
        Line(terrain="road", points=tuple(grids.centre("hex", cells[place]) for place in road.split()), width=0.045)
        for road in theatre.roads.values()
        if len(road.split()) > 1
    ]
    terrains = {
        **{line.terrain: _LINE_TERRAINS[line.terrain] for line in lines},
        **{
            name: Terrain(name=going.name, colour=going.colour, pattern=going.pattern, glyph=going.glyph)
            for name, going in theatre.terrains.items()
        },
        **{box.id: Terrain(name=f"{box.name} (off-map)", colour=box.colour) for box in theatre.boxes.values()},
    }
    names = {town.hex: town.name for town in theatre.towns.values()}
    return Chart(
        terrains=terrains,
        grid=Grid(layout="hex", rows=theatre.rows, legend=theatre.legend, names=names),
        places=tuple(map(_box, theatre.boxes.values())),
        lines=tuple(lines),
        labels=(*theatre.labels, *_signs(theatre, cells)),
        counter=0.58,
        credit=f"{_PORT} port, {_AIRFIELD} airfield, {_POINT} a point a turn. {theatre.credit}".strip(),
    )


def _box(box: Box) -> Place:
    shape = grids.box(*box.corners[0], *box.corners[1])
    return Place(id=box.id, terrain=box.id, shape=shape, name=box.name, label=box.name)


def _along(hexsides: Hexsides, cells: dict[str, grids.Cell]) -> Iterator[Line]:
    """Hexsides that follow on from one another make one line."""
    runs: list[list[grids.Point]] = []
    for one, other in hexsides.pairs():
        beyond = grids.centre("hex", cells[other])
        a, b = sorted(grids.outline("hex", cells[one]), key=lambda corner: math.dist(corner, beyond))[:2]
        run = runs[-1] if runs else []
        if len(run) == 2 and (_same(run[0], a) or _same(run[0], b)):
            run.reverse()
        if run and (_same(run[-1], a) or _same(run[-1], b)):
            run.append(b if _same(run[-1], a) else a)
        else:
            runs.append([a, b])
    for run in runs:
        yield Line(
            terrain="inlet" if hexsides.kind == "sea" else hexsides.kind,
            points=tuple(run),
            width=_WIDTHS[hexsides.kind],
            style="dashed" if hexsides.kind == "border" else "solid",
        )


def _same(a: grids.Point, b: grids.Point) -> bool:
    return math.dist(a, b) < 0.01


def _signs(theatre: Theatre, cells: dict[str, grids.Cell]) -> Iterator[Label]:
    """A dot for each town, with its port, airfield and points along the top of the hex."""
    for town in theatre.towns.values():
        east, south = grids.centre("hex", cells[town.hex])
        yield Label(text="\N{BLACK CIRCLE}", at=(east, south), size=0.3)
        signs = _PORT * town.port + _AIRFIELD * town.airfield + _POINT * min(town.points, 5)
        for index, sign in enumerate(signs):
            yield Label(text=sign, at=(east + 0.22 * (index - (len(signs) - 1) / 2), south - 0.42), size=0.27)
