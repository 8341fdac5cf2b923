import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.angola.positions import position, unit


def lifting(passenger, *pieces, base="j11", active="sadf", options="helicopters", **settings):
    """The Pumas, a UNITA base at j11, and a passenger there."""
    pieces = [unit(passenger, base), unit("sadf-puma"), unit("base-jamba", base), *pieces]
    return position("movement", active, *pieces, options=options, **settings)


@covers("helicopter-transport", "helicopter-range")
@pytest.mark.parametrize("passenger", ["sadf-32", "sadf-paras", "sadf-recce"])
def test_a_helicopter_lifts_one_infantry_airborne_or_special_forces_unit(passenger):
    game = lifting(passenger, unit("sadf-101", "k11"))
    game.step(choices=f"{passenger} airlift l11")
    assert game.unit(passenger).place == "l11"
    assert "No helicopter" in str(game.refuses(choices="sadf-101 airlift"))


@pytest.mark.parametrize("passenger", ["sadf-61", "sadf-marines", "sadf-sam", "unita-bie"])
def test_it_lifts_no_other_kind(passenger):
    game = lifting(passenger, active="sadf unita")
    assert "lifts only" in str(game.refuses(choices=f"{passenger} airlift"))


def test_it_lifts_no_brigade():
    game = position(
        "movement",
        "fapla",
        unit("fapla-16", "m7"),
        unit("base-menongue", "m7"),
        unit("fapla-mi-8"),
        options="helicopters",
    )
    assert "lifts only" in str(game.refuses(choices="fapla-16 airlift"))


def test_the_helicopter_must_be_activated_as_well_as_its_passenger():
    assert "No helicopter" in str(lifting("unita-3", active="unita").refuses(choices="unita-3 airlift"))
    assert lifting("unita-3", unit("sadf-32", "k11")).refuses(choices="unita-3").rule == "chits"


@pytest.mark.parametrize(("base", "furthest", "too_far"), [("j11", "l11", "m11"), ("i14", "m14", "n14")])
def test_a_lift_ends_within_two_hexes_of_a_base_or_four_of_one_at_an_airfield(base, furthest, too_far):
    assert furthest in lifting("sadf-32", base=base).asks(choices="sadf-32 airlift").options
    assert lifting("sadf-32", base=base).refuses(choices=f"sadf-32 airlift {too_far}").rule == "helicopter-range"


def test_a_lift_starts_within_the_radius_too():
    assert lifting("sadf-32", unit("sadf-101", "m11")).refuses(choices="sadf-101 airlift").rule == "helicopter-range"


def test_a_suppressed_base_covers_its_own_hex_alone():
    game = lifting("sadf-32", unit("base-rundu", "m11"), markers={"suppressed-j11": True})
    options = game.asks(choices="sadf-32 airlift").options
    assert "k11" in options
    assert "i11" not in options


def test_a_lift_may_pass_from_one_bases_radius_to_anothers_but_not_across_a_gap():
    """The radius of j11 ends at l11. That of o11 begins at m11, and that of p11 at n11."""
    assert "o11" in lifting("sadf-32", unit("base-rundu", "o11")).asks(choices="sadf-32 airlift").options
    refusal = lifting("sadf-32", unit("base-rundu", "p11")).refuses(choices="sadf-32 airlift o11")
    assert refusal.rule == "helicopter-range"
    assert "crosses hexes that no base supports" in str(refusal)


def test_a_third_base_bridges_the_gap():
    game = lifting("sadf-32", unit("base-rundu", "r11"), unit("base-cangamba", "n11"))
    assert "s11" in game.asks(choices="sadf-32 airlift").options


def test_a_besieged_base_covers_nothing():
    game = lifting("sadf-32", unit("base-rundu", "p14"), unit("fapla-16", "k11"), unit("fapla-21", "i11"))
    assert game.refuses(choices="sadf-32 airlift").rule == "helicopter-range"


@pytest.mark.parametrize(("options", "hexes"), [("helicopters", ["l11"]), ("", ["l11", "m11"])])
def test_with_the_option_a_raiding_helicopter_keeps_within_range(options, hexes):
    pieces = [unit("sadf-puma"), unit("base-jamba", "j11"), unit("fapla-16", "l11"), unit("fapla-21", "m11")]
    assert position("air", "sadf", *pieces, options=options).asks().options == [*hexes, "end-air"]


@covers("helicopter-landing")
def test_only_anti_communists_land_in_a_zone_of_control():
    game = lifting("sadf-32", unit("fapla-16", "m11"))
    game.step(choices="sadf-32 airlift l11")
    assert game.unit("sadf-32").place == "l11"
    pieces = [unit("fapla-paras", "j11"), unit("base-cuito", "j11"), unit("fapla-mi-8"), unit("unita-3", "m11")]
    game = position("movement", "fapla", *pieces, options="helicopters")
    assert game.refuses(choices="fapla-paras airlift l11").rule == "helicopter-landing"


@pytest.mark.parametrize("site", ["m11", "i11"])
def test_neither_end_of_a_lift_may_be_in_an_air_defence_zone(site):
    game = lifting("sadf-32", unit("fapla-sam", site))
    assert "air defence zone" in str(game.refuses(choices="sadf-32 airlift l11"))


def test_a_covered_air_defence_unit_turns_a_lift_back():
    game = lifting("sadf-32", unit("fapla-16", "m11"), unit("fapla-sam", "m11", hidden=True))
    game.step(choices="sadf-32 airlift l11")
    assert game.unit("sadf-32").place == "j11"


@covers("helicopter-interception")
@pytest.mark.parametrize(("die", "place", "lost"), [(4, "j11", set()), (6, "j11", {"sadf-puma", "sadf-32"})])
def test_interception_aborts_the_lift_or_destroys_helicopter_and_passengers(die, place, lost):
    game = lifting("sadf-32", unit("cuba-mig-23"))
    game.step(choices="sadf-32 airlift l11 cuba-mig-23", dice=[die])
    assert (game.unit("sadf-32").place, set(game.state.gone)) == (place, lost)
    assert game.unit("sadf-puma").traits.flag("refitting")


def test_a_lift_that_gets_past_the_interceptor_lands():
    game = lifting("sadf-32", unit("cuba-mig-23"))
    game.step(choices="sadf-32 airlift l11 cuba-mig-23", dice=[3])
    assert game.unit("sadf-32").place == "l11"


def test_under_the_other_reading_a_lift_is_never_intercepted():
    game = lifting("sadf-32", unit("cuba-mig-23"), readings={"helicopter-interception": "never"})
    game.step(choices="sadf-32 airlift l11")
    assert game.unit("sadf-32").place == "l11"
