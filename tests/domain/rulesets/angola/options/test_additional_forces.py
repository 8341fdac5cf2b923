from collections import Counter

import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.angola import chits
from hotwash.domain.rulesets.angola.reinforcements import roll_for_event
from tests.domain.rulesets.angola.positions import SCENARIO, position, unit

OPTION = "additional-forces"


def buying(*pieces, options=OPTION, lead=0, **settings):
    def points(table):
        table.score("communist", 10, "set-up", "Starting points")
        table.score("anti-communist", 10 + lead, "set-up", "Starting points")

    return position("operations", "", points, *pieces, options=options, **settings)


def test_the_optional_units_are_the_published_ones():
    listed = Counter((force.side, force.kind) for force in SCENARIO.units.values() if force.optional)
    west = {"armour": 1, "air-defence": 1, "tac": 2, "wild-weasel": 2, "helicopter": 1, "special-forces": 1}
    east = {"special-forces": 2, "tac": 1}
    assert listed == {("anti-communist", k): n for k, n in west.items()} | {
        ("communist", k): n for k, n in east.items()
    }


@covers("additional-forces")
def test_each_operation_chit_brings_two_of_them():
    game = buying()
    game.run(chits.buy, "anti-communist", choices="modular take-sadf-armour take-sadf-weasel-1")
    assert {name: u.place for name, u in game.state.units.items()} == {
        "sadf-armour": "walvis-bay",
        "sadf-weasel-1": None,
    }
    assert "take-sadf-armour" not in game.asks(chits.buy, "anti-communist", choices="chuva").options


@pytest.mark.parametrize(("options", "choices"), [(OPTION, "pass"), (OPTION, "modular no-more"), ("", "modular")])
def test_none_comes_without_a_chit_the_wish_and_the_option(options, choices):
    game = buying(options=options)
    game.run(chits.buy, "anti-communist", choices=choices)
    assert not game.state.units


def test_the_east_bloc_has_one_psywar_marker_to_take_when_psywar_is_played():
    units = ["take-east-bloc-tac", "take-spetsnaz-1", "take-spetsnaz-2"]
    assert buying().asks(chits.buy, "communist", choices="maniobra-xxxi").options == [*units, "no-more"]
    game = buying(options=f"{OPTION} psywar")
    assert game.asks(chits.buy, "communist", choices="maniobra-xxxi take-psywar-marker").options == [*units, "no-more"]
    assert game.state.markers["communist-psywar"] == 1


@covers("sof-event")
def test_the_sof_unit_comes_by_whichever_is_first_of_event_and_choice():
    game = buying()
    game.run(roll_for_event, dice=[6])
    assert game.unit("sof").place == "u13"
    assert "take-sof" not in game.asks(chits.buy, "anti-communist", choices="modular").options
    game = buying()
    game.run(chits.buy, "anti-communist", choices="modular take-sof no-more")
    game.run(roll_for_event)
    assert game.unit("sof").place == "walvis-bay"


def refit(name, options=OPTION):
    """What a roll of 1 does, where 3 is needed."""
    game = position("refit", "", unit(name, refitting=True), options=options)
    game.step(dice=[1])
    return game.results("refit")


@covers("sadf-refit")
def test_sadf_air_units_and_no_others_refit_at_plus_two():
    assert refit("sadf-mirage") == refit("sadf-puma") == ["ready"]
    assert refit("cia-helicopter") == refit("cuba-mig-23") == refit("sadf-mirage", options="") == ["waiting"]


def joining(stack, mover, options=OPTION):
    return position("movement", "sadf", *(unit(n, "j11") for n in stack.split()), unit(mover, "k11"), options=options)


@covers("sadf-stacking")
@pytest.mark.parametrize("stack", ["sadf-32 sadf-101 sadf-4 sadf-paras sadf-marines", "unita-3 unita-5 sadf-32"])
def test_sadf_battalions_stack_as_halves(stack):
    game = joining(stack, "sadf-61")
    game.step(choices="sadf-61 move j11")
    assert game.unit("sadf-61").place == "j11"


@pytest.mark.parametrize(
    ("stack", "mover", "options"),
    [
        ("sadf-32 sadf-101 sadf-4 sadf-paras sadf-marines sadf-armour", "sadf-61", OPTION),
        ("unita-3 unita-5 unita-13", "sadf-61", OPTION),
        ("unita-3 unita-5 sadf-32", "sadf-recce", OPTION),
        ("sadf-32 sadf-101 sadf-4", "sadf-61", ""),
    ],
)
def test_halves_still_add_up_and_nobody_else_is_one(stack, mover, options):
    assert joining(stack, mover, options).refuses(choices=f"{mover} move j11").rule == "stacking"


@covers("total-onslaught")
@pytest.mark.parametrize(("lead", "reading"), [(5, "always"), (-5, "always"), (5, "when-not-behind")])
def test_total_onslaught_is_unrestricted_at_twice_the_cost(lead, reading):
    game = buying(lead=lead, readings={"onslaught-cost": reading})
    game.run(chits.buy, "anti-communist", choices="total-onslaught no-more")
    game.run(chits.draw)
    assert game.state.vp["anti-communist"] == 10 + lead - 2 * 2
    assert set(game.state.markers.words("activated")) == {"sadf", "unita", "cia"}


def test_under_the_other_reading_a_side_that_is_behind_pays_the_usual_cost():
    game = buying(lead=-5, readings={"onslaught-cost": "when-not-behind"})
    game.run(chits.buy, "anti-communist", choices="total-onslaught no-more")
    game.run(chits.draw)
    assert game.state.vp["anti-communist"] == 5 - 2
