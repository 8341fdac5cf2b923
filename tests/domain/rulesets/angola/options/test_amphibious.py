import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.angola.reinforcements import reinforce
from tests.domain.rulesets.angola.positions import assault, column, position, unit


def coast(*pieces, active="cuba", options="amphibious", **settings):
    return position("movement", active, *pieces, options=options, **settings)


@covers("amphibious-assault")
@pytest.mark.parametrize("name", ["cuba-marines", "cuba-tropas"])
@pytest.mark.parametrize(("start", "end"), [("e2", "b9"), ("e2", "c8"), ("b9", "e2"), ("luanda", "d4")])
def test_marines_and_special_forces_go_from_port_to_coast_or_coast_to_friendly_port(name, start, end):
    game = coast(unit(name, start), unit("cuba-40", "e8"))
    game.step(choices=f"{name} land {end}")
    assert game.unit(name).place == end
    assert "has had its move" in str(game.refuses(choices=name))


@pytest.mark.parametrize(
    ("name", "start", "end", "cause"),
    [
        ("cuba-40", "e2", "c8", "Only marines and special forces"),
        ("cuba-marines", "e8", "c8", "not in a port or on the coast"),
        ("cuba-marines", "d4", "b9", "must end in a friendly port"),
        ("cuba-marines", "e2", "e8", "not a port or a coastal hex"),
        ("cuba-marines", "e2", "b8", "must end ashore"),
        ("cuba-marines", "e2", "c13", "11 hexes away"),
        ("cuba-marines", "luanda", "c7", "11 hexes away"),
    ],
)
def test_any_other_amphibious_move_is_refused(name, start, end, cause):
    refusal = coast(unit(name, start)).refuses(choices=f"{name} land {end}")
    assert refusal.rule == "amphibious-assault"
    assert cause in str(refusal)


def test_ten_hexes_is_allowed_and_an_empty_enemy_port_can_be_seized():
    game = coast(unit("sadf-recce", "walvis-bay"), active="sadf")
    game.step(choices="sadf-recce land c8")
    assert "namibe" in game.state.markers.words("anti-communist-towns")


def test_from_an_open_coast_an_enemy_port_will_not_do():
    game = coast(unit("sadf-recce", "b9"), active="sadf")
    assert "must end in a friendly port" in str(game.refuses(choices="sadf-recce land c8"))


def test_zones_of_control_hinder_neither_end_but_an_occupied_beach_does():
    pieces = [unit("cuba-marines", "e2"), unit("unita-3", "f2"), unit("unita-5", "c9"), unit("unita-13", "d4")]
    options = coast(*pieces).asks(choices="cuba-marines land").options
    assert "b9" in options
    assert "d4" not in options


def test_one_landing_an_activation_and_a_naval_transfer_besides():
    pieces = [unit("cuba-marines", "e2"), unit("cuba-tropas", "e2")]
    game = coast(*pieces, options="amphibious naval-movement")
    game.step(choices="cuba-marines land c8")
    assert "already been an amphibious move" in str(game.refuses(choices="cuba-tropas land"))
    game = coast(*pieces, options="amphibious naval-movement")
    game.step(2, choices="cuba-marines land c8 cuba-tropas sail c8")
    assert game.unit("cuba-tropas").place == "c8"


@pytest.mark.parametrize("start", ["c8", "e2"])
def test_a_suppressed_port_is_closed_to_amphibious_moves_too(start):
    game = coast(unit("cuba-marines", start), markers={"suppressed-c8": True})
    assert game.refuses(choices="cuba-marines land c8").rule == "port-capacity"


@covers("amphibious-support")
def test_a_unit_that_has_just_landed_attacks_supported():
    for start, order, odds in (("walvis-bay", "land c9", 2), ("c9", "stay", 1.5)):
        game = coast(unit("sadf-marines", start), unit("cuba-namibe", "c8"), active="sadf")
        game.step(5, choices=f"sadf-marines {order}")
        game.step(choices="c8 assault", dice=[1])
        assert column(game, "assault") == assault(odds)


def reach(name, start, **settings):
    return coast(unit(name, start, movement=4), **settings).asks(choices=f"{name} move").options


@covers("amphibious-rivers")
def test_an_amphibious_unit_follows_a_river_at_a_point_a_hex_whatever_the_terrain():
    game = coast(unit("cuba-marines", "g12"))
    game.step(choices="cuba-marines move c12")
    assert game.unit("cuba-marines").place == "c12"
    assert "b12" not in reach("cuba-marines", "g12")
    assert "d12" not in reach("cuba-tropas", "g12")
    assert "d12" not in reach("cuba-marines", "g12", options="")


def test_an_amphibious_unit_pays_nothing_extra_to_cross_a_lake():
    lake = {"values": {"map.hexsides.tiger-bay": {"kind": "lake", "sides": "j11/k11"}}}
    assert "l11" in reach("cuba-marines", "j11", **lake)
    assert "l11" not in reach("cuba-tropas", "j11", **lake)


@covers("amphibious-sea")
def test_an_amphibious_unit_crosses_the_sea_at_a_point_a_hex_but_cannot_stop_there():
    game = coast(unit("cuba-marines", "b9"))
    assert game.refuses(choices="cuba-marines move b8").rule == "amphibious-sea"
    # Five sea hexes, round the headland at c6, and then the savanna at d4, which costs 2.
    for points, reached in ((7, True), (6, False)):
        game = coast(unit("cuba-marines", "b9", movement=points))
        assert ("d4" in game.asks(choices="cuba-marines move").options) == reached


def test_only_an_amphibious_unit_crosses_an_all_sea_hexside():
    assert "c11" in reach("cuba-marines", "b10")
    assert "c11" not in reach("cuba-tropas", "b10")


def test_it_neither_retreats_nor_attacks_to_advance_across_one():
    pieces = [
        unit("cuba-marines", "b10"),
        unit("sadf-61", "b9", strength=8),
        unit("cuba-40", "c10"),
        unit("cuba-80", "c9"),
    ]
    game = position("combat", "sadf", *pieces, options="amphibious")
    assert game.refuses(choices="b10 skirmish c11", dice=[3]).rule == "amphibious-sea"
    game = position("combat", "cuba", unit("cuba-marines", "b10"), unit("unita-bie", "c11"), options="amphibious")
    game.step()
    assert game.state.phase_over


@covers("amphibious-reinforcements")
def test_an_amphibious_reinforcement_may_arrive_on_any_coast_that_it_could_land_on():
    options = coast(unit("fapla-16", "b9")).asks(reinforce, "sadf-marines", "reinforcements").options
    assert options == ["b10", "b12", "c11", "c13", "c8", "c9", "walvis-bay"]
    game = coast()
    game.run(reinforce, "sadf-marines", "reinforcements", choices="b10")
    assert game.unit("sadf-marines").place == "b10"


@pytest.mark.parametrize(("name", "options"), [("sadf-recce", "amphibious"), ("sadf-marines", "")])
def test_without_the_symbol_or_the_option_it_may_not(name, options):
    game = coast(options=options)
    game.run(reinforce, name, "reinforcements")
    assert game.unit(name).place == "walvis-bay"
