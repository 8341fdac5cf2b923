"""What a game still tells of its past, once a correction has become the main line."""

import pytest

from hotwash.replays.correction.correct import correct
from hotwash.replays.disputes import notes
from hotwash.replays.disputes.audit import audit
from hotwash.replays.disputes.cautions import cautions
from hotwash.replays.disputes.remedies import Remedy, remedy_text
from hotwash.replays.play import answering, branching
from hotwash.replays.play.undo_history import undos
from tests.disputed_games import AMBUSH, LATER, find, played, raid, return_fire


def with_an_undo(*after):
    log = raid(AMBUSH, "chalk-4-heavy fire clump-6 1 4")
    branching.undo(log, log.line(), "Wrong team", "Ann")
    for words in after:
        answering.do(log, log.line(), words)
    return log


def put_right(log, n, words, name="fixed"):
    correct(log, log.line(), n, words, name)
    return branching.promote(log, log.line(name))


@pytest.mark.parametrize("undo_first", [True, False])
def test_a_dispute_names_the_line_it_was_raised_on_and_says_that_the_correction_is_the_game(undo_first):
    log = with_an_undo(*LATER) if undo_first else raid()
    branching.branch(log, log.line(), len(log.line()), "aside")
    notes.add(log, log.line(), "dispute", return_fire(log), "It was a 4")
    if not undo_first:
        branching.undo(log, log.line(), "Wrong team")
    correct(log, log.line(), return_fire(log), "1 4", "fixed")
    ruled = notes.rule(log, log.line(), 1, "So it was", Remedy("branch", "fixed"))
    assert remedy_text(ruled["rulings"][0]) == "the corrected branch fixed"
    old = branching.promote(log, log.line("fixed"))
    [dispute] = notes.notes(log, log.line())
    assert (dispute["branch"], remedy_text(dispute["rulings"][0])) == (old, "the correction, which is now the game")


@pytest.mark.parametrize("after", [LATER, ()])
def test_an_undo_in_carried_play_stays_in_the_log_and_the_audit_through_two_corrections(after):
    log = with_an_undo(*after)
    for name, faces in ("first", "1 4"), ("second", "1 5"):
        put_right(log, return_fire(log), faces, name)
        line = log.line()
        [undo], found = undos(log, line), audit(log, line)
        next_order = find(line.events, "choice_made", choice="chalk-4-heavy") if after else len(line) + 1
        assert (undo["n"], undo["author"], undo["reason"]) == (next_order - 1, "Ann", "Wrong team")
        [thrown] = found["undone"]
        assert (thrown["n"], thrown["reason"]) == (next_order, "Wrong team")
        assert "1 4" in thrown["rolls"][0]["text"]
        assert sum("Reason: Wrong team" in text for text in cautions(found, 0)) == 1


def test_an_undo_in_play_that_a_correction_left_behind_is_not_shown():
    log = raid()
    branching.undo(log, log.line(), "Wrong team")
    correct(log, log.line(), find(log.line().events, "choice_made", choice="chalk-3-alpha"), "chalk-1-alpha", "fixed")
    assert undos(log, log.line("fixed")) == audit(log, log.line("fixed"))["undone"] == []


def test_typed_faces_say_which_of_the_engines_they_replaced():
    log = played("front front back back chalk-3-alpha fire clump-2", scenario="gothic-serpent", dice="engine")
    n = find(log.line().events, "dice_rolled", rule="fire")
    first, second = log.line().events[n - 1].faces
    for name, faces in ("first", f"{first % 6 + 1} 1"), ("second", f"{first % 6 + 1} 2"):
        put_right(log, n, faces, name)
        [typed] = audit(log, log.line(), side="militia")["typed"]
        assert typed["text"].endswith(f"in place of the engine's {first} {second}.")
        n = typed["n"]
