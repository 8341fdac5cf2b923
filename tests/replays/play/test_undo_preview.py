"""Undo says what it will take back, takes back only that, and shows in the log."""

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.errors import Refused, Stale
from hotwash.projections.narrative import narrate, story
from hotwash.replays.play import answering, branching
from hotwash.replays.play.undo_history import undos
from hotwash.replays.play.undo_preview import preview_undo


def faces(log):
    return [event.faces for event in log.line().events if event.type == "dice_rolled" and event.source == "typed"]


def test_one_die_can_be_taken_back_and_the_preview_of_an_order_counts_its_rolls():
    log = new_log("gothic-serpent", dice="typed")
    answering.do(log, log.line(), "front front back back 1 1 chalk-4-alpha fire clump-4 6 6 1 6")
    before, order = log.rows(), preview_undo(log, log.line())
    assert (order["text"], order["rolls"]) == ("the order “Chalk 4 Alpha: fire, Clump 4”", 2)
    die = preview_undo(log, log.line(), "last")
    assert (die["what"], die["words"], die["rolls"], log.rows()) == ("die", "1,6", 0, before)
    branching.undo(log, log.line(), "Misread", what="die", expect=die["expect"])
    assert faces(log) == [(1, 1), (6, 6)]
    assert answering.look_ahead(log.line()).question.rule == "react"


def test_an_order_is_previewed_as_the_story_tells_it():
    log = new_log("gothic-serpent", dice="typed")
    answering.do(log, log.line(), "front front back back")
    last = [passage for passage in story(narrate(log.line().events)) if passage.first.event.type == "choice_made"][-1]
    assert preview_undo(log, log.line())["text"] == f"the order “{last.text.removesuffix('.')}”"


def test_an_undo_is_refused_if_the_game_has_changed_since_its_preview_even_to_the_same_length():
    log = new_log(seed=None)
    answering.do(log, log.line(), "move blue-1 c3")
    seen, length = preview_undo(log, log.line()), len(log.line())
    branching.undo(log, log.line())
    answering.do(log, log.line(), "move blue-2 c4")
    assert len(log.line()) == length
    with pytest.raises(Stale):
        branching.undo(log, log.line(), expect=seen["expect"])
    assert log.line().state().units["blue-2"].place == "c4"


def test_a_side_takes_back_its_own_misclick_with_no_reason_and_no_die_that_another_has_played_on():
    log = new_log()
    answering.do(log, log.line(), "roll red d6 4 move blue-1 c3")
    with pytest.raises(Refused, match="Someone else has played since"):
        branching.undo(log, log.line(), "Cocked", side="red", what="die")
    with pytest.raises(Refused, match="was not typed in for Blue"):
        branching.undo(log, log.line(), "Cocked", side="blue", what="die")
    assert not preview_undo(log, log.line(), side="blue")["needs_reason"]
    branching.undo(log, log.line(), side="blue")
    with pytest.raises(Refused, match="wants a reason"):
        branching.undo(log, log.line(), side="red", what="die")


def test_a_lines_undos_include_those_that_a_later_one_passed_and_not_those_of_other_lines():
    log = new_log()
    answering.do(log, log.line(), "move blue-1 c3 roll blue 2d6 3 4")
    branching.undo(log, log.line(), "Cocked", "Ann", what="die")
    branching.undo(log, log.line())
    assert [undo["text"].split(" (Blue")[0] for undo in undos(log, log.line())] == [
        "Undo (Ann): took back the roll of 3 4",
        "Undo (game master): took back the order “Blue: roll, 2d6”.",
    ]
    assert undos(log, log.line())[0]["text"].endswith("Reason: Cocked")
    assert undos(log, branching.branch(log, log.line(), 2, "early")) == []


def test_a_move_that_a_roll_has_split_can_be_taken_back_whole_with_a_reason():
    log = new_log("gothic-serpent", dice="typed")
    answering.do(log, log.line(), "front front back back 1 1")
    before = log.line().state().units
    answering.do(log, log.line(), "chalk-3-alpha move")
    with pytest.raises(Refused, match="not the rest of an earlier one"):
        preview_undo(log, log.line(), "action")
    answering.do(log, log.line(), "1 2 d5a")
    assert preview_undo(log, log.line())["words"] == "d5a"
    whole = preview_undo(log, log.line(), "action", "us")
    assert (whole["what"], whole["words"], whole["rolls"]) == ("action", "chalk-3-alpha move", 1)
    with pytest.raises(Refused, match="wants a reason"):
        branching.undo(log, log.line(), what="action")
    branching.undo(log, log.line(), "Wrong team", what="action")
    assert (log.line().state().units, faces(log)) == (before, [(1, 1)])
    assert "chalk-3-alpha" in answering.look_ahead(log.line()).question.options
