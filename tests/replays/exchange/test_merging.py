"""Two copies of a game, each played, undone, branched and promoted at random, and joined again and again."""

import contextlib
import random
import sys

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.errors import Refused
from hotwash.replays.correction.correct import same_dice
from hotwash.replays.disputes import notes
from hotwash.replays.disputes.audit import audit
from hotwash.replays.exchange.importing import import_copy
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.log.verify import verify
from hotwash.replays.play import answering, branching


def copy_of(log):
    return GameLog(MemoryStore(log.rows()))


def lines_of(log):
    return {name: list(log.line(name).hashes) for name in log.journal.names}


def meddle(log, chance):
    line = log.line(chance.choice(["main", "main", *log.journal.names]))
    with contextlib.suppress(Refused):
        match chance.randrange(9):
            case 0 | 1:
                branching.undo(log, line, "Test")
            case 2:
                branching.branch(
                    log, line, chance.choice([len(line), chance.randint(1, len(line))]), chance.choice("pq")
                )
            case 3:
                branching.promote(log, line)
            case 4:
                notes.add(log, line, "note", "end", "Test")
            case 5:
                same_dice(log, line, chance.randint(1, len(line)), chance.choice("rs"))
            case _:
                answering.do(log, line, chance.choice(["points red 1", "points blue 2", "roll blue d6 roll"]))


def check_import(ours, theirs):
    before, sent = lines_of(ours), lines_of(theirs)
    found = import_copy(ours, copy_of(theirs))
    after = lines_of(ours)
    reached = {digest for hashes in after.values() for digest in hashes}
    assert {hashes[-1] for hashes in [*before.values(), *sent.values()]} <= reached
    for name, hashes in before.items():
        assert after[name][: len(hashes)] == hashes
    for joined in found["lines"]:
        assert joined["outcome"] == "duplicate" or after[joined["kept_as"]] == sent[joined["name"]]
    assert after["main"] == (sent if found["lines"][0]["outcome"] == "continuation" else before)["main"]
    assert {note.id for note in theirs.journal.notes} <= {note.id for note in ours.journal.notes}
    assert not import_copy(ours, copy_of(theirs))["changed"]


def exchange(seed):
    chance, first = random.Random(seed), new_log(seed=1 if seed % 3 else None)
    copies = [first, copy_of(first)]
    for _ in range(30):
        me, you = chance.sample(copies, 2)
        if chance.random() < 0.25:
            check_import(you, me)
        else:
            meddle(me, chance)
    for log in copies:
        assert verify(log.rows()).findings == []
        assert all(audit(log, log.line(name))["findings"] == [] for name in log.journal.names)


@pytest.mark.parametrize("seed", range(15))
def test_nothing_is_lost_main_moves_only_by_a_continuation_and_a_second_import_changes_nothing(seed):
    exchange(seed)


@pytest.mark.long
def test_the_same_holds_of_a_thousand_exchanges():
    for seed in range(1000):
        exchange(seed)


def calls_to_import(undos, ours_has_them):
    ours = new_log()
    theirs = copy_of(ours)
    for _ in range(undos):
        answering.do(theirs, theirs.line(), "roll blue 2d6 roll")
        branching.undo(theirs, theirs.line(), "Test")
        answering.do(theirs, theirs.line(), "points blue 1")
    ours = copy_of(theirs if ours_has_them else ours)
    for log in ours, theirs:
        notes.add(log, log.line(), "note", 1, "Test")
    theirs, calls = copy_of(theirs), []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        import_copy(ours, theirs)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize("ours_has_them", [True, False])
def test_four_times_the_undos_take_about_four_times_the_calls_to_import(ours_has_them):
    calls_to_import(1, ours_has_them)  # Loads the rules and the parsers.
    assert calls_to_import(40, ours_has_them) < 4.6 * calls_to_import(10, ours_has_them)
