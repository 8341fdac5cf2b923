import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.angola.positions import column, position, strike, unit


def raid(*pieces, **settings):
    """The Buccaneers (strike 3, air 2) and a brigade to bomb."""
    return position("air", "sadf", unit("sadf-buccaneer"), unit("fapla-16", "j11"), *pieces, **settings)


BOMB = "j11 sadf-buccaneer interdiction"


@covers("air-missions", "air-strike")
@pytest.mark.parametrize(
    ("die", "result", "suppressed", "strength"),
    [(1, "AD", False, 3), (2, "none", False, 3), (4, "S", True, 3), (6, "X", True, 2)],
)
def test_interdiction_suppresses_and_a_heavy_hit_costs_a_point(die, result, suppressed, strength):
    game = raid()
    game.step(choices=BOMB, dice=[die])
    assert game.results("air-strike") == [result]
    assert (game.state.markers.flag("suppressed-j11"), game.unit("fapla-16").strength) == (suppressed, strength)
    assert game.unit("sadf-buccaneer").in_play
    assert game.unit("sadf-buccaneer").traits.flag("refitting")


@covers("close-support")
def test_aircraft_on_one_mission_add_their_strike_ratings():
    game = raid(unit("sadf-puma"))
    game.step(choices="j11 sadf-buccaneer close-support sadf-puma", dice=[3])
    assert column(game, "air-strike") == strike(5)
    assert game.state.markers.words("close-support") == ("j11",)


def test_a_helicopter_raids_only_in_close_support():
    game = raid(unit("sadf-puma"))
    assert game.asks(choices="j11 sadf-puma go").rule == "air-strike"
    assert [event.result for event in game.events if event.type == "rule_applied"] == ["close-support"]


def test_a_hex_is_raided_once_a_phase_by_aircraft_that_are_ready_and_activated():
    game = raid(unit("sadf-mirage"), unit("sadf-puma"), unit("cia-helicopter"), unit("fapla-21", "k7"))
    game.step(choices=f"{BOMB} go", dice=[2])
    assert game.refuses(choices="j11").rule == "air-missions"
    assert game.asks(choices="k7").options == ["sadf-mirage", "sadf-puma"]


@covers("air-defence")
def test_air_defence_shifts_a_strike_left_and_shoots_on_an_ad_result():
    game = raid(unit("fapla-21", "k11"), unit("fapla-sam", "k11", hidden=True))
    game.step(choices=BOMB, dice=[1])
    assert column(game, "air-strike") == strike(2)
    assert game.unit("sadf-buccaneer").fate == "destroyed"
    assert game.unit("fapla-sam").seen_by is None


def test_air_defence_two_hexes_away_does_nothing():
    game = raid(unit("fapla-sam", "l11"))
    game.step(choices=BOMB, dice=[1])
    assert column(game, "air-strike") == strike(3)
    assert game.unit("sadf-buccaneer").in_play


@covers("interception", "air-combat")
@pytest.mark.parametrize(
    ("dice", "result", "lost"),
    [
        ([1, 2], "interceptor-lost", ["cuba-mig-23"]),
        ([2, 2], "through", []),
        ([4], "abort", []),
        ([6], "shot-down", ["sadf-buccaneer"]),
    ],
)
def test_a_raider_strikes_only_if_it_gets_past_the_interceptor(dice, result, lost):
    game = raid(unit("cuba-mig-23"))
    game.step(choices=f"{BOMB} cuba-mig-23", dice=dice)
    assert game.results("air-combat") == [result]
    assert list(game.state.gone) == lost


@covers("interdiction")
def test_an_escort_meets_the_interceptor_and_the_strike_goes_in():
    game = raid(unit("sadf-mirage"), unit("cuba-mig-23"))
    game.step(choices=f"{BOMB} sadf-mirage superiority cuba-mig-23", dice=[6, 4])
    assert list(game.state.gone) == ["sadf-mirage"]
    assert game.state.markers.flag("suppressed-j11")


def test_helicopters_and_refitting_aircraft_do_not_intercept():
    game = raid(unit("cuba-mig-23"), unit("fapla-mig-21", refitting=True), unit("fapla-mi-8"))
    assert game.asks(choices=BOMB).options == ["cuba-mig-23", "decline"]


def test_an_owner_may_change_what_a_heavy_hit_costs():
    game = raid(values={"air.heavy_hit": 2})
    game.step(choices=BOMB, dice=[6])
    assert game.unit("fapla-16").strength == 1
