"""The house base game: sailing, ramming, landing and torpedoes."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import (
    BOMBING,
    aboard,
    boat,
    finish_phase,
    flak,
    moves,
    raid,
    troop,
    wynn,
)


def sailing(*pieces, **settings):
    return raid("naval-movement", *pieces, **settings)


def laden(zone, *pieces, **settings):
    return sailing(boat("ml-192", zone), aboard("burn", "ml-192"), *pieces, **settings)


@covers("naval-movement")
def test_a_boat_sails_two_zones_at_most():
    assert laden("approach").asks(choices="ml-192 sail").options == ["open-sea", "zone-a", "zone-b"]
    assert "is 3 off" in str(laden("approach").refuses(choices="ml-192 sail zone-c"))


def test_a_boat_moves_once_a_turn():
    game = laden("approach", boat("ml-262", "approach"))
    game.step(choices="ml-192 hold")
    assert "has moved" in str(game.refuses(choices="ml-192"))


def test_the_flotilla_order_takes_each_boat_that_has_not_moved_as_far_as_it_can_go():
    game = laden("approach", boat("ml-262", "zone-a"), boat("ml-267", "zone-a"))
    finish_phase(game, choices="ml-267 hold flotilla zone-c")
    assert moves(game) == [("ml-192", "zone-b"), ("ml-262", "zone-c")]


@covers("landing")
def test_a_boat_with_a_point_left_may_land():
    game = laden("zone-b")
    game.step(choices="ml-192 sail zone-c land area-366")
    assert game.unit("burn").place == "area-366"


def test_a_boat_with_no_point_left_may_not():
    game = laden("approach")
    game.step(choices="ml-192 sail zone-b")
    assert game.unit("burn").place is None


@pytest.mark.parametrize(
    ("zone", "words", "because"),
    [
        ("zone-a", "land", "no landing place"),
        ("zone-b", "land", "Stosstrupp holds"),
        ("zone-c", "land area-333", "no landing at the Old Mole (333) from Zone C"),
    ],
)
def test_a_landing_needs_a_free_landing_place_on_the_boats_zone(zone, words, because):
    assert because in str(laden(zone, troop(333)).refuses(choices=f"ml-192 {words}"))


def test_a_party_lands_only_once():
    game = sailing(boat("ml-192", "zone-b"), aboard("burn", "ml-192", landed=True))
    assert game.refuses(choices="ml-192 land").rule == "landing"


@pytest.mark.parametrize(("dice", "place", "crew"), [([2], "area-333", 4), ([3, 5], None, 3)])
def test_under_flak_a_launch_lands_on_two_or_less_and_is_otherwise_hit(dice, place, crew):
    game = laden("zone-b", flak("red"))
    game.step(choices="ml-192 land", dice=dice)
    assert (game.unit("burn").place, game.unit("ml-192").strength) == (place, crew)


def test_an_undetected_launch_lands_unopposed():
    game = laden("zone-b", flak("red"), scenario=BOMBING)
    game.step(choices="ml-192 land")
    assert game.unit("burn").place == "area-333"


@covers("ramming")
def test_ramming_lands_the_parties_sets_the_charge_and_loses_the_crew():
    game = sailing(boat("campbeltown", "zone-b"), aboard("roy", "campbeltown"), flak("blue"))
    game.step(choices="campbeltown sail zone-c ram")
    assert (game.unit("roy").place, game.state.markers["charge"]) == ("area-111", "set")
    assert (game.casualty("campbeltown").status, game.casualty("campbeltown").men) == ("captured", 19)


def test_campbeltown_rams_only_from_zone_c():
    assert sailing(boat("campbeltown", "zone-b")).refuses(choices="campbeltown ram").rule == "ramming"


@covers("torpedoes")
def test_ordinary_torpedoes_go_off_at_once_until_they_run_out():
    game = sailing(boat("ml-160", "zone-c", torpedoes=2))
    game.step(choices="ml-160 torpedo old-entrance-lock old-entrance-lock", dice=[3, 2])
    assert game.results("torpedoes") == ["stands", "destroyed"]
    assert game.unit("ml-160").traits["torpedoes"] == 0


@covers("delayed-action")
def test_wynns_torpedoes_go_off_after_play_and_a_target_is_destroyed_only_once():
    game = sailing(wynn("zone-c"))
    game.step(choices="mtb-74 torpedo old-entrance-lock old-entrance-lock")
    assert game.state.vp["british"] == 0
    game.run(game.referee.rules.finish, dice=[2])
    assert game.state.vp["british"] == 15


def test_torpedoes_need_a_boat_that_has_them_and_has_not_sailed():
    assert "no torpedoes" in str(laden("zone-c").refuses(choices="ml-192 torpedo"))
    game = sailing(boat("ml-160", "zone-b", torpedoes=2), aboard("burn", "ml-160"))
    assert "has sailed" in str(game.refuses(choices="ml-160 sail zone-c torpedo"))
