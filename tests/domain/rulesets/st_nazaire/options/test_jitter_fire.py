"""C, German jitter fire."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import (
    assault,
    finish_phase,
    flak,
    partisans,
    raid,
    rolls,
    sappers,
    troop,
    wynn,
)


def firing(*pieces, **settings):
    return raid("fire", *pieces, options=["jitter-fire"], **settings)


@covers("jitter-fire")
def test_a_six_that_misses_costs_the_firer_a_point():
    game = firing(troop(207, 3), sappers("chant", 208))
    game.step(dice=[6])
    assert (game.unit("stosstrupp-1").strength, game.unit("chant").strength) == (2, 3)


def test_a_six_that_hits_costs_the_firer_nothing():
    game = firing(troop(207, 6), sappers("chant", 208, charges=0))
    game.step(dice=[6])
    assert (game.unit("stosstrupp-1").strength, game.unit("chant").strength) == (6, 2)


@pytest.mark.parametrize(("die", "left"), [(5, 3), (6, 2)])
def test_only_the_unmodified_die_counts(die, left):
    game = firing(troop(207, 3), sappers("chant", 204))
    game.step(dice=[die])
    assert rolls(game)[0].modifiers == ((1, "cover in the pump house (204)"),)
    assert game.unit("stosstrupp-1").strength == left


def test_a_last_point_can_be_lost_this_way():
    game = firing(troop(207, 1), sappers("chant", 208))
    game.step(dice=[6])
    assert game.unit("stosstrupp-1").fate == "wiped out"


def test_fire_at_wynn_can_jitter():
    game = firing(troop(207, 3), wynn("normandie-dock"))
    game.step(dice=[6])
    assert game.unit("stosstrupp-1").strength == 2


@covers("jitter-troops-only")
def test_a_flak_gun_that_rolls_a_six_is_unharmed():
    game = raid("naval-attack", wynn("zone-c"), flak("blue"), options=["jitter-fire"])
    finish_phase(game, choices="hold", dice=[6])
    assert game.unit("blue-flak").in_play


@pytest.mark.parametrize(("cover", "left"), [(1, 5), (0, 6)])
def test_a_six_at_partisans_jitters_only_if_it_misses(cover, left):
    game = firing(troop(428, 6), partisans(342), values={"land.cover.french-zone": cover})
    game.step(dice=[6])
    assert game.unit("stosstrupp-1").strength == left


def test_commandos_and_partisans_never_jitter():
    game = firing(assault("roy", 354), partisans(342), troop(322, 1))
    finish_phase(game, choices="stosstrupp-1", dice=[6, 5, 6])
    assert not game.state.casualties


def test_without_the_option_a_six_is_only_a_miss():
    game = raid("fire", troop(207, 3), sappers("chant", 208))
    game.step(dice=[6])
    assert not game.state.casualties
