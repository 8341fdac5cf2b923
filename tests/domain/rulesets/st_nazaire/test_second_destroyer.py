"""16.4, the second destroyer."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import (
    MISS,
    TWO_DESTROYERS,
    aboard,
    battery,
    boat,
    finish_phase,
    raid,
    rolls,
    searchlight,
    troop,
)

FIRST_SEVEN = "roy roderick chant smalley burtinshaw purdon newman"


def loading():
    game = raid(None, scenario=TWO_DESTROYERS, turn=0)
    game.step()
    return game


def under_fire(**settings):
    """Both ships in a lit zone, one gun firing, and the covering fire over."""
    ships = boat("campbeltown", "zone-b"), boat("second-destroyer", "zone-b")
    game = raid("naval-attack", *ships, battery(), searchlight(beam="zone-b"), scenario=TWO_DESTROYERS, **settings)
    game.step(choices="hold")
    return game


def struck(game):
    """The ships that Triads hit, after the automatic hit on Campbeltown."""
    return [roll.against for roll in rolls(game, "damage")][1:]


@covers("second-destroyer")
def test_two_like_destroyers_sail_alone_and_the_second_has_eight_torpedoes():
    afloat = [unit for unit in loading().state.units_of("british") if unit.place]
    assert [(ship.id, ship.strength, ship.traits.number("torpedoes")) for ship in afloat] == [
        ("campbeltown", 19, 0),
        ("second-destroyer", 19, 8),
    ]


def test_all_nineteen_parties_are_on_offer():
    assert len(set(loading().asks().options) - {"done"}) == 19


@covers("destroyer-loading")
def test_a_ship_takes_seven_parties_and_no_more():
    game = loading()
    game.step(7, choices=FIRST_SEVEN)
    game.step(choices="burn")
    assert (game.unit("newman").traits["boat"], game.unit("burn").traits["boat"]) == ("campbeltown", "second-destroyer")


def test_a_party_cannot_sail_in_both_ships():
    game = loading()
    game.step(2, choices="roy done")
    assert game.refuses(choices="roy").rule == "destroyer-loading"


def test_parties_that_are_not_picked_stay_behind_and_score_nothing():
    game = loading()
    finish_phase(game, choices="roy done burn done")
    assert [unit.id for unit in game.state.units_of("british") if not unit.place] == ["roy", "burn"]
    assert game.unit("chant").fate == "left in Falmouth"
    assert game.state.vp["british"] == 0


@covers("destroyer-landing")
def test_the_second_destroyer_lands_at_366():
    game = raid(
        "naval-movement",
        boat("second-destroyer", "zone-c"),
        aboard("burn", "second-destroyer"),
        scenario=TWO_DESTROYERS,
    )
    game.step(choices="second-destroyer land")
    assert game.unit("burn").place == "area-366"


def test_the_second_destroyer_may_not_land_at_the_old_mole():
    game = raid(
        "naval-movement",
        boat("second-destroyer", "zone-b"),
        aboard("burn", "second-destroyer"),
        scenario=TWO_DESTROYERS,
    )
    assert game.refuses(choices="second-destroyer land").rule == "destroyer-landing"


def test_the_second_destroyer_may_not_use_111_even_when_366_is_held():
    pieces = boat("second-destroyer", "zone-c"), aboard("burn", "second-destroyer"), troop(366)
    game = raid("naval-movement", *pieces, scenario=TWO_DESTROYERS)
    assert game.refuses(choices="second-destroyer land").rule == "destroyer-landing"


def test_the_second_destroyer_has_no_charge_to_ram_with():
    game = raid("naval-movement", boat("second-destroyer", "zone-c"), scenario=TWO_DESTROYERS)
    assert game.refuses(choices="second-destroyer ram").rule == "ramming"


@covers("destroyer-ids")
@pytest.mark.parametrize(
    ("number", "ship"),
    [((1, 1), "campbeltown"), ((2, 6), "campbeltown"), ((3, 1), "second-destroyer"), ((4, 6), "second-destroyer")],
)
def test_11_to_26_is_campbeltown_and_31_to_46_her_sister(number, ship):
    game = under_fire()
    game.step(dice=[6, (1, *number), 6, MISS])
    assert struck(game) == [ship]


@pytest.mark.parametrize("number", [(5, 2), (6, 6)])
def test_a_hit_above_51_does_nothing_and_the_firing_goes_on(number):
    game = under_fire()
    game.step(dice=[6, (1, *number), (1, 3, 1), 6, MISS])
    assert struck(game) == ["second-destroyer"]


def test_hits_above_51_count_towards_the_twelve():
    game = under_fire()
    game.step(dice=[6, *[(1, 6, 6)] * 11])
    assert game.results("destroyer-ids") == ["ignored"] * 11


@covers("id-51")
def test_51_is_a_wasted_shot():
    game = under_fire()
    game.step(dice=[6, (1, 5, 1), MISS])
    assert struck(game) == []


@covers("id-51")
def test_under_the_other_reading_51_is_rolled_again_until_it_is_something_else():
    game = under_fire(readings={"id-51": "roll-again"})
    game.step(dice=[6, (1, 5, 1), (5, 1), (3, 3), 6, MISS])
    assert struck(game) == ["second-destroyer"]
