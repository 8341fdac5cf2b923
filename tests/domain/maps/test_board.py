import math
import random
from itertools import product

import pytest

from hotwash.domain.maps import grids
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.paths import reach
from hotwash.domain.maps.schema import Chart, Grid, Terrain
from hotwash.domain.maps.sight import Sight

TERRAINS = {name: Terrain(name=name, colour="#ffffff") for name in ("open", "wall")}


def board(layout, *rows):
    return Map(Chart(terrains=TERRAINS, grid=Grid(layout=layout, rows=rows, legend={".": "open", "#": "wall"})))


def sight(ground):
    return Sight(ground, lambda place: ground.terrain[place] == "wall")


def test_cells_are_named_as_in_a_spreadsheet():
    assert [grids.cell_id(cell) for cell in [(0, 0), (25, 9), (26, 0), (52, 2)]] == ["a1", "z10", "aa1", "ba3"]


@pytest.mark.parametrize(
    ("layout", "place", "neighbours"),
    [("square", "b2", "a1 a2 a3 b1 b3 c1 c2 c3"), ("hex", "b2", "a2 b1 b3 c1 c2 c3"), ("offset", "b3", "a2 a3 b2 c3")],
)
def test_neighbours(layout, place, neighbours):
    assert sorted(board(layout, "...", "...", "...").neighbours[place]) == neighbours.split()


def test_a_hex_range_is_the_number_of_steps_and_a_square_range_is_by_ruler():
    hexes = board("hex", *["......"] * 6)
    assert all(hexes.span(a, b) == hexes.distances(a)[b] for a, b in product(hexes.places, repeat=2))
    assert board("square", *["....."] * 5).span("a1", "d5") == math.hypot(3, 4)


def test_a_wall_blocks_sight_through_it_but_not_into_it_or_past_it():
    lines = sight(board("square", ".....", "..#..", "....."))
    assert [lines.clear("a2", place) for place in ("e2", "c2", "b2")] == [False, True, True]
    assert lines.clear("a1", "e1")


@pytest.mark.parametrize("layout", ["square", "hex", "offset"])
def test_sight_is_clear_exactly_when_no_cell_between_is_a_wall(layout):
    chance = random.Random(7)
    ground = board(layout, *("".join(chance.choices(".#", (6, 1), k=9)) for _ in range(8)))
    lines = sight(ground)
    for a, b in product(ground.places, repeat=2):
        assert lines.clear(a, b) == all(ground.terrain[place] == "open" for place in ground.between(a, b)), (a, b)


def test_the_cheapest_path_goes_round_dear_ground_and_stops_at_the_budget():
    ground = board("square", ".#.", ".#.", "...")

    def exits(place):
        return [(there, 9 if ground.terrain[there] == "wall" else 1) for there in ground.neighbours[place]]

    assert reach("a1", exits).path("c1") == ("a2", "b3", "c2", "c1")
    assert reach("a1", exits, budget=2).costs == {"a1": 0, "a2": 1, "a3": 2, "b3": 2}
    assert reach("a1", exits, budget=2, closed=lambda place: place == "b3").costs == {"a1": 0, "a2": 1, "a3": 2}
