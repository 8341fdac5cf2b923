import pytest

from hotwash.domain import events as ev
from hotwash.domain.rulesets.space_marines import counter
from tests.domain.rulesets.space_marines.positions import Skirmish, marine


def carrying():
    return Skirmish(marine("rifle-1", "m8", carrying=True), marine("sarge", "a5"), ambassador="m8")


def test_the_ambassador_goes_with_a_carrier_that_the_umpire_moves():
    game = carrying()
    game.edit("move rifle-1 r8")
    assert game.place("ambassador") == "r8"


def test_moving_the_ambassador_away_frees_his_carrier():
    game = carrying()
    game.edit("move ambassador r8")
    assert "carrying" not in game.unit("rifle-1").traits


@pytest.mark.parametrize("edit", ["casualty rifle-1 dead", "change rifle-1 wounds=3", "change rifle-1 strength=0"])
def test_a_marine_whom_the_umpire_kills_leaves_the_board_and_scores(edit):
    game = carrying()
    game.edit(edit)
    assert (game.unit("rifle-1").fate, game.state.vp["bugs"], game.place("ambassador")) == ("killed", 1, "m8")


def test_a_marine_whom_the_umpire_wounds_loses_a_point():
    game = carrying()
    game.edit("casualty rifle-1 wounded")
    assert game.points("rifle-1") == 5


@pytest.mark.parametrize(("edit", "winner"), [("move rifle-1 y8", "marines"), ("remove ambassador", None)])
def test_an_edit_that_decides_the_game_ends_it(edit, winner):
    game = carrying()
    game.edit(edit)
    assert game.state.ending.winner == winner


def counter_in_later_turns(game, turns):
    """Its pips and extra Warriors, as each of these turns' reinforcements are called up."""
    shown = []
    for turn in turns:
        game.run(lambda table, turn=turn: table.emit(ev.TurnStarted(turn=turn)))
        extra = game.run(counter.advance)
        shown.append((game.state.markers["counter"], extra))
    return shown


@pytest.mark.parametrize(("phase", "turns"), [("marines", (2, 3, 4)), ("bugs", (3, 4, 5))])
@pytest.mark.parametrize(
    ("reading", "shown"), [("five-turns", [(5, 0), (1, 1), (2, 1)]), ("six-turns", [(5, 0), (6, 1), (1, 1)])]
)
def test_the_counter_runs_on_from_where_the_umpire_puts_it(phase, turns, reading, shown):
    game = Skirmish(marine("sarge", "a5"), phase=phase, readings={"counter": reading})
    game.edit("marker counter 4")
    assert counter_in_later_turns(game, turns) == shown


@pytest.mark.parametrize("reading", ["five-turns", "six-turns"])
@pytest.mark.parametrize(("word", "extra"), [("3", 3), ("none", 0), ("-2", 0)])
def test_the_umpire_can_change_the_extra_warriors(reading, word, extra):
    markers = {"counter": 2, "extra-warriors": 1}
    game = Skirmish(marine("sarge", "a5"), turn=8, markers=markers, readings={"counter": reading})
    game.edit(f"marker extra-warriors {word}")
    assert counter_in_later_turns(game, [8]) == [(3, extra)]
