"""Reading the hamlet from the scenario's rows of text: its ground, and each building's floors and openings."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Label, Model, Terrain, Word, grids

OPENINGS = {"+": "door", "o": "window", "*": "mouse-hole"}
STOREYS = ("", "-upper", "-top")
UPSTAIRS = (*STOREYS[1:], "-roof")
_FACINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class OutdoorTerrain(Terrain):
    """A kind of square outside the buildings, and what it does to movement, sight and fire."""

    height: float = Field(default=0, ge=0, le=100, description="A wall's or fence's, in inches.")
    blocks_sight: bool = False
    cover: Literal["light", "medium"] | None = None
    vehicles: bool = False


class Building(Model):
    letter: str = Field(pattern="^[A-Z]$")
    name: str = Field(min_length=1)
    storeys: int = Field(default=1, ge=1, le=len(STOREYS))
    roof: bool = False


class MapSchema(Model):
    """The map as the scenario draws it."""

    rows: tuple[str, ...] = Field(min_length=1)
    ground: dict[Word, OutdoorTerrain]
    entrances: dict[Word, Word]
    labels: tuple[Label, ...] = ()

    @model_validator(mode="after")
    def _check_rows_and_glyphs(self) -> Self:
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.rows[0]):
                raise BadKey("rows", f"row {number} has {len(row)} squares, and the first has {len(self.rows[0])}")
        grids.check_size("rows", self.rows)
        glyphs = Counter(ground.glyph for ground in self.ground.values())
        for name, ground in self.ground.items():
            if glyphs[ground.glyph] > 1 or ground.glyph in (" ", *OPENINGS) or ground.glyph.isupper():
                raise BadKey(f"ground.{name}.glyph", "give it a character of its own: not +, o, * or a capital")
        return self

    def squares(self) -> dict[grids.Cell, str]:
        return {(column, row): mark for row, text in enumerate(self.rows) for column, mark in enumerate(text)}


class Opening(NamedTuple):
    """A way into a ground floor. `outside` is a square, or for a mouse hole the room next door."""

    id: str
    kind: str
    outside: str
    wall: grids.Cell
    facing: grids.Cell


class House(NamedTuple):
    """Each floor is a place. The ground floor has the building's own id."""

    id: str
    name: str
    first: grids.Cell
    last: grids.Cell
    floors: tuple[str, ...]
    openings: dict[str, Opening]

    def cells(self) -> Iterator[grids.Cell]:
        return product(range(self.first[0], self.last[0] + 1), range(self.first[1], self.last[1] + 1))


def read_houses(schema: MapSchema, buildings: Mapping[str, Building]) -> dict[str, House]:
    squares = schema.squares()
    houses = {name: _outline(name, building, squares) for name, building in buildings.items()}
    owners: dict[grids.Cell, House] = {}
    for house in houses.values():
        for cell in house.cells():
            if owners.setdefault(cell, house) is not house:
                raise BadKey(f"buildings.{house.id}.letter", f"it overlaps {owners[cell].id} at {grids.cell_id(cell)}")
    glyphs = {ground.glyph for ground in schema.ground.values()}
    for cell, mark in squares.items():
        if cell in owners and mark in OPENINGS:
            _read_opening(owners[cell], cell, OPENINGS[mark], owners, squares)
        elif cell not in owners and mark not in glyphs:
            raise BadKey("map.rows", f"{mark!r} at {grids.cell_id(cell)} is neither ground nor part of a building")
    return houses


def _outline(name: str, building: Building, squares: Mapping[grids.Cell, str]) -> House:
    key, cells = f"buildings.{name}.letter", [cell for cell, mark in squares.items() if mark == building.letter]
    if not cells:
        raise BadKey(key, f"there is no {building.letter} in map.rows")
    columns, rows = zip(*cells, strict=True)
    floors = [name + storey for storey in STOREYS[: building.storeys]] + [f"{name}-roof"] * building.roof
    house = House(name, building.name, (min(columns), min(rows)), (max(columns), max(rows)), tuple(floors), {})
    for cell in house.cells():
        if squares[cell] not in (building.letter, *OPENINGS):
            raise BadKey(key, f"a building must be a rectangle, but {grids.cell_id(cell)} is {squares[cell]!r}")
    return house


def _read_opening(
    house: House, cell: grids.Cell, kind: str, owners: Mapping[grids.Cell, House], squares: Mapping[grids.Cell, str]
) -> None:
    key, what = f"buildings.{house.id}", f"the {kind.replace('-', ' ')} at {grids.cell_id(cell)}"
    beyond = {side: (cell[0] + east, cell[1] + south) for side, (east, south) in _FACINGS.items()}
    sides = [side for side, other in beyond.items() if owners.get(other) is not house]
    if len(sides) != 1:
        raise BadKey(key, f"{what} must be in an outer wall, and not at a corner")
    facing, outside = _FACINGS[sides[0]], beyond[sides[0]]
    neighbour = owners.get(outside)
    if kind == "mouse-hole":
        if neighbour is None:
            raise BadKey(key, f"{what} leads to no other building")
        _add(house, Opening(f"hole-from-{neighbour.id}", kind, neighbour.id, cell, facing))
        _add(neighbour, Opening(f"hole-from-{house.id}", kind, house.id, outside, (-facing[0], -facing[1])))
    elif neighbour or outside not in squares:
        raise BadKey(key, f"{what} cannot be reached: it opens onto {neighbour.id if neighbour else 'the edge'}")
    else:
        _add(house, Opening(f"{sides[0]}-{kind}", kind, grids.cell_id(outside), cell, facing))


def _add(house: House, opening: Opening) -> None:
    twins = sum(name.startswith(opening.id) for name in house.openings)
    name = f"{opening.id}-{twins + 1}" if twins else opening.id
    house.openings[name] = opening._replace(id=name)
