import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.space_marines.positions import Skirmish, bug, marine


def arrivals(dice, towers, *pieces, **settings):
    game = Skirmish(marine("sarge", "a5"), *pieces, phase="reinforcements", **settings)
    game.step(len(towers) + 2, dice=[dice, *towers])
    assert game.state.phase_over
    return game


@covers("reinforcements")
@pytest.mark.parametrize("total", range(2, 13))
def test_half_the_roll_rounded_up_arrive_and_five_or_six_include_a_shooter(total):
    number = (total + 1) // 2
    game = arrivals((total // 2, number), range(1, number + 1))
    assert game.results("reinforcements") == [str(number)]
    assert len(game.bugs()) == number
    assert ("shooter-1" in game.bugs()) == (number >= 5)
    assert "shooter-2" not in game.bugs()


@covers("tower")
@pytest.mark.parametrize(
    ("die", "parapet", "doorway"),
    [(1, "g3", "h3"), (2, "g13", "h13"), (3, "o4", "n4"), (4, "n11", "m11"), (5, "v4", "u4"), (6, "v12", "u12")],
)
def test_a_die_sends_the_shooter_to_a_parapet_and_a_warrior_to_a_doorway(die, parapet, doorway):
    game = arrivals((5, 5), [die] * 5)
    assert game.results("tower") == [str(die)] * 5
    assert (game.place("shooter-1"), game.place("warrior-1")) == (parapet, doorway)


@covers("inside")
def test_warriors_wait_inside_while_the_doorway_is_taken():
    game = arrivals((2, 3), [4, 4, 1], marine("rifle-1", "h3"))
    assert game.bugs() == {"warrior-1": "m11", "warrior-2": "n11", "warrior-3": "g3"}


@covers("fourth-shooter")
def test_a_fourth_shooter_comes_as_a_warrior():
    two = bug("shooter-1", "g3"), bug("shooter-2", "g3")
    assert "shooter-3" in arrivals((5, 5), [1, 2, 3, 4, 5], *two).bugs()
    game = arrivals((5, 5), [1, 2, 3, 4, 5], *two, bug("shooter-3", "o4"))
    assert [unit.kind for unit in game.state.units_of("bugs")] == ["shooter"] * 3 + ["warrior"] * 5


def test_a_roll_for_a_collapsed_tower_is_ignored():
    assert arrivals((2, 2), [4, 1], markers={"tower-4": "collapsed"}).bugs() == {"warrior-1": "h3"}


@covers("counter")
@pytest.mark.parametrize(("reading", "rises"), [("five-turns", (6, 11, 16)), ("six-turns", (6, 12, 18))])
def test_the_counter_adds_a_warrior_each_time_it_reaches_six(reading, rises):
    for turn in range(1, 20):
        extra = sum(turn >= rise for rise in rises)
        game = arrivals((1, 1), [1] * (1 + extra), turn=turn, readings={"counter": reading})
        assert len(game.bugs()) == 1 + extra


@pytest.mark.parametrize(("reading", "pips"), [("five-turns", [1, 5, 1, 2]), ("six-turns", [1, 5, 6, 1])])
def test_the_counter_shows_its_pips(reading, pips):
    games = [arrivals((1, 1), [1] * (1 + turn // 6), turn=turn, readings={"counter": reading}) for turn in (1, 5, 6, 7)]
    assert [game.state.markers["counter"] for game in games] == pips


def test_the_counters_warriors_never_bring_a_shooter():
    game = arrivals((4, 4), [1, 2, 3, 4, 5, 6], turn=11)
    assert {unit.kind for unit in game.state.units_of("bugs")} == {"warrior"}
