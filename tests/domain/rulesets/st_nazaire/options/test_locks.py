"""B and B-1: locks and caissons."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import (
    aboard,
    assault,
    boat,
    moves,
    partisans,
    raid,
    rolls,
    sappers,
    troop,
    wynn,
)

OPEN = {"caisson": "open", "lock": "closed"}


def arriving(*pieces):
    return raid("naval-movement", boat("ml-298", "zone-b"), *pieces, options=["locks"])


def opened(phase, *pieces):
    return raid(phase, *pieces, options=["locks"], markers=OPEN)


@covers("locks")
@pytest.mark.parametrize(
    ("dice", "caisson", "lock"),
    [
        ([1], "closed", "closed"),
        ([5], "closed", "closed"),
        ([6, 1], "open", "closed"),
        ([6, 4], "open", "closed"),
        ([6, 5], "closed", "open"),
        ([6, 6], "open", "open"),
    ],
)
def test_the_first_boat_into_zone_c_finds_what_is_open(dice, caisson, lock):
    game = arriving()
    game.step(choices="ml-298 sail zone-c", dice=dice)
    assert (game.state.markers["caisson"], game.state.markers["lock"]) == (caisson, lock)


def test_only_the_first_boat_rolls():
    game = arriving(boat("ml-160", "zone-b"))
    game.step(choices="flotilla zone-c", dice=[2])
    assert len(rolls(game)) == 1


@pytest.mark.parametrize(("options", "zone"), [(["locks"], "zone-a"), ([], "zone-c")])
def test_nothing_is_rolled_in_another_zone_or_without_the_option(options, zone):
    game = raid("naval-movement", boat("ml-298", "zone-b"), options=options)
    game.step(choices=f"ml-298 sail {zone}")
    assert "caisson" not in game.state.markers


@covers("locks-which", "open-caisson")
def test_an_open_caisson_withdraws_both_tankers():
    game = arriving()
    game.step(choices="ml-298 sail zone-c", dice=[6, 1])
    assert (game.state.markers["passat"], game.state.markers["schledtstadt"]) == ("withdrawn", "withdrawn")
    assert game.state.vp["british"] == 0


def test_an_open_lock_leaves_the_tankers():
    game = arriving()
    game.step(choices="ml-298 sail zone-c", dice=[6, 5])
    assert "passat" not in game.state.markers


@pytest.mark.parametrize(("quay", "deck"), [(207, 233), (209, 234), (113, 251), (115, 252)])
def test_the_tankers_areas_may_be_entered_only_while_the_caisson_is_closed(quay, deck):
    assert f"area-{deck}" in raid("commando-movement", assault("roy", quay)).asks(choices="roy move").options
    assert (
        opened("commando-movement", assault("roy", quay)).refuses(choices=f"roy move area-{deck}").rule
        == "open-caisson"
    )


def test_germans_keep_out_of_the_tankers_areas_too():
    game = opened("german-movement", troop(207), partisans(233))
    game.step(dice=[1])
    assert moves(game) == []


def test_campbeltown_cannot_ram_a_caisson_that_she_finds_open():
    game = arriving(boat("campbeltown", "zone-b"), aboard("roy", "campbeltown"))
    assert game.refuses(choices="campbeltown sail zone-c ram", dice=[6, 2]).rule == "open-caisson"


@covers("wasted-charge")
def test_111_is_still_a_landing_place_and_the_charge_is_wasted():
    game = opened("naval-movement", boat("campbeltown", "zone-c"), aboard("roy", "campbeltown"))
    game.step(choices="campbeltown land")
    assert game.unit("roy").place == "area-111"
    game.run(game.referee.rules.finish)
    assert game.state.vp["british"] == 0


@covers("open-caisson-charges")
def test_the_open_caissons_points_are_won_by_a_charge_at_203():
    game = opened("demolition", sappers("chant", 203))
    game.step(choices="southern-caisson", dice=[2])
    assert game.state.vp["british"] == 60


def test_a_charge_at_111_cannot_touch_the_open_caisson():
    game = opened("demolition", sappers("chant", 111))
    game.step()
    assert game.state.phase_over


def test_a_charge_at_203_cannot_touch_the_closed_caisson():
    assert raid("demolition", sappers("chant", 203)).refuses(choices="southern-caisson").rule == "demolition"


def test_no_torpedo_can_win_the_open_caissons_points():
    values = {"targets.southern-caisson.torpedo": 3, "targets.southern-caisson.torpedo_from": "zone-c"}
    game = raid("naval-movement", wynn("zone-c"), options=["locks"], markers=OPEN, values=values)
    assert game.refuses(choices="mtb-74 torpedo southern-caisson").rule == "torpedoes"
