"""The house base game: searchlights, covering fire, harbour fire, dockside fire and damage."""

import pytest

from hotwash.adapters.testing import covers, piece
from hotwash.adapters.testing.positions import Fixed
from hotwash.domain import events as ev
from hotwash.domain.rulesets.st_nazaire.losses import damage
from hotwash.domain.rulesets.st_nazaire.naval_attack import harbour_fire
from tests.domain.rulesets.st_nazaire.positions import (
    MISS,
    aboard,
    assault,
    battery,
    boat,
    finish_phase,
    flak,
    raid,
    rolls,
    searchlight,
)


@covers("restoration")
@pytest.mark.parametrize(("die", "silent"), [(4, False), (5, True)])
def test_a_silenced_gun_comes_back_on_four_or_less(die, silent):
    game = raid("restoration", boat("ml-192", "zone-a"), battery(silenced=True))
    game.step(dice=[die])
    assert game.unit("battery-1").traits.flag("silenced") == silent


@covers("illumination")
@pytest.mark.parametrize(
    ("die", "zone"), list(enumerate(["approach", "zone-a", "zone-b", "zone-b", "zone-c", "zone-c"], 1))
)
def test_each_searchlight_lights_a_zone(die, zone):
    game = raid("restoration", boat("ml-192", "zone-a"), searchlight())
    game.step(dice=[die])
    assert game.unit("light-1").traits["beam"] == zone


def test_a_searchlight_that_the_umpire_removes_meanwhile_is_not_rolled_for():
    lights = [piece(f"light-{n}", "german", "searchlight", "mindin") for n in (1, 2, 3)]
    game = raid("restoration", boat("ml-192", "zone-a"), *lights)
    edit = ev.UmpireEdited(words=("remove", "light-2"), author="a", reason="r")
    events = game.referee.play(game.state, [], Fixed(dice=[1]), []).events[:1]
    events += game.referee.play(game.state, events, Fixed(dice=[2]), [edit]).events
    assert [event.unit for event in events if event.type == "dice_rolled"] == ["light-1", "light-3"]
    assert not any(getattr(event, "closed", None) for event in events)


@covers("covering-fire")
def test_covering_fire_gets_harder_with_each_shot():
    fleet = [boat("campbeltown", "zone-a"), *(boat(f"extra-{n}", "zone-a") for n in range(9))]
    game = raid("naval-attack", *fleet, battery(1), battery(2), searchlight(beam="zone-a"))
    game.step(choices="light-1 battery-1 battery-2", dice=[3, 3, 1])
    assert game.results("covering-fire") == ["silenced", "miss", "silenced"]
    assert game.unit("light-1").traits == {"silenced": True}


def test_a_lone_launch_has_one_shot():
    game = raid("naval-attack", boat("ml-192", "zone-a"), battery())
    game.step(choices="battery-1", dice=[6])
    assert len(rolls(game)) == 1


@covers("harbour-fire")
def test_campbeltown_and_burning_boats_are_hit_without_a_roll():
    afloat = boat("campbeltown", "zone-a"), boat("ml-192", "zone-a", burning=True), boat("ml-262", "zone-a")
    game = raid("naval-attack", *afloat, battery())
    game.run(harbour_fire, dice=[6, 6, MISS])
    assert [roll.against for roll in rolls(game, "damage")] == ["campbeltown", "ml-192"]


@pytest.mark.parametrize(("guns", "need"), [(1, 3), (2, 3), (3, 4), (4, 4), (5, 4)])
def test_more_guns_hit_more_often(guns, need):
    game = raid("naval-attack", boat("ml-192", "zone-a"), *map(battery, range(guns)))
    game.run(harbour_fire, dice=[(need, 1, 5), 6, (need + 1, 1, 1)])
    assert game.results("harbour-fire") == ["hit", "miss"]


def test_a_hit_on_a_boat_that_has_gone_is_wasted_and_the_firing_goes_on():
    game = raid("naval-attack", boat("ml-192", "zone-a"), battery())
    game.run(harbour_fire, dice=[(1, 6, 3), MISS])
    assert game.results("harbour-fire") == ["hit", "wasted", "miss"]


def test_harbour_fire_stops_at_twelve_hits():
    game = raid("naval-attack", boat("ml-192", "zone-a"), battery())
    game.run(harbour_fire, dice=[(1, 1, 5), 6] * 12)
    assert len(rolls(game, "damage")) == 12


def test_silenced_guns_do_not_fire():
    game = raid("naval-attack", boat("campbeltown", "zone-a"), battery(silenced=True))
    finish_phase(game)
    assert not rolls(game)


@pytest.mark.parametrize(("beam", "result"), [("zone-a", "wrecked"), ("zone-b", "raked")])
def test_darkness_adds_two_to_the_damage_die(beam, result):
    game = raid("naval-attack", boat("ml-192", "zone-a"), battery(), searchlight(beam=beam))
    game.run(harbour_fire, dice=[(1, 1, 5), 1, MISS])
    assert game.results("damage") == [result]


@covers("damage")
@pytest.mark.parametrize(
    ("die", "crew", "party", "burning"),
    [(1, 1, 2, False), (2, 3, 3, True), (3, 4, 3, False), (4, 4, 3, False), (5, 4, 4, False), (6, 5, 4, False)],
)
def test_each_row_of_the_damage_table(die, crew, party, burning):
    game = raid("naval-attack", boat("ml-192", "zone-a", strength=5), aboard("burn", "ml-192", ammo=0))
    game.run(damage, "ml-192", weapon="flak", dice=[die])
    launch = game.unit("ml-192")
    assert (launch.strength, game.unit("burn").strength, launch.traits.flag("burning")) == (crew, party, burning)


def test_a_destroyers_plate_adds_two():
    game = raid("naval-attack", boat("campbeltown", "zone-a"))
    game.run(damage, "campbeltown", weapon="flak", dice=[3])
    assert game.results("damage") == ["holed"]


@covers("losses")
def test_passengers_go_down_with_their_boat():
    game = raid("naval-attack", boat("ml-192", "zone-a"), aboard("burn", "ml-192"))
    game.run(damage, "ml-192", weapon="flak", dice=[1])
    assert game.unit("ml-192").fate == "sunk"
    assert (game.casualty("burn").status, game.casualty("burn").men) == ("in-the-river", 4)


@covers("dockside-fire", "luck-of-the-draw")
@pytest.mark.parametrize(("dice", "left"), [([2, 2, 5], 3), ([2, 3], 4)])
def test_a_flak_gun_fires_at_one_boat_in_its_zones(dice, left):
    afloat = boat("ml-192", "zone-c"), boat("ml-262", "zone-b"), boat("ml-267", "zone-c")
    game = raid("naval-attack", *afloat, flak("blue"))
    finish_phase(game, choices="hold", dice=dice)
    assert rolls(game, "dockside-fire")[0].against == "ml-267"
    assert game.unit("ml-267").strength == left


def test_a_flak_gun_with_commandos_next_to_it_leaves_the_boats_alone():
    game = raid("naval-attack", boat("ml-192", "zone-c"), flak("blue"), assault("roy", 111))
    finish_phase(game, choices="hold")
    assert not rolls(game)


@covers("fire-fighting")
@pytest.mark.parametrize(("die", "burning"), [(2, False), (3, True)])
def test_a_crew_puts_its_fire_out_on_two_or_less(die, burning):
    game = raid("end-of-turn", boat("ml-192", "zone-a", burning=True))
    game.step(dice=[die])
    assert game.unit("ml-192").traits.flag("burning") == burning
