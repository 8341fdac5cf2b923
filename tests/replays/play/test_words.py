"""How a typed line answers successive questions."""

import pytest

from hotwash.adapters.testing import Position
from hotwash.adapters.testing.stored import new_log
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Unanswered
from hotwash.domain.errors import Illegal, Refused, Stale
from hotwash.replays.log.receipts import receipt
from hotwash.replays.play import answering
from hotwash.replays.play.words import Words, settings


def faces_of(log):
    return [(event.faces, event.source) for event in log.line().events if event.type == "dice_rolled"]


def asked(rule, typed, mode="typed", forced=()):
    """What a rule returns when these words answer it, and how many of them it takes."""
    game = Position("freeform")
    answers = Words(typed.split(), mode, Automatic(game.referee, {}), forced)
    return rule(game.referee.table(game.state, answers)), answers.used


@pytest.mark.parametrize(
    ("dice", "typed", "faces"),
    [
        ("2d6", "4 2", (4, 2)),
        ("2d6", "4,2", (4, 2)),
        ("2d6", "4, 2", (4, 2)),
        ("2d6", "42", (4, 2)),
        ("3d6", "42 1", (4, 2, 1)),
        ("1d20", "17", (17,)),
        ("2d10", "0 3", (10, 3)),
        ("d100", "00", (100,)),
        ("2D20", "12,1", (12, 1)),
        ("2d6", "\N{FULLWIDTH DIGIT FOUR}\N{NO-BREAK SPACE}2", (4, 2)),
    ],
)
def test_faces_may_be_written_in_several_ways(dice, typed, faces):
    log = new_log()
    answering.do(log, log.line(), f"ROLL Blue {dice} {typed}")
    assert faces_of(log) == [(faces, "typed")]


@pytest.mark.parametrize("typed", ["4", "4 7", "0 1", "421", "four two", "4 -2", "4.2"])
def test_bad_faces_are_refused_and_the_whole_line_writes_nothing(typed):
    log = new_log()
    before = log.rows()
    with pytest.raises(Illegal, match=r"not a roll of 2d6.*Give 2 faces from 1 to 6"):
        answering.do(log, log.line(), f"move blue-1 c3 roll blue 2d6 {typed}")
    assert log.rows() == before


def test_roll_leaves_one_roll_to_the_engine():
    log = new_log(dice="typed")
    answering.do(log, log.line(), "roll blue 2d6 roll roll red d6 3")
    assert [source for _, source in faces_of(log)] == ["engine", "typed"]


def test_play_up_to_a_bad_word_is_kept_once_the_engine_has_rolled():
    log = new_log()
    played = answering.do(log, log.line(), "roll blue 2d6 roll move nobody c3")
    assert played.unused == ["nobody", "c3"]
    assert "nobody" in str(played.refusal)
    assert len(faces_of(log)) == 1
    assert played.question.prompt == "Which unit moves?"


def test_a_word_after_the_end_of_the_game_is_refused():
    log = new_log()
    with pytest.raises(Illegal, match="over, so 'move' answers nothing"):
        answering.do(log, log.line(), "end-game move")
    assert not log.line().state().over


def forced_then_free(table):
    return [table.choose("move", "blue", "unit", "Who?", ["alpha"]), table.choose("move", "blue", "x", "?", ["a", "b"])]


@pytest.mark.parametrize(("typed", "used"), [("b", 1), ("alpha b", 2)])
def test_naming_the_only_option_is_allowed_but_not_needed(typed, used):
    assert asked(forced_then_free, typed) == (["alpha", "b"], used)


def test_the_only_option_may_be_named_on_the_next_line():
    log = new_log()
    answering.do(log, log.line(), "place scout blue infantry a1")
    for unit in ("blue-1", "blue-2", "blue-3", "red-1", "red-2", "red-3"):
        answering.do(log, log.line(), f"remove {unit}")
    answering.do(log, log.line(), "move")
    answering.do(log, log.line(), "scout b2")
    assert log.line().state().units["scout"].place == "b2"


@pytest.mark.parametrize(("mode", "typed"), [("engine", False), ("typed", False), ("all-typed", True)])
def test_only_an_all_typed_table_types_its_tie_breaks(mode, typed):
    def tie(table):
        return table.tie_break("move", "red", ["left", "right"])

    if typed:
        with pytest.raises(Unanswered):
            asked(tie, "", mode)
        assert asked(tie, "2", mode) == ("right", 1)
    else:
        assert asked(tie, "", mode)[0] in ("left", "right")


def test_a_typed_card_must_be_in_the_deck():
    def draw(table):
        return table.draw("roll", "blue", "deck", ["ace", "king"])

    assert asked(draw, "KING") == ("king", 1)
    with pytest.raises(Illegal, match=r"'joker' is not in deck.*Left: ace, king"):
        asked(draw, "joker")


def test_an_answer_to_a_question_that_has_gone_is_stale():
    log = new_log()
    seen = str(receipt(log, log.line()))
    answering.do(log, log.line(), "move blue-1 c3", expect=seen)
    with pytest.raises(Stale):
        answering.do(log, log.line(), "move blue-1 c4", expect=seen)
    assert log.line().state().units["blue-1"].place == "c3"


def test_a_side_cannot_answer_for_another():
    log = new_log("space-marines")
    with pytest.raises(Illegal, match="bugs cannot answer"):
        answering.do(log, log.line(), "nobody", side="bugs")


def test_readings_are_written_id_equals_value():
    assert settings(["a=b", "c", "=", "d"]) == {"a": "b", "c": "d"}
    with pytest.raises(Refused, match="'running' is not written ID=VALUE"):
        settings(["running"])
