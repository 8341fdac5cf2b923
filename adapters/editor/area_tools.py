"""Tools that draw, name, join and remove the places of a map."""

import math
from typing import Literal

from pydantic import Field

from hotwash.adapters.editor.draft import Draft, Tool, new_id, put
from hotwash.adapters.editor.rewriting import Data
from hotwash.domain.errors import Refused
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.borders import shared_stretches
from hotwash.domain.maps.grids import Point, edges
from hotwash.domain.model import plain

_COUNTERS_ACROSS = 4
"""The first area that is drawn on a picture sets the size of a counter."""


class DrawArea(Tool):
    """Its neighbours are the areas with which it shares a stretch of border. The first takes the place of a grid."""

    tool: Literal["area"]
    name: str = Field(max_length=200)
    corners: tuple[Point, ...] = Field(min_length=3, max_length=500, description="In the map's present units.")

    def apply(self, draft: Draft) -> None:
        before, chart = draft.board, draft.chart()
        corners = list(self.corners)
        if _surface(corners) < (before.chart.counter / 4) ** 2:
            raise Refused("Those corners enclose next to nothing. Tap them in order, round the edge of the area.")
        replacing = before.chart.grid is not None and not before.chart.places
        if replacing:
            del chart["grid"]
            corners = _in_pixels(chart, before, corners)
        name = self.name.strip() or f"Area {len(before.chart.places) + 1}"
        area = {"id": new_id(name, "area", () if replacing else before.places), "name": name, "label": name}
        shape = [(round(x, 2), round(y, 2)) for x, y in corners]
        added: Data = area | {"terrain": next(iter(before.chart.terrains)), "shape": [*map(_plain_numbers, shape)]}
        slack = before.chart.counter / 8
        others = () if replacing else before.places.values()
        put(added, "neighbours", [spot.id for spot in others if shared_stretches(shape, spot.shape, slack)])
        chart["places"] = [*chart.get("places", ()), added]
        if replacing:
            draft.follow_places(before, lambda _: None)


class NamePlace(Tool):
    tool: Literal["name"]
    place: str
    name: str = Field(max_length=200)

    def apply(self, draft: Draft) -> None:
        before, place, name = draft.board, draft.place(self.place), self.name.strip()
        word = draft.written(place)
        if set(before.matches(name)) - {place}:
            raise Refused(f"Another place is called {name}. Give this one a name of its own.")
        chart = draft.chart()
        # What names the place by its old name would keep the map from being read.
        for line in (*chart.get("roads", ()), *chart.get("hexsides", ())):
            for words in [line["through"]] if "through" in line else line["between"]:
                words[:] = _renamed(before, words, place, word)
        for listed in chart.get("places", ()):
            put(listed, "neighbours", _renamed(before, listed.get("neighbours", []), place, word))
        if before.places[place].cell:
            grid = draft.table("map", "grid")
            for words in grid.get("exceptions", {}).values():
                words[:] = _renamed(before, words, place, word)
            names = {key: old for key, old in grid.get("names", {}).items() if before.find(key) != place}
            put(grid, "names", names | ({word.lower(): name} if name else {}))
        else:
            for key in ("name", "label"):
                put(area_of(draft, place), key, name)
        draft.follow_places(before, draft.written)


class LinkAreas(Tool):
    """Makes two areas neighbours, or parts them."""

    tool: Literal["link"]
    a: str
    b: str
    linked: bool

    def apply(self, draft: Draft) -> None:
        before, a, b = draft.board, draft.place(self.a), draft.place(self.b)
        area = area_of(draft, a)
        if self.linked and a != b and b not in before.neighbours[a]:
            area["neighbours"] = [*area.get("neighbours", ()), b]
        elif not self.linked:
            _part(draft, before, a, b)
            draft.follow_places(before, lambda place: place)


class RemoveArea(Tool):
    tool: Literal["remove-area"]
    place: str

    def apply(self, draft: Draft) -> None:
        before, gone = draft.board, draft.place(self.place)
        area = area_of(draft, gone)
        if len(before.places) == 1:
            raise Refused("A map needs at least one place. Draw another area first, or lay a grid.")
        for other in before.neighbours[gone]:
            _part(draft, before, gone, other)
        draft.chart()["places"].remove(area)
        draft.follow_places(before, lambda place: None if place == gone else place)


def area_of(draft: Draft, place: str) -> Data:
    areas: list[Data] = draft.chart().get("places", [])
    for area in areas:
        if plain(area["id"]) == place:
            return area
    raise Refused("That is a cell of the grid, and not an area.")


def _part(draft: Draft, board: Map, a: str, b: str) -> None:
    for area in draft.chart()["places"]:
        kept = [word for word in area.get("neighbours", ()) if {plain(area["id"]), board.find(word)} != {a, b}]
        put(area, "neighbours", kept)


def _renamed(board: Map, words: list[str], place: str, word: str) -> list[str]:
    return [word if board.find(old) == place else old for old in words]


def _in_pixels(chart: Data, before: Map, corners: list[Point]) -> list[Point]:
    """With the grid gone, the map's units are its picture's pixels."""
    if (under := before.chart.picture) is None:
        return corners
    (west, north), (wide, high) = under.fit(before.chart.grid)
    pixels: list[Point] = [(round((x - west) / wide), round((y - north) / high)) for x, y in corners]
    for key in ("offset", "cell"):
        chart["picture"].pop(key, None)
    chart["counter"] = max(8, round(min(math.sqrt(_surface(pixels)) / _COUNTERS_ACROSS, before.chart.counter / wide)))
    return pixels


def _surface(corners: list[Point]) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(corners))) / 2


def _plain_numbers(point: Point) -> list[float]:
    return [int(number) if number == int(number) else number for number in point]
