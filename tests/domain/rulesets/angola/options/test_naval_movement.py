import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.angola.positions import assault, column, position, unit


def ports(*pieces, active="cuba", **settings):
    """Garrisons in Lobito (e2) and Namibe (c8)."""
    garrisons = [unit("fapla-lobito", "lobito"), unit("fapla-luena", "namibe")]
    return position("movement", active, *garrisons, *pieces, options="naval-movement", **settings)


@covers("naval-transfer")
@pytest.mark.parametrize("name", ["cuba-40", "cuba-sam", "base-lubango"])
@pytest.mark.parametrize(("start", "end"), [("luanda", "c8"), ("e2", "c8"), ("c8", "luanda")])
def test_any_unit_sails_between_ports_and_the_off_map_box(name, start, end):
    game = ports(unit(name, start))
    game.step(choices=f"{name} sail {end}")
    assert game.unit(name).place == end


def test_the_voyage_is_the_units_whole_move():
    game = ports(unit("cuba-40", "luanda"), unit("cuba-sam", "e8"))
    game.step(choices="cuba-40 sail c8")
    assert "has had its move" in str(game.refuses(choices="cuba-40"))


def test_a_unit_that_has_sailed_is_still_free_to_attack_but_gains_no_support():
    game = ports(unit("cuba-40", "luanda", strength=6))
    game.step(choices="cuba-40 sail c8")
    game.run(unit("unita-3", "d8"))
    game.step(4)
    game.step(choices="d8 assault", dice=[1])
    assert column(game, "assault") == assault(1.5)


@pytest.mark.parametrize(
    ("start", "pieces", "end", "cause"),
    [
        ("e8", [], "c8", "Lubango is not a port"),
        ("luanda", [], "b9", "Tômbua is not a port"),
        ("luanda", [], "walvis-bay", "No friendly unit"),
        ("luanda", [unit("unita-3", "d8")], "c8", "Namibe is in an enemy zone"),
        ("c8", [unit("unita-3", "d8")], "e2", "Namibe is in an enemy zone"),
    ],
)
def test_both_ends_are_ports_outside_enemy_zones_of_control(start, pieces, end, cause):
    game = ports(unit("cuba-40", start), *pieces)
    refusal = game.refuses(choices=f"cuba-40 sail {end}")
    assert refusal.rule == "naval-transfer"
    assert cause in str(refusal)


def test_a_friendly_port_with_nobody_in_it_will_not_do():
    game = position("movement", "cuba", unit("cuba-40", "luanda"), options="naval-movement")
    assert "No friendly unit is in Namibe" in str(game.refuses(choices="cuba-40 sail"))


@covers("port-capacity")
def test_a_port_takes_one_unit_in_and_one_out_each_turn():
    def after_one_voyage():
        game = ports(
            unit("cuba-40", "luanda"), unit("cuba-80", "luanda"), unit("cuba-sam", "e2"), unit("cuba-namibe", "c8")
        )
        game.step(choices="cuba-40 sail c8")
        return game

    assert "Luanda has already had one unit out" in str(after_one_voyage().refuses(choices="cuba-80 sail"))
    game = after_one_voyage()
    game.step(choices="cuba-namibe sail luanda")
    assert "Namibe has already had one unit in" in str(game.refuses(choices="cuba-sam sail"))
    game.state.turn += 1
    game.step(choices="cuba-80 sail c8")
    assert game.unit("cuba-80").place == "c8"


@pytest.mark.parametrize("start", ["c8", "luanda"])
def test_a_suppressed_port_is_closed_both_ways(start):
    game = ports(unit("cuba-40", start), markers={"suppressed-c8": True, "suppressed-e2": True})
    assert "The port of Namibe is suppressed" in str(game.refuses(choices="cuba-40 sail"))
