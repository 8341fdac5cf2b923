"""The hamlet as a chart. A building's floors are drawn side by side within its walls, the ground floor by the door."""

from collections.abc import Iterator, Mapping

from hotwash.domain.kit import Chart, Grid, Line, Place, Terrain, grids
from hotwash.domain.rulesets.dimmetrus.map.schema import OPENINGS, House, MapSchema, Opening

BUILT = {
    "ground-floor": Terrain(name="Ground floor", colour="#fbf6ea", glyph="_"),
    "upper-floor": Terrain(name="Upper floor", colour="#ead2b0", glyph="^"),
    "roof": Terrain(name="Flat roof", colour="#cfc6b8", glyph="~"),
    "house-wall": Terrain(name="House wall", colour="#54463a"),
    "door": Terrain(name="Door", colour="#c8792b", glyph="+"),
    "window": Terrain(name="Window", colour="#7fb2cf", glyph="o"),
    "mouse-hole": Terrain(name="Mouse hole", colour="#9a7fb0", glyph="*"),
}
_FLOORS = {"upper": "upper floor", "top": "top floor", "roof": "roof"}


def draw(schema: MapSchema, houses: Mapping[str, House]) -> Chart:
    drawn = Terrain.model_fields.keys()
    terrains = {name: Terrain(**ground.model_dump(include=set(drawn))) for name, ground in schema.ground.items()}
    legend = {ground.glyph: name for name, ground in schema.ground.items()}
    marks = set("".join(schema.rows))
    legend |= {mark: OPENINGS.get(mark, "ground-floor") for mark in sorted(marks - legend.keys())}
    return Chart(
        terrains=terrains | BUILT,
        grid=Grid(layout="square", rows=schema.rows, legend=legend, ruled=False),
        places=tuple(floor for house in houses.values() for floor in _floors(house)),
        lines=(
            *(Line(terrain="house-wall", points=_walls(house), width=0.3) for house in houses.values()),
            *(_gap(opening) for house in houses.values() for opening in house.openings.values()),
        ),
        labels=schema.labels,
        counter=0.96,
    )


def _floors(house: House) -> Iterator[Place]:
    (west, north), east, south = house.first, house.last[0] + 1, house.last[1] + 1
    doors = [opening.wall[0] for opening in house.openings.values() if opening.kind == "door"]
    start, end = (east, west) if doors and doors[0] >= (west + east) / 2 else (west, east)
    width = (end - start) / len(house.floors)
    for level, floor in enumerate(house.floors):
        left, right = sorted((start + width * level, start + width * (level + 1)))
        part = floor.rpartition("-")[2]
        yield Place(
            id=floor,
            terrain="ground-floor" if level == 0 else "roof" if part == "roof" else "upper-floor",
            shape=grids.box(left, north, right, south),
            neighbours=(house.floors[level - 1],) if level else tuple({o.outside: 0 for o in house.openings.values()}),
            name=f"the {house.name}'s {_FLOORS[part]}" if level else f"the {house.name}",
            label=part if level else house.name,
        )


def _walls(house: House) -> tuple[grids.Point, ...]:
    corners = grids.box(*house.first, house.last[0] + 1, house.last[1] + 1)
    return *corners, corners[0]


def _gap(opening: Opening) -> Line:
    east, south = opening.facing
    x, y = opening.wall[0] + (1 + east) / 2, opening.wall[1] + (1 + south) / 2
    ends = (x - south / 2, y - east / 2), (x + south / 2, y + east / 2)
    return Line(terrain=opening.kind, points=ends, width=0.5 if opening.kind == "door" else 0.36)
