"""The casualty board, the ledger and the story, for a few typed moves whose outcome follows from the rules."""

import pytest

from hotwash.adapters.testing import Position, piece
from hotwash.adapters.testing.stored import new_log
from hotwash.domain import events as ev
from hotwash.projections.casualties import histories
from hotwash.projections.narrative import narrate, story
from hotwash.projections.orders import orders
from hotwash.projections.points import ledger
from hotwash.projections.views import fold, seen
from hotwash.replays.play import answering


def played(words, scenario="freeform"):
    log = new_log(scenario, dice="typed")
    answering.do(log, log.line(), words)
    return log.line().events


def told(events, side=None):
    return [passage.text for passage in story(narrate(events, side))]


def test_a_casualtys_history_has_each_stage_with_the_roll_that_decided_it():
    """Chalk One starts with a man down. One success on the Medic check leaves him stable, in his team's care."""
    events = played("front front back back 4 5", "gothic-serpent")
    (history,) = histories(events).values()
    assert [stage.record.status for stage in history.stages][:2] == ["hit", "stable"]
    assert events[history.stages[1].roll - 1].faces == (4, 5)
    assert history.latest.carrier == history.latest.unit


def test_the_ledger_has_each_lines_event_rule_and_running_total():
    events = played("points blue 3 end-phase end-phase points red 1 points blue -5")
    lines = ledger(events)
    assert [(line.turn, line.side, line.points, line.total, line.rule) for line in lines] == [
        (1, "blue", 3, 3, "points"),
        (2, "red", 1, 1, "points"),
        (2, "blue", -5, -2, "points"),
    ]
    assert {events[line.n - 1].type for line in lines} == {"points_scored"}


def test_an_order_is_one_line_and_so_is_a_roll_with_its_result():
    events = played("move red-1 k3 roll red 2d6 4 2 casualty blue-1 dead")
    assert [order.words for order in orders(enumerate(events, 1))] == [
        "move red-1 k3",
        "roll red 2d6",
        "casualty blue-1 dead",
    ]
    assert told(events)[-7:-3] == [
        "Red 1: move, k3.",
        "Red 1 moves from l3 to k3.",
        "Red: roll, 2d6.",
        "Red rolls: 4 2 = 6.",
    ]
    assert told(events)[-2:] == ["A man of Blue 1 is dead.", "Blue 1 is down to 3."]


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({"target": 4, "modifiers": [(-1, "in cover")]}, "Alpha rolls, needing 3 or less (-1 in cover): 4. Roll: 0."),
        ({"modifiers": [(2, "led")], "bands": ((4, "miss"), (5, "hit"))}, "(+2 led, miss up to 4, else hit): 4 = 6."),
    ],
)
def test_a_roll_is_told_with_what_it_needed_and_why(settings, text):
    game = Position("freeform", piece("alpha", "blue", "infantry", "a1"))
    game.run(lambda table, unit: table.roll("roll", unit, **settings), "alpha", dice=[4])
    assert text in told(game.log)[-1]


def test_a_hidden_unit_comes_into_a_sides_view_whole_and_goes_out_again():
    game = Position("freeform", piece("spy", "red", "infantry", "a1", hidden=True))
    game.run(lambda table, unit: table.because(table.move(unit, "b2")) or table.reveal(unit), "spy")
    assert fold(game.log, "blue").units["spy"].place == "b2"
    assert told(game.log, "blue")[-1] == "Spy (4) is revealed at b2."
    (n, revealed), *_ = reversed(list(seen(game.log, "blue")))
    assert (n, revealed.cause, isinstance(revealed, ev.UnitRevealed)) == (len(game.log), None, True)
    game.run(lambda table, unit: table.conceal(unit), "spy")
    assert fold(game.log, "blue").units == {}
