"""The map as a scenario writes it: hexes, towns, roads, waters and the off-map boxes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Colour, Label, Model, Terrain, Word, grids, must_exist
from hotwash.domain.rulesets.angola.sides import SIDES, SideId

SEA = "sea"


class HexTerrain(Terrain):
    """A terrain: how it is drawn, and what it does."""

    cost: int | None = Field(default=None, ge=1, description="Movement points to enter. Absent: no entry.")
    cover: int = Field(default=0, ge=0, description="Columns to the left for an attack on it.")


class Town(Model):
    name: str
    hex: Word
    holder: SideId
    points: int = Field(default=0, ge=0, description="Scored at the end of each turn.")
    port: bool = False
    airfield: bool = False


class Hexsides(Model):
    """A line along the edges of hexes, written `a1/b1 a1/a2`. A border is drawn, and does nothing."""

    kind: Literal["river", "lake", "sea", "border"] = "river"
    sides: str

    def pairs(self) -> Iterator[tuple[str, str]]:
        for side in self.sides.split():
            one, _, other = side.partition("/")
            yield one, other


class Box(Model):
    """A side's off-map box, which holds a port."""

    id: Word
    name: str
    colour: Colour
    corners: tuple[grids.Point, grids.Point]
    road: Word = Field(description="The hex by which units march in and out.")
    coast: Word = Field(description="The coastal hex nearest to it.")
    sea_hexes: int = Field(ge=1, description="How far it lies from that hex.")


class Theatre(Model):
    credit: str = ""
    terrains: dict[Word, HexTerrain]
    legend: dict[str, Word]
    rows: tuple[str, ...] = Field(min_length=1)
    towns: dict[Word, Town]
    roads: dict[Word, str] = {}
    hexsides: dict[Word, Hexsides] = {}
    boxes: dict[SideId, Box]
    labels: tuple[Label, ...] = ()

    def hexes(self) -> dict[str, tuple[grids.Cell, str]]:
        """Each hex's cell and terrain."""
        return {
            grids.cell_id((column, row)): ((column, row), self.legend[character])
            for row, text in enumerate(self.rows)
            for column, character in enumerate(text)
            if character != " "
        }

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        self._check_legend()
        hexes = self.hexes()
        land = {place for place, (_, terrain) in hexes.items() if self.terrains[terrain].cost}
        wet = {cell for cell, terrain in hexes.values() if terrain == SEA}
        coast = {place for place in land if wet.intersection(grids.around("hex", hexes[place][0]))}
        self._check_towns(land, coast)
        self._check_boxes(set(hexes), land, coast)
        for name, road in self.roads.items():
            must_exist(f"roads.{name}", "hex", road.split(), hexes)
            for place in road.split():
                _on(land, f"roads.{name}", place, "a hex that units can enter")
            for pair in pairwise(road.split()):
                _touching(hexes, f"roads.{name}", pair)
        for name, line in self.hexsides.items():
            for pair in line.pairs():
                _touching(hexes, f"hexsides.{name}.sides", pair)
        return self

    def _check_legend(self) -> None:
        if SEA in self.terrains and self.terrains[SEA].cost:
            raise BadKey("terrains.sea.cost", "only amphibious units enter the sea, so it has no cost")
        for character, terrain in self.legend.items():
            must_exist(f"legend.{character}", "terrain", [terrain], self.terrains)
        for number, text in enumerate(self.rows, 1):
            if strays := sorted(set(text) - {" ", *self.legend}):
                raise BadKey("rows", f"{strays[0]!r} in row {number} is not in the legend")

    def _check_towns(self, land: set[str], coast: set[str]) -> None:
        taken: dict[str, str] = {}
        for name, town in self.towns.items():
            _on(land, f"towns.{name}.hex", town.hex, "a hex that units can enter")
            if town.port:
                _on(coast, f"towns.{name}.port", town.hex, "on the coast")
            if taken.setdefault(town.hex, name) != name:
                raise BadKey(f"towns.{name}.hex", f"{taken[town.hex]} is already in {town.hex}")

    def _check_boxes(self, taken: set[str], land: set[str], coast: set[str]) -> None:
        for side in SIDES:
            if side not in self.boxes:
                raise BadKey(f"boxes.{side}", "each side needs an off-map box")
        for side, box in self.boxes.items():
            _on(land, f"boxes.{side}.road", box.road, "a hex that units can enter")
            _on(coast, f"boxes.{side}.coast", box.coast, "on the coast")
            if box.id in taken:
                raise BadKey(f"boxes.{side}.id", f"another place is called {box.id}")
            if box.id in self.terrains:
                raise BadKey(f"boxes.{side}.id", f"a terrain is called {box.id}")
            taken.add(box.id)


def _on(places: set[str], key: str, place: str, what: str) -> None:
    if place not in places:
        raise BadKey(key, f"'{place}' is not {what}")


def _touching(hexes: dict[str, tuple[grids.Cell, str]], key: str, pair: tuple[str, str]) -> None:
    must_exist(key, "hex", pair, hexes)
    if grids.span("hex", hexes[pair[0]][0], hexes[pair[1]][0]) != 1:
        raise BadKey(key, f"{pair[0]} and {pair[1]} do not touch")
