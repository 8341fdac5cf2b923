"""The house base game: the commandos move, fire, demolish and withdraw."""

import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.st_nazaire.losses import lose
from tests.domain.rulesets.st_nazaire.positions import (
    aboard,
    assault,
    boat,
    finish_phase,
    flak,
    moves,
    raid,
    sappers,
    troop,
)


def moving(*pieces):
    return raid("commando-movement", *pieces)


@covers("commando-movement")
def test_a_party_has_three_factors_and_a_double_line_costs_two():
    # 111, 203 and 207 are joined by single lines, and 207 and 233 by a double.
    assert "area-233" in moving(assault("roy", 203)).asks(choices="roy move").options
    assert moving(assault("roy", 111)).refuses(choices="roy move area-233").rule == "commando-movement"


def test_a_party_can_neither_enter_nor_pass_through_a_stosstrupps_area():
    assert "holds the south winding house" in str(
        moving(assault("roy", 111), troop(203)).refuses(choices="roy move area-203")
    )
    assert "area-204" not in moving(assault("roy", 111), troop(203)).asks(choices="roy move").options


@covers("withdrawal")
def test_a_party_walks_to_a_landing_place_and_boards():
    game = moving(assault("roy", 204), boat("ml-192", "zone-c"), boat("ml-262", "zone-b"))
    game.step(choices="roy board")
    assert moves(game) == [("roy", "area-111"), ("roy", None)]
    assert game.unit("roy").traits["boat"] == "ml-192"


def test_a_full_boat_takes_nobody():
    game = moving(assault("roy", 111), boat("ml-192", "zone-c"), aboard("burn", "ml-192"), aboard("moss", "ml-192"))
    assert game.refuses(choices="roy board").rule == "withdrawal"


@covers("escape")
@pytest.mark.parametrize(("die", "fate", "points"), [(2, "away to Spain", 4), (3, "rounded up", 0)])
def test_a_party_on_a_road_out_gets_away_on_two_or_less(die, fate, points):
    game = moving(assault("roy", 418))
    game.step(choices="roy escape", dice=[die])
    assert (game.unit("roy").fate, game.state.vp["british"]) == (fate, points)


def test_there_is_no_escape_from_the_docks():
    assert moving(assault("roy", 204)).refuses(choices="roy escape").rule == "escape"


@covers("commando-fire", "small-arms")
@pytest.mark.parametrize(("die", "left"), [(1, 1), (2, 2), (4, 2), (5, 3)])
def test_a_die_within_the_firers_strength_hits_and_three_under_hits_twice(die, left):
    game = raid("fire", assault("roy", 208, 4, ammo=1), troop(207, 3))
    game.step(choices="stosstrupp-1", dice=[die])
    assert (game.unit("stosstrupp-1").strength, game.unit("roy").traits["ammo"]) == (left, 0)


def test_an_owner_sets_what_deadly_fire_costs():
    game = raid("fire", assault("roy", 208), troop(207, 5), values={"land.heavy_losses": 3})
    game.step(choices="stosstrupp-1", dice=[1])
    assert game.unit("stosstrupp-1").strength == 2


def test_commandos_can_knock_out_a_gun():
    game = raid("fire", assault("roy", 111), flak("blue"))
    game.step(choices="blue-flak", dice=[1])
    assert game.unit("blue-flak").fate == "knocked out"


def test_fire_reaches_only_the_next_area():
    game = raid("fire", assault("roy", 111), flak("blue"), troop(207))
    assert game.refuses(choices="stosstrupp-1").rule == "commando-fire"


def test_demolition_parties_and_parties_with_no_ammo_do_not_fire():
    game = raid("fire", assault("roy", 111, ammo=0), sappers("chant", 111), flak("blue"))
    game.step()
    assert game.state.phase_over


@covers("ammo-loss")
@pytest.mark.parametrize(("die", "charges"), [(2, 1), (3, 2)])
def test_a_loss_costs_a_charge_on_two_or_less(die, charges):
    game = raid("fire", sappers("chant", 204))
    game.run(lose, "chant", 1, weapon="bombs", dice=[die])
    assert game.unit("chant").traits["charges"] == charges


@covers("demolition")
@pytest.mark.parametrize(("die", "points"), [(4, 30), (5, 0)])
def test_a_charge_wrecks_the_pump_house_on_four_or_less(die, points):
    game = raid("demolition", sappers("chant", 204))
    finish_phase(game, choices="pump-house", dice=[die])
    assert (game.state.vp["british"], game.unit("chant").traits["charges"]) == (points, 1)


def test_a_demolition_needs_sappers_a_charge_and_a_standing_target():
    pieces = assault("roy", 204), sappers("chant", 204, charges=0), sappers("smalley", 203)
    game = raid("demolition", *pieces, markers={"south-winding-house": "destroyed"})
    game.step()
    assert game.state.phase_over
