"""B-11 and B-2: Wynn in the Normandie dock and in the basin."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import (
    MISS,
    battery,
    boat,
    finish_phase,
    flak,
    raid,
    rolls,
    sappers,
    troop,
    wynn,
)

DOCK, BASIN = "normandie-dock", "basin"
RULES = {DOCK: "wynn-dock", BASIN: "wynn-basin"}
both_waters = pytest.mark.parametrize("water", [DOCK, BASIN])


def opened(phase, *pieces, caisson="open", lock="open"):
    return raid(phase, *pieces, options=["locks"], markers={"caisson": caisson, "lock": lock})


def score_after_play(game, *dice):
    game.run(game.referee.rules.finish, dice=dice)
    return game.state.vp["british"]


@covers("wynn-dock", "wynn-basin")
def test_going_in_takes_wynns_whole_move():
    for water in (DOCK, BASIN):
        game = opened("naval-movement", wynn("zone-c"))
        finish_phase(game, choices=f"mtb-74 sail {water}")
        assert game.unit("mtb-74").place == water


@both_waters
def test_no_other_boat_may_go_in(water):
    assert (
        opened("naval-movement", boat("ml-160", "zone-c")).refuses(choices=f"ml-160 sail {water}").rule == RULES[water]
    )


@both_waters
def test_wynn_must_begin_in_zone_c(water):
    assert opened("naval-movement", wynn("zone-b")).refuses(choices=f"mtb-74 sail {water}").rule == RULES[water]


@pytest.mark.parametrize(("water", "shut"), [(DOCK, {"caisson": "closed"}), (BASIN, {"lock": "closed"})])
def test_each_water_needs_its_own_gate_open(water, shut):
    assert opened("naval-movement", wynn("zone-c"), **shut).refuses(choices=f"mtb-74 sail {water}").rule == RULES[water]


def test_the_flotilla_cannot_be_sent_in():
    options = opened("naval-movement", wynn("zone-c"), boat("ml-160", "zone-b")).asks(choices="flotilla").options
    assert not {DOCK, BASIN} & set(options)


@covers("wynn-dock-attack")
@pytest.mark.parametrize(("die", "points"), [(3, 25), (4, 0)])
def test_a_torpedo_under_the_northern_caisson_rolls_at_plus_two(die, points):
    game = opened("naval-movement", wynn(DOCK))
    game.step(choices="mtb-74 torpedo northern-caisson hold")
    assert score_after_play(game, die) == points


def test_the_northern_caisson_cannot_be_torpedoed_from_the_river():
    assert (
        opened("naval-movement", wynn("zone-c")).refuses(choices="mtb-74 torpedo northern-caisson").rule == "torpedoes"
    )


@covers("wynn-basin-attack")
@pytest.mark.parametrize(
    ("pens", "area", "modifier"),
    [("south-pens", "area-441", 1), ("middle-pens", "area-443", 1), ("unfinished-pens", "area-444", 0)],
)
def test_only_the_completed_pens_add_one(pens, area, modifier):
    for die in (3 - modifier, 4 - modifier):
        game = opened("naval-movement", wynn(BASIN))
        game.step(choices=f"mtb-74 torpedo {pens} hold")
        assert (score_after_play(game, die) > 0) == (die + modifier == 3)
        assert rolls(game)[0].against == area


def test_vessels_in_the_basin_are_attacked_at_once_with_no_modifier():
    game = opened("naval-movement", wynn(BASIN))
    game.step(choices="mtb-74 torpedo minesweepers hold", dice=[4])
    assert game.state.markers["minesweepers"] == "destroyed"


@covers("wynn-dock-shelter", "wynn-basin-shelter")
def test_harbour_fire_cannot_hit_wynn_inside_even_when_he_burns():
    for water in (DOCK, BASIN):
        game = opened("naval-attack", wynn(water, burning=True), battery())
        finish_phase(game, choices="hold", dice=[(1, 6, 5), (1, 6, 6), MISS])
        assert not rolls(game, "damage")


def test_harbour_fire_hits_wynn_in_the_river():
    game = opened("naval-attack", wynn("zone-c"), battery())
    finish_phase(game, choices="hold", dice=[(1, 6, 5), 6, (1, 6, 6), 6, MISS])
    assert [roll.against for roll in rolls(game, "damage")] == ["mtb-74", "mtb-74"]


def test_no_flak_gun_fires_into_the_dock():
    game = opened("naval-attack", wynn(DOCK), *map(flak, ("red", "blue", "green", "orange")))
    finish_phase(game, choices="hold")
    assert not rolls(game)


@covers("wynn-basin-flak")
def test_only_the_green_and_orange_flak_guns_fire_into_the_basin():
    game = opened("naval-attack", wynn(BASIN), *map(flak, ("red", "blue", "green", "orange")))
    finish_phase(game, choices="hold", dice=[6, 6])
    assert [roll.unit for roll in rolls(game)] == ["green-flak", "orange-flak"]


@covers("wynn-under-fire")
@pytest.mark.parametrize("area", [207, 115])
def test_a_stosstrupp_beside_the_dock_hits_wynn_with_one_added_to_the_damage_die(area):
    game = opened("fire", wynn(DOCK), troop(area))
    game.step(dice=[3, 1])
    assert game.results("damage") == ["ablaze"]


@pytest.mark.parametrize(("water", "area"), [(DOCK, 208), (BASIN, 212), (BASIN, 207), ("zone-c", 111)])
def test_stosstrupps_cannot_fire_at_wynn_otherwise(water, area):
    game = opened("fire", wynn(water), troop(area))
    finish_phase(game)
    assert not rolls(game)


@covers("wynn-or-commandos")
@pytest.mark.parametrize(("die", "target"), [(1, "chant"), (3, "chant"), (4, "mtb-74"), (6, "mtb-74")])
def test_chance_decides_between_wynn_and_commandos(die, target):
    game = opened("fire", wynn(DOCK), troop(207), sappers("chant", 208))
    game.step(dice=[die, 6])
    assert rolls(game, "small-arms")[0].against == target
