import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.dimmetrus.positions import (
    KILLED,
    LIGHT,
    NO_SAVE,
    assault,
    position,
    rolled,
    rolls,
    secret,
    soldier,
    until_asked,
)

TEAM = [soldier(name, square) for name, square in zip("abcd", ("h23", "h22", "h21", "h20"), strict=True)]
GO = "a assault bakery north-door"
MOVE, DOOR_TRAP, WIRE = 1, 1, 10
SAVED = [KILLED, 6]


@covers("trap", "booby-trap", "trap-burst", "trap-reach")
def test_a_door_trap_goes_off_on_fifty_and_everyone_within_two_inches_rolls_for_a_wound():
    game = position(*TEAM)
    assault(game, GO, [MOVE, DOOR_TRAP, 50, KILLED, NO_SAVE, *SAVED, LIGHT, NO_SAVE])
    assert game.results("trap") == ["explodes"]
    assert {c.unit: c.status for c in game.state.casualties.values()} == {"a": "killed", "c": "light"}
    assert game.results("clearing") == ["cleared"]


def test_on_fifty_one_it_is_a_dud():
    game = position(*TEAM)
    assault(game, GO, [MOVE, DOOR_TRAP, 51])
    assert (game.results("trap"), rolls(game, "trap")[0].sides) == (["dud"], 100)


def test_a_window_avoids_a_door_trap():
    game = position(soldier("a", "d27"))
    assault(game, "a assault bakery west-window", [MOVE, DOOR_TRAP])
    assert "trap-bakery" not in game.state.markers


def test_a_chart_may_trap_the_windows():
    game = position(soldier("a", "d27"), rolled("bakery"), secret("trap-bakery", "window"))
    assault(game, "a assault bakery west-window", [MOVE, 50, KILLED, NO_SAVE])
    assert game.state.vp == {"coalition": 0, "insurgents": 10}


def test_a_trip_wire_catches_those_who_have_just_come_in():
    game = position(*TEAM)
    assault(game, GO, [MOVE, WIRE, 1, *SAVED, *SAVED])
    assert [roll.unit for roll in rolls(game, "wound")] == ["a", "b"]


def test_a_stun_grenade_trips_the_wire_before_anyone_is_in():
    game = position(*TEAM, markers={"alpha-stun-grenades": 1})
    assault(game, f"{GO} stun", [MOVE, WIRE, 1])
    assert (game.results("trap"), rolls(game, "wound")) == (["explodes"], [])


@covers("civilian-warning")
@pytest.mark.parametrize(
    ("chips", "face", "result"),
    [(0, 50, "explodes"), (1, 40, "explodes"), (1, 41, "dud"), (4, 10, "explodes"), (5, 1, "dud")],
)
def test_each_civilian_turned_in_takes_ten_off_the_chance_and_no_longer_scores(chips, face, result):
    game = position(TEAM[0], markers={"alpha-civilian-chips": 6})
    assault(game, f"{GO} spend-{chips}", [MOVE, DOOR_TRAP, face, *SAVED * (result == "explodes")])
    assert game.results("trap") == [result]
    assert (game.state.markers["alpha-civilian-chips"], game.state.vp["coalition"]) == (6 - chips, 20 - 3 * chips)


def test_a_squad_can_turn_in_only_the_chips_that_it_has():
    game = position(TEAM[0], markers={"alpha-civilian-chips": 1, "bravo-civilian-chips": 3})
    assert until_asked(game, GO, [MOVE, DOOR_TRAP]).options == ["spend-0", "spend-1"]
