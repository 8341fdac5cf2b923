from collections import Counter

import pytest

from hotwash.adapters.testing import Position, covers
from hotwash.domain.rulesets.dimmetrus.occupation import activate, occupy
from tests.domain.rulesets.dimmetrus.positions import EMPTY, insurgent, places, position, rolled, rolls

RPG, MG, MAN, CIV = "rpg-gunner", "machine-gunner", "insurgent", "civilian"
# The published chart, with 4 for each 1d6.
CHART = {
    (1, 20): ({}, "door"),
    (2, 19): ({RPG: 1, MG: 1, MAN: 2}, None),
    (3, 18): ({RPG: 1, MAN: 2}, None),
    (4, 17): ({MG: 1, MAN: 1}, None),
    (5,): ({MAN: 2}, None),
    (6, 16): ({}, None),
    (7,): ({MAN: 4}, None),
    (8, 15): ({MAN: 1, CIV: 3}, None),
    (9, 12, 14): ({CIV: 2}, None),
    (10,): ({}, "wire"),
    (11, 13): ({MAN: 2, CIV: 1}, None),
}


def roll_for(house, dice, choices=""):
    game = position()
    game.run(occupy, game.scenario.houses[house], dice=dice, choices=choices)
    return game


@covers("occupation")
@pytest.mark.parametrize("face", range(1, 21))
def test_each_row_of_the_chart(face):
    ((kinds, trap),) = [row for faces, row in CHART.items() if face in faces]
    numbers = [2] * bool(kinds) + [5] * (MAN in kinds)
    game = roll_for("bakery", [face, *[4] * (face in (2, 7, 19)), *numbers])
    figures = game.state.units_at("bakery")
    assert game.results("occupation") == [str(face)]
    assert Counter(figure.kind for figure in figures) == kinds
    assert game.state.markers.get("trap-bakery") == trap
    assert [figure.kind for figure in figures if figure.traits.flag("prepared")] == [MAN, MAN] * (face in (11, 13))
    assert all(event.seen_by == ("insurgents",) for event in game.events)


@covers("head-count", "weapon-carriers", "occupants-black", "occupants-red")
def test_a_lone_insurgent_has_the_rpg_and_rolls_his_numbers():
    (figure,) = roll_for("bakery", [2, 1, 3, 6]).state.units.values()
    assert (figure.kind, figure.traits["black"], figure.traits["red"]) == (RPG, 3, 6)


def test_civilians_have_no_red_number():
    assert ["red" in figure.traits for figure in roll_for("bakery", [9, 3]).state.units.values()] == [False, False]


@covers("placement")
def test_the_insurgents_note_who_is_on_which_floor_the_roof_included():
    game = roll_for("villa", [3, 1, 1], "split villa-roof villa villa-upper")
    assert places(game, "villa-1", "villa-2", "villa-3") == ["villa-roof", "villa", "villa-upper"]


@covers("one-roll")
def test_a_building_is_rolled_for_only_once():
    game = roll_for("bakery", [EMPTY])
    game.run(occupy, game.scenario.houses["bakery"])
    assert not rolls(game, "occupation")


@pytest.mark.parametrize("number", range(1, 7))
def test_only_a_black_one_or_six_activates_a_building(number):
    game = Position("dimmetrus")
    answers = {"choices": "mill", "dice": [EMPTY]} if number in (1, 6) else {}
    game.step(cards=[f"black-{number}"], **answers)
    assert len(rolls(game, "occupation")) == (number in (1, 6))


def test_a_red_one_does_not():
    game = Position("dimmetrus", phase="fire")
    game.step(cards=["red-1"])
    assert not rolls(game, "occupation")


@covers("activation")
@pytest.mark.parametrize(("house", "why"), [("mill", "rolled for"), ("inn", "cleared"), ("barn", "occupied")])
def test_a_building_that_is_rolled_cleared_or_occupied_cannot_be_activated(house, why):
    game = position(rolled("mill"), insurgent("x", "barn", hidden=True), markers={"cleared-inn": True})
    assert why in str(game.refuses(activate, choices=house))


def test_two_insurgent_players_take_turns_to_roll():
    game, rollers = position(values={"insurgent_players": 2}), []
    for house in ("mill", "inn", "barn"):
        game.run(activate, choices=house, dice=[EMPTY])
        rollers += game.results("activation")
    assert rollers == ["first", "second", "first"]
