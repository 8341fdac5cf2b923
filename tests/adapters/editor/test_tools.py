"""The editor's tools. What they write is read back with tomllib, and not with their own code."""

import json
import math
import random
import tomllib
from importlib.resources import files

import pytest
from pydantic import TypeAdapter

from hotwash.adapters.editor import tools
from hotwash.adapters.editor.preview import preview
from hotwash.adapters.editor.trial import Attempt, try_action
from hotwash.domain import registry
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.loading import parse_scenario

START = files("hotwash.adapters.editor").joinpath("start.toml").read_text()
QUATRE_BRAS, FRONTIER = map(registry.scenario_text, ("quatre-bras", "frontier"))
TOOL = TypeAdapter(tools.AnyTool)

LAYOUTS = {
    "headers": """ruleset = "homebrew"  # ours
[units.Buffs]  # the best
side = "blue"
place = "a1"  # here

# The ground.
[map.grid]
layout = "square"  # for now
size = [3, 3]
[[map.roads]]  # the lane
terrain = "open"
through = ["a1", "a2", "a3"]
""",
    "dotted": """ruleset = "homebrew"  # ours
map.grid.layout = "square"  # for now
units.buffs.side = "blue"
units.buffs.place = "a1"  # here
map.grid.size = [3, 3]
""",
    "inline": """ruleset = "homebrew"  # ours
units = {buffs = {side = "blue", place = "a1"}}  # here
map = { grid = { layout = "square", size = [3, 3] } }  # for now
""",
}


def use(text, tool, **values):
    return tools.use(TOOL.validate_json(json.dumps({"tool": tool, **values})), text)


def comments(text):
    return [line.partition("# ")[2] for line in text.splitlines() if "# " in line]


def pictured():
    return use(START, "picture", file="map.png", width=1200, height=900)


def test_painting_a_cell_changes_one_character():
    assert use(QUATRE_BRAS, "paint", terrain="woods", places=["0201"]) == QUATRE_BRAS.replace(
        '"..........TT"', '".T........TT"'
    )


def test_a_new_unit_goes_after_the_last_and_not_under_the_next_comment():
    text = 'ruleset = "homebrew"\n[units]\na = { side = "red" }  # first\n\n# Rules.\n[actions]\n'
    added = 'old-guard = { side = "blue", name = "Old \\"Guard\\"" }\n'
    assert use(text, "unit", side="blue", name='Old "Guard"') == text.replace("first\n", f"first\n{added}")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_comments_stay_however_the_text_is_laid_out(layout):
    text = use(LAYOUTS[layout], "terrain", name="Bog", colour="#112233", cost="2")
    text = use(text, "paint", terrain="bog", places=["b2", "c3"])
    text = use(text, "road", terrain="bog", through=["b1", "c1"])
    text = use(text, "move", unit="buffs", place="b2")
    text = use(text, "unit", side="red", name="Zouaves", place="c1")
    data = tomllib.loads(text)
    assert sorted(comments(text)) == sorted(comments(LAYOUTS[layout]))
    assert data["map"]["grid"]["exceptions"] == {"bog": ["b2", "c3"]}
    assert data["map"]["roads"][-1] == {"terrain": "bog", "through": ["b1", "c1"]}
    assert [unit["place"] for unit in data["units"].values()] == ["b2", "c1"]
    assert data["terrain"] == {"bog": {"cost": 2}}


def test_a_scenario_that_extends_another_states_only_what_differs():
    text = use(use('extends = "quatre-bras"\n', "move", unit="husson", place="0101"), "remove-unit", unit="campi")
    assert tomllib.loads(text) == {
        "extends": "quatre-bras",
        "without": ["units.campi"],
        "units": {"husson": {"place": "0101"}},
    }


@pytest.mark.parametrize("shape", ["flat", "pointed", "square"])
def test_three_rough_taps_give_the_grid_that_was_printed(shape):
    chance, text = random.Random(1), pictured()
    for columns, rows, shift in ((9, 7, 0.5), (24, 17, -0.5)):

        def middle(column, row, shift=shift):
            x, y = {
                "flat": (column * math.sqrt(3) / 2, row + column % 2 * shift),
                "pointed": (column + row % 2 * shift, row * math.sqrt(3) / 2),
                "square": (column, row),
            }[shape]
            return 70 + 45 * x, 80 + 45 * y

        cells = [(0, 0), (0, 1) if shape == "pointed" else (1, 0), (columns - 1, rows - 1)]
        taps = [[k + chance.uniform(-0.7, 0.7) for k in middle(*cell)] for cell in cells]
        board = parse_scenario(use(text, "grid", shape=shape, taps=taps), "fitted").board
        corner, pixel = board.chart.picture.fit(board.chart.grid)
        assert board.chart.grid.size == (columns, rows)
        for spot in board.places.values():
            assert math.dist([(spot.at[k] - corner[k]) / pixel[k] for k in (0, 1)], middle(*spot.cell)) < 1.5


def test_units_roads_and_names_keep_their_cells_under_new_numbers():
    data = tomllib.loads(use(QUATRE_BRAS, "grid", shape="flat", size=[11, 11], numbering={"style": "letters"}))
    assert data["units"]["husson"]["place"] == "G9"
    assert data["units"]["bylandt"]["place"] == "Gemioncourt"
    assert data["map"]["grid"]["names"]["f3"] == "Quatre Bras"
    assert data["map"]["roads"][1]["through"][-2:] == ["J5", "K6"]


def test_rubbing_out_part_of_a_road_leaves_both_ends():
    roads = tomllib.loads(use(QUATRE_BRAS, "road", terrain=None, through=["0603", "0602"]))["map"]["roads"]
    assert [(road["through"][0], road["through"][-1]) for road in roads[:2]] == [("0601", "0602"), ("0603", "0611")]


def test_the_last_hexside_of_one_terrain_can_be_rubbed_out_and_the_others_stay():
    text = use(START, "grid", shape="square", size=[3, 3])
    for terrain, pair in (("river", ["a1", "a2"]), ("woods", ["b1", "b2"]), (None, ["a2", "a1"])):
        text = use(text, "hexsides", terrain=terrain, between=[pair])
    assert tomllib.loads(text)["map"]["hexsides"] == [{"terrain": "woods", "between": [["b1", "b2"]]}]


def test_areas_that_share_a_border_are_neighbours_and_those_that_meet_at_a_corner_are_not():
    text = use(START, "grid", shape="square", size=[9, 9])
    for name, (x, y) in {"North": (0, 0), "Côte": (3, 0), "1st Field": (3, 3)}.items():
        text = use(text, "area", name=name, corners=[[x, y], [x + 3, y], [x + 3, y + 3], [x, y + 3]])

    def links(text):
        return {(area["id"], b) for area in tomllib.loads(text)["map"]["places"] for b in area.get("neighbours", ())}

    assert links(text) == {("cote", "north"), ("area-1st-field", "cote")}
    text = use(use(text, "link", a="north", b="cote", linked=False), "link", a="north", b="1st Field", linked=True)
    assert links(text) == {("north", "area-1st-field"), ("area-1st-field", "cote")}
    assert links(use(text, "remove-area", place="1st Field")) == set()


def test_a_renamed_place_is_still_worth_its_points():
    scenario = parse_scenario(use(FRONTIER, "name", place="Three Fords", name="Two Bridges"), "renamed")
    assert "three-fords" in scenario.objectives
    assert scenario.board.name("three-fords") == "Two Bridges"


def test_stats_are_read_as_a_person_says_them():
    kinds = tomllib.loads(use(START, "kind", name="Horse", stats="Attack 4/2, move=1.5; mounted"))["kinds"]
    assert kinds["horse"] == {"symbol": "infantry", "attack": [4, 2], "move": 1.5, "mounted": True}
    with pytest.raises(Refused, match="is no stat"):
        use(START, "kind", name="Horse", stats="4 attack")


def test_the_map_is_drawn_and_changed_while_the_rules_have_errors():
    broken = use(QUATRE_BRAS.replace("unit.movement", "unit.(").replace('"0709"', '"9999"'), "remove-unit", unit="pire")
    units = preview(broken, lambda *_: None)["units"]
    assert [unit["id"] for unit in units if not unit["at"]] == ["husson"]
    assert len(units) == 19


@pytest.mark.slow
def test_a_trial_gives_the_odds_of_the_printed_column_and_then_the_result():
    # 4 attacks 3, doubled in a farm: the 1:2 column, which reads AL AL AR AR - DR.
    attempt = Attempt(action="attack", unit="husson", target="bylandt")
    odds = try_action(QUATRE_BRAS, attempt)["question"]["odds"]
    assert {row["result"]: round(row["share"] * 6) for row in odds} == {"AL": 2, "AR": 2, "no effect": 1, "DR": 1}
    assert try_action(QUATRE_BRAS, attempt.model_copy(update={"answers": ["5"]}))["question"] is None
    with pytest.raises(Refused, match="by = guns"):
        try_action(QUATRE_BRAS, attempt.model_copy(update={"action": "bombard"}))


def test_units_that_are_named_after_a_side_follow_its_new_name():
    text = START
    for name in ("", "", "Redoubt"):
        text = use(text, "unit", side="red", kind="infantry", name=name)
    text = use(text, "unit", side="blue", name="Red Lancers")
    for name in ("French", "Old Guard"):
        text = use(text, "change-side", side="red", name=name, colour="#112233")
    names = [unit["name"] for unit in preview(text, lambda *_: None)["units"]]
    assert names == ["Old Guard Infantry", "Old Guard Infantry 2", "Redoubt", "Red Lancers"]
