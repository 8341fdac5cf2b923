"""Hints and explanations are worded only for someone who will read them."""

import pytest

from hotwash.adapters.testing.positions import Fixed
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Answers, Chosen
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Impossible
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.replays.play.answering import seed_key
from tests.domain.engine.test_referee import under

STAY = ("stay", "do not move")


def picking(hint):
    return under(lambda table: table.pick("roll", "red", "place", "Where?", ["a1", "b2"], hint=hint, or_else=STAY))


def test_an_answer_that_reads_no_hint_has_none_worded():
    worded = []
    referee, start = picking(worded.append)
    table = referee.table(start, Fixed("b2"))
    referee.step(table)
    assert (table.events[0].choice, worded) == ("b2", [])


def test_a_bot_can_read_the_hints():
    class Reading(Answers):
        def choose(self, question, state):
            return Chosen(next(word for word, hint in question.hints.items() if hint == "B2"), "reader")

    referee, start = picking(str.upper)
    table = referee.table(start, Reading())
    referee.step(table)
    assert table.events[0].choice == "b2"


def test_an_open_question_keeps_the_hints_of_the_moment_when_it_was_asked():
    names = {"a1": "the farm", "b2": ""}
    referee, start = picking(names.get)
    question = referee.play(start, [], Answers()).question
    names.clear()
    assert question.hints == {"a1": "the farm", "stay": "do not move"}


def test_a_fault_in_an_open_questions_hint_is_a_fault_in_the_rule():
    referee, start = picking(lambda place: {}[place])
    with pytest.raises(Impossible, match="KeyError: 'a1'"):
        referee.play(start, [], Answers())


def test_a_game_without_explanations_differs_only_in_its_sentences():
    opening = loading.opening(loading.built_in("gothic-serpent"))

    def play(explains):
        referee = Referee(opening, explains=explains)
        bots = Automatic(referee, dict.fromkeys(opening.rulebook.sides, "random"))
        return referee.play(State.start(opening), [], bots, seed_key(1)).events

    full, terse = play(True), play(False)
    assert full != terse
    assert [vars(event) | {"text": None} for event in full] == [vars(event) | {"text": None} for event in terse]
