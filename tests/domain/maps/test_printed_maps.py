"""Maps as they are printed: hexes either way up, cell numbers, names, roads and hexsides."""

import json
import math
import random
from itertools import product

import pytest
from pydantic import ValidationError

from hotwash.domain.errors import Refused
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.schema import Chart
from hotwash.domain.maps.sight import Sight

TERRAINS = {name: {"name": name, "colour": "#ffffff"} for name in ("open", "wall", "road", "river")}
EVERY_WAY = list(product(["hex", "offset"], ["pointed", "flat"], ["even", "odd"]))


def board(grid, **chart):
    sized = {"legend": {".": "open", "#": "wall"}} if "rows" in grid else {"size": [4, 3], "terrain": "open"}
    data = {"terrains": TERRAINS, "grid": {"layout": "hex"} | sized | grid} | chart
    return Map(Chart.model_validate_json(json.dumps(data)))


def numbered(grid=(), **chart):
    return board({"top": "flat", "numbering": {}} | dict(grid), **chart)


@pytest.mark.parametrize(
    ("top", "shifted", "neighbours"),
    [
        ("flat", "even", "0102 0103 0201 0203 0302 0303"),
        ("flat", "odd", "0101 0102 0201 0203 0301 0302"),
        ("pointed", "even", "0102 0201 0203 0301 0302 0303"),
        ("pointed", "odd", "0101 0102 0103 0201 0203 0302"),
    ],
)
def test_the_neighbours_of_0202_depend_on_how_the_hexes_lie(top, shifted, neighbours):
    ground = numbered({"top": top, "shifted": shifted})
    assert sorted(map(ground.name, ground.neighbours[ground.find("0202")])) == neighbours.split()


@pytest.mark.parametrize(("layout", "top", "shifted"), EVERY_WAY)
def test_neighbours_range_lines_and_sight_agree_with_the_drawing(layout, top, shifted):
    chance = random.Random(3)
    rows = ["".join(chance.choices(".#", (5, 1), k=7)) for _ in range(6)]
    ground = board({"layout": layout, "top": top, "shifted": shifted, "rows": rows})
    sight = Sight(ground, lambda place: ground.terrain[place] == "wall")
    for a, b in product(ground.places, repeat=2):
        line = ground.between(a, b)
        assert (b in ground.neighbours[a]) == (0 < math.dist(ground.places[a].at, ground.places[b].at) < 1.2)
        assert ground.span(a, b) == ground.distances(a)[b]
        assert line == ground.between(b, a)[::-1]
        assert all(ground.span(a, place) + ground.span(place, b) == ground.span(a, b) for place in line)
        assert sight.clear(a, b) == all(ground.terrain[place] == "open" for place in line)


@pytest.mark.parametrize(
    ("numbering", "cell", "place", "name"),
    [
        ({}, (0, 1), "a2", "0102"),
        ({"first_column": 10, "first_row": 0}, (2, 0), "c1", "1200"),
        ({"first_column": 90}, (0, 0), "a1", "09001"),
        ({"start": "bottom-right"}, (0, 0), "a1", "3303"),
        ({"order": "row-column"}, (4, 1), "e2", "0205"),
        ({"style": "letters"}, (27, 1), "ab2", "AB2"),
        ({"style": "letters", "doubled": True}, (27, 1), "bb2", "BB2"),
        ({"style": "letters", "order": "row-column", "start": "bottom-left"}, (6, 0), "c7", "C7"),
    ],
)
def test_a_cell_is_named_by_its_printed_number(numbering, cell, place, name):
    ground = board({"size": [33, 3], "numbering": numbering})
    assert (ground.ids[cell], ground.name(place), ground.find(name)) == (place, name, place)


def test_a_place_answers_to_its_id_its_number_and_its_name_however_typed():
    ground = numbered({"names": {"0203": "Château d'Or", "a1": "Ford", "a2": "Ford", "a3": "B1"}})
    assert {ground.find(word) for word in ("B3", "0203", "chateau-dor", " CHÂTEAU D\u2019OR")} == {"b3"}
    assert [ground.find(word) for word in ("b1", "mill", "", "-")] == ["b1", None, None, None]
    with pytest.raises(Refused, match=r"'ford' is the name of 2 places\. Use an id: a1, a2"):
        ground.find("ford")


def test_a_grid_by_size_has_one_terrain_but_for_its_exceptions():
    ground = numbered({"names": {"0101": "Keep"}, "exceptions": {"wall": ["keep", "0302"]}, "omit": ["0403"]})
    assert [place for place, terrain in ground.terrain.items() if terrain == "wall"] == ["a1", "c2"]
    assert (len(ground.places), ground.find("0403")) == (11, None)


def test_roads_and_hexsides_are_found_from_either_end_and_drawn_where_they_lie():
    ground = numbered(
        roads=[{"terrain": "road", "through": ["0101", "0102", "b2"]}],
        hexsides=[{"terrain": "river", "between": [["0102", "0101"]]}],
    )
    assert [ground.roads(*step) for step in (("a1", "a2"), ("b2", "a2"), ("a1", "b1"))] == [("road",), ("road",), ()]
    assert [ground.hexsides(*step) for step in (("a1", "a2"), ("a2", "b2"))] == [("river",), ()]
    river, road = ground.lines
    side = 1 / math.sqrt(3)
    assert [*min(river.points), *max(river.points)] == pytest.approx([side / 2, 1, side * 1.5, 1], abs=0.002)
    assert road.points == tuple(ground.places[place].at for place in ("a1", "a2", "b2"))


def test_a_diagonal_step_crosses_a_river_unless_it_can_go_round_the_end():
    ground = board({"layout": "square"}, hexsides=[{"terrain": "river", "between": [["a1", "b1"], ["a2", "b2"]]}])
    steps = [("a1", "b2"), ("b1", "a2"), ("a2", "b3"), ("b1", "c2")]
    assert [ground.hexsides(*step) for step in steps] == [("river",), ("river",), (), ()]


@pytest.mark.parametrize(
    ("grid", "chart", "cause"),
    [
        ({}, {"roads": [{"terrain": "road", "through": ["0101", "0103"]}]}, "0101 and 0103 are not next to"),
        ({}, {"hexsides": [{"terrain": "river", "between": [["0101", "0909"]]}]}, "there is no place '0909'"),
        ({}, {"roads": [{"terrain": "rail", "through": ["0101", "0102"]}]}, "there is no terrain rail"),
        ({"exceptions": {"wall": ["0101"], "river": ["a1"]}}, {}, "a1 is already listed as wall"),
        ({"size": [10**9, 10**9]}, {}, "a map may have 20,000 places"),
        ({"size": [2, 2], "rows": [".."]}, {}, "either the rows, or a size"),
        ({"layout": "square"}, {}, "for hexes and offset squares"),
        ({"numbering": {"style": "letters", "first_column": 0}}, {}, "letters count from 1"),
    ],
)
def test_a_map_that_does_not_hang_together_is_refused(grid, chart, cause):
    with pytest.raises(ValidationError, match=cause):
        numbered(grid, **chart)


def test_blank_cells_do_not_count_towards_the_limit():
    assert len(board({"rows": [" " * 300 + "."] * 100}).places) == 100


def test_a_chart_is_in_format_2_only_if_it_uses_something_new():
    old = board({"rows": [".."], "top": "pointed", "names": {"a1": "Mill"}}).chart
    assert (old.format_version(), list(old.model_dump()["grid"])) == (1, ["layout", "rows", "legend", "names", "ruled"])
    island = {"id": "isle", "terrain": "open", "shape": [[3, 0], [4, 0], [4, 1]], "neighbours": ["Mill"]}
    by_name = board({"rows": [".."], "names": {"a1": "Mill"}}, places=[island])
    assert by_name.neighbours["isle"] == ("a1",)
    newer = [by_name, board({}), board({"rows": [".."], "top": "flat"}), board({"rows": [" " * 300 + "."] * 100})]
    assert [ground.chart.format_version() for ground in newer] == [2] * 4
