"""A and A-1: the French Zone, and help within it."""

import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.st_nazaire.positions import assault, raid


def moving(*pieces):
    return raid("commando-movement", *pieces, options=["french-citizens"])


def test_the_zone_takes_in_the_seven_areas_that_bound_it():
    game = moving()
    assert {f"area-{n}" for n in (429, 439, 344, 309, 308, 408, 418)} <= set(game.scenario.map.french_zone)


@covers("french-help")
@pytest.mark.parametrize(("die", "result"), [(1, "helped"), (3, "helped"), (4, "refused"), (6, "refused")])
def test_a_die_under_four_finds_help(die, result):
    game = moving(assault("roy", 428))
    game.step(choices="roy help hold", dice=[die])
    assert game.results("french-help") == [result]


@covers("french-guides")
def test_with_help_three_double_lines_in_the_zone_cost_three_factors():
    game = moving(assault("roy", 309))
    game.step(choices="roy help move area-439", dice=[3])
    assert game.unit("roy").place == "area-439"


def test_without_help_the_same_march_is_too_far():
    assert moving(assault("roy", 309)).refuses(choices="roy move area-439").rule == "commando-movement"


def test_help_does_not_shorten_a_line_that_leaves_the_zone():
    # 439 to 446 is a double line, and 446 to 454 a single.
    options = moving(assault("roy", 428)).asks(choices="roy help move", dice=[1]).options
    assert "area-446" in options
    assert "area-454" not in options


def test_a_failed_try_costs_a_movement_factor():
    # 342, 322, 354, 356 is three single lines.
    assert "area-356" in moving(assault("roy", 342)).asks(choices="roy move").options
    options = moving(assault("roy", 342)).asks(choices="roy help move", dice=[4]).options
    assert "area-354" in options
    assert "area-356" not in options


@pytest.mark.parametrize("die", [1, 6])
def test_a_party_tries_only_once_a_turn(die):
    assert moving(assault("roy", 428)).refuses(choices="roy help help", dice=[die]).rule == "french-help"


def test_a_party_that_has_moved_into_the_zone_cannot_then_try():
    game = moving(assault("roy", 322), assault("burn", 322))
    game.step(choices="roy move area-342")
    assert "has moved" in str(game.refuses(choices="roy help"))


def test_each_party_checks_for_itself():
    game = moving(assault("roy", 309), assault("burn", 309))
    game.step(choices="roy help hold", dice=[1])
    assert "area-439" not in game.asks(choices="burn help move", dice=[5]).options


def test_help_lasts_for_one_turn():
    game = moving(assault("roy", 309))
    game.step(choices="roy help hold", dice=[1])
    game.state.acted.clear()
    assert "area-439" not in game.asks(choices="roy move").options


@covers("french-zone")
def test_there_is_no_help_outside_the_zone():
    assert moving(assault("roy", 322)).refuses(choices="roy help").rule == "french-zone"


def test_there_is_no_help_without_the_option():
    assert "french-citizens" in str(raid("commando-movement", assault("roy", 428)).refuses(choices="roy help"))
