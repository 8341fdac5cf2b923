import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.angola.positions import column, position, strike, unit

OPTION = "additional-forces"


def raid(*pieces):
    return position("air", "sadf", unit("sadf-weasel-1"), unit("fapla-16", "j11"), *pieces, options=OPTION)


@covers("wild-weasels")
def test_weasels_fly_only_superiority_and_interdiction():
    assert raid().asks(choices="j11").options == ["superiority", "interdiction"]
    assert raid().refuses(choices="j11 close-support").rule == "wild-weasels"


def test_weasels_do_not_intercept():
    pieces = [unit("fapla-mig-21"), unit("unita-3", "j11"), unit("sadf-weasel-1"), unit("sadf-mirage")]
    game = position("air", "fapla", *pieces, options=OPTION)
    assert game.refuses(choices="j11 interdiction sadf-weasel-1").rule == "wild-weasels"


@covers("weasel-cover")
@pytest.mark.parametrize("mission", ["interdiction", "close-support"])
def test_every_aircraft_over_their_hex_ignores_ad_results_and_the_zones_shift(mission):
    game = raid(unit("sadf-buccaneer"), unit("fapla-sam", "k11"))
    game.step(choices=f"j11 sadf-weasel-1 superiority sadf-buccaneer {mission}", dice=[1])
    assert (column(game, "air-strike"), game.results("air-strike")) == (strike(3), ["AD"])
    assert not game.state.gone


def test_they_cover_no_other_hex():
    game = raid(unit("sadf-buccaneer"), unit("fapla-sam", "k11"))
    game.step(2, choices="j11 sadf-weasel-1 superiority go k11 interdiction", dice=[1])
    assert list(game.state.gone) == ["sadf-buccaneer"]


def test_a_weasel_that_is_driven_off_covers_nobody():
    game = raid(unit("sadf-buccaneer"), unit("fapla-sam", "k11"), unit("cuba-mig-23"))
    game.step(choices="j11 sadf-weasel-1 superiority sadf-buccaneer interdiction cuba-mig-23", dice=[4, 1])
    assert list(game.state.gone) == ["sadf-buccaneer"]


@covers("weasel-interdiction")
@pytest.mark.parametrize(("second", "heading"), [("go", 3), ("sadf-weasel-2 interdiction", 5)])
def test_interdiction_shifts_one_column_right_however_many_weasels_fly(second, heading):
    game = raid(unit("sadf-weasel-2"))
    game.step(choices=f"j11 sadf-weasel-1 interdiction {second}", dice=[1])
    assert column(game, "air-strike") == strike(heading)


def stacked(options):
    game = position("movement", "fapla", unit("fapla-16", "j11"), unit("fapla-sam", "k11"), options=options)
    game.step(choices="fapla-sam move j11")
    return game


@covers("air-defence-on-top")
def test_air_defence_goes_on_top_and_nothing_may_cover_it():
    game = stacked(OPTION)
    assert list(game.state.view("anti-communist").units) == ["fapla-sam"]
    assert game.refuses(choices="fapla-16 top").rule == "air-defence-on-top"


def test_without_the_option_air_defence_may_hide():
    assert list(stacked("").state.view("anti-communist").units) == ["fapla-16"]
