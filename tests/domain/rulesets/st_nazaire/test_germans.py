"""The house base game: the Germans, run by rule."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import assault, raid, rolls, sappers, troop


@covers("alarm")
@pytest.mark.parametrize(("turn", "level", "chits"), [(2, 1, 4), (3, 1, 4), (4, 2, 8), (8, 4, 16)])
def test_each_alarm_level_puts_its_chits_in_the_cup(turn, level, chits):
    game = raid("german-activation", turn=turn)
    game.step(dice=[1])
    assert (game.state.markers["alarm"], len(game.state.markers["_cup"])) == (level, chits)


@covers("activation")
@pytest.mark.parametrize(("die", "drawn"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_the_activation_die_says_how_many_chits_are_drawn(die, drawn):
    game = raid("german-activation", turn=4)
    game.step(dice=[die, *[(1, 1, 1)] * drawn], cards=["troops-3"] * drawn)
    assert [unit.strength for unit in game.state.units.values()] == [3] * drawn
    assert len(game.state.markers["_cup"]) == 8 - drawn


def test_no_more_are_drawn_than_the_cup_holds():
    game = raid("german-activation", turn=1, markers={"_cup": ("troops-2",)})
    game.step(dice=[6, (1, 1, 1)])
    assert len(game.state.units) == 1


@covers("placement")
@pytest.mark.parametrize(("triad", "area"), [((1, 2, 6), "area-127"), ((1, 3, 1), "area-128"), ((6, 6, 6), "area-408")])
def test_a_triad_places_each_stosstrupp(triad, area):
    game = raid("german-activation")
    game.step(dice=[2, triad], cards=["troops-2"])
    assert game.unit("stosstrupp-1").place == area


def test_a_chit_placed_on_commandos_goes_back_in_the_cup():
    game = raid("german-activation", assault("roy", 127))
    game.step(dice=[2, (1, 1, 1)], cards=["troops-2"])
    assert not game.state.units_of("german")
    assert len(game.state.markers["_cup"]) == 4


@covers("german-movement")
@pytest.mark.parametrize(("die", "area"), [(1, 356), (2, 356), (3, 354), (4, 354), (5, 322), (6, 322)])
def test_a_low_die_moves_the_germans_further(die, area):
    # 428, 342, 322, 354, 356, 358 is a chain of single lines.
    game = raid("german-movement", troop(428), assault("roy", 358))
    game.step(dice=[die])
    assert game.unit("stosstrupp-1").place == f"area-{area}"


def test_a_stosstrupp_goes_for_the_nearest_party_and_stops_next_to_it():
    game = raid("german-movement", troop(354), assault("roy", 111), assault("burn", 428))
    game.step(dice=[1])
    assert game.unit("stosstrupp-1").place == "area-342"


def test_a_stosstrupp_fires_at_the_strongest_party_in_range():
    game = raid("fire", troop(207), sappers("chant", 208, 2), sappers("purdon", 209, 3), sappers("wilson", 111, 4))
    game.step(dice=[6])
    assert rolls(game)[0].against == "purdon"


@covers("german-consolidation")
def test_stosstrupps_in_one_area_merge_whole_up_to_six():
    troops = [troop(207, strength, f"stosstrupp-{n}") for n, strength in enumerate((4, 3, 2), 1)]
    game = raid("end-of-turn", *troops, troop(208, 1, "stosstrupp-4"), assault("roy", 111))
    game.step()
    assert [unit.strength for unit in game.state.units_of("german")] == [6, 3, 1]


def test_an_owner_sets_the_strength_to_which_stosstrupps_merge():
    troops = troop(207, 4), troop(207, 3, "stosstrupp-2")
    game = raid("end-of-turn", *troops, assault("roy", 111), values={"germans.merge_up_to": 7})
    game.step()
    assert [unit.strength for unit in game.state.units_of("german")] == [7]
