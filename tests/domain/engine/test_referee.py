"""Steps that cannot be run to their end as they began."""

import dataclasses

import pytest

from hotwash.adapters.testing import Position, piece
from hotwash.adapters.testing.positions import Fixed
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Answers
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Impossible
from hotwash.domain.ruleset import GameOver


def under(step, **more):
    """A referee whose every step is this one, and a position for it."""
    game = Position("freeform", piece("alpha", "red", "infantry", "a1"))
    referee = Referee(game.state.opening)
    referee.rules = dataclasses.replace(referee.rules, step=step, **more)
    return referee, game.state


def sweep(table):
    """It holds on to a unit that it has not named in any event yet."""
    unit = table.state.units.get("alpha")
    table.roll("roll", "red")
    table.roll("roll", "red")
    table.move(unit, "b2")


def test_a_step_that_an_edit_made_impossible_is_closed_and_runs_again_as_logged():
    referee, start = under(sweep)
    logged = referee.play(start, [], Fixed(dice=[1])).events
    edit = ev.UmpireEdited(words=("remove", "alpha"), author="a", reason="r")
    logged += referee.play(start, logged, Fixed(dice=[2]), [edit]).events
    assert logged[-1] == ev.StepEnded(closed="umpire")
    again = referee.play(start, logged, Answers())
    assert (again.events, again.question.rule) == ([], "roll")


def test_when_new_rules_disagree_with_an_unfinished_step_its_events_stand_and_play_goes_on():
    referee, start = under(sweep)
    logged = referee.play(start, [], Fixed(dice=[1])).events
    upgraded, _ = under(lambda table: table.roll("roll", "blue", 2))
    progress = upgraded.play(start, logged, Answers())
    assert progress.events == [ev.StepEnded(closed="rules-changed")]
    assert (progress.state.n, progress.question.count) == (start.n + len(logged) + 1, 2)


def test_a_bot_that_an_edit_has_baffled_takes_the_default_but_any_other_fault_of_its_shows():
    def step(table):
        table.roll("roll", "red", hand="player")
        table.choose("move", "red", "place", "Where?", ["a1", "b2"], default="b2")
        raise GameOver

    referee, start = under(step, sensible=lambda view, *_: view.units["nobody"].place)
    logged, bots = referee.play(start, [], Fixed(dice=[1])).events, Automatic(referee, {"red": "sensible"})
    with pytest.raises(Impossible, match="nobody"):
        referee.play(start, logged, bots)
    edit = ev.UmpireEdited(words=("remove", "alpha"), author="a", reason="r")
    events = referee.play(start, logged, bots, [edit]).events
    assert [event.choice for event in events if event.type == "choice_made"] == ["b2"]
    assert events[-1].closed is None
