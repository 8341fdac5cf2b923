import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.homebrew.games import Game, field

COSTS = "movement = {}\nterrain = { woods = { cost = 2 }, road = { cost = 0.5 }, river = { cost = 1 } }\n"
ROAD = 'map.roads = [{ terrain = "road", through = ["a1", "b1", "c1", "d1", "e1"] }]\n'
RIVER = 'map.hexsides = [{ terrain = "river", between = [["a1", "b1"]] }]\n'


def reach(text, unit="alpha"):
    return sorted(Game(text).play(f"move {unit}").options)


@covers("move", "set-up", "sequence")
@pytest.mark.parametrize(
    ("row", "lines", "wanted"),
    [
        ("......", "", "b1 c1 d1"),
        (".T....", "", "b1 c1"),
        ("......", RIVER, "b1 c1"),
        (".TTTT..", ROAD + RIVER, "b1 c1 d1 e1 f1"),
    ],
)
def test_terrain_and_hexsides_cost_movement_and_a_road_takes_their_place(row, lines, wanted):
    assert reach(field(row, alpha="a1") + COSTS + lines + "\n") == sorted(wanted.split())


def test_a_hexside_can_end_a_move_unless_a_road_crosses_it():
    text = field(".....", alpha="d1") + "movement = {}\nterrain.river.stop = true\n" + RIVER.replace("a1", "c1")
    assert reach(text) == ["b1", "c1", "e1"]
    assert reach(text + ROAD) == ["a1", "b1", "c1", "e1"]


def test_a_kind_can_have_its_own_cost_and_a_unit_can_always_go_one_place():
    text = field("T.T.", alpha="b1") + "terrain.woods.cost = { foot = %s, other = 1 }\nmovement.at_least_one = %s"
    assert reach(text % (9, "true")) == ["a1", "c1"]
    wider = text.replace("T.T.", "...T").replace('"b1"', '"c1"')
    assert reach(wider % (9, "false")) == reach(wider % ('"no"', "true")) == ["a1", "b1"]


@covers("zones")
def test_a_unit_stops_on_entering_a_zone_of_control():
    text = field(".....", ". .  ", alpha="a1", raider="c2") + COSTS
    assert reach(text) == ["a2", "b1", "c1", "d1"]
    assert Game(text + "zones = {}").refuses(choices="move alpha c1").rule == "zones"
    assert reach(text + "zones = { stop = false, cost = 0.5 }") == ["a2", "b1", "c1"]


def test_a_zone_can_hold_a_unit_or_bar_the_way_to_another_zone():
    text = field("....", " .  ", alpha="c1", bravo="d1", raider="b2").replace('"d1"', '"d1", movement = 0') + COSTS
    assert reach(text + "zones = { zone_to_zone = true }") == ["b1", "d1"]
    free = text.replace("movement = 0", "pace = 0") + 'units.cob = { side = "blue", kind = "foot", place = "d1" }\n'
    assert "may not leave" in str(Game(free + "zones.leave = false").refuses(choices="move alpha"))
    game = Game(text + "zones = { zone_to_zone = false }")
    game.play("move alpha")
    assert game.unit("alpha").place == "d1"


def test_a_unit_passes_through_a_full_place_but_cannot_stop_there():
    assert reach(field("....", alpha="a1", bravo="b1") + "movement.stacking = 1") == ["c1", "d1"]
    assert reach(field("....", alpha="a1", bravo="b1") + 'movement = { stacking = 4, size = "unit.steps" }') == [
        "b1",
        "c1",
        "d1",
    ]


def test_with_no_rules_for_movement_a_unit_goes_anywhere():
    assert "h1" in reach(field("........", alpha="a1"))


@covers("reinforcements")
def test_a_reinforcement_waits_until_its_turn_and_until_its_place_is_free():
    game = Game(field("....", alpha="a1", late="a1 turn = 2") + "movement.stacking = 1")
    game.play("end-phase")
    assert (game.state.turn, game.unit("late")) == (2, None)
    game.play("move alpha c1")
    assert (game.state.turn, game.unit("late").place) == (3, "a1")


@covers("hiding")
def test_a_move_ends_where_a_hidden_enemy_is_first_seen():
    game = Game(field("......", alpha="a1", raider="d1 hidden = true") + "movement = {}")
    assert "raider" not in game.state.view("blue").units
    game.play("move alpha d1")
    assert (game.unit("alpha").place, game.unit("raider").seen_by) == ("c1", None)


def test_a_place_that_is_too_far_is_refused_with_its_cost():
    refusal = Game(field(".T...", alpha="a1") + COSTS).refuses(choices="move alpha d1")
    assert "d1 costs 4 to reach, and Alpha has 3." in str(refusal)
