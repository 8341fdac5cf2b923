"""What `verify` finds, what a receipt adds, and what can be salvaged."""

import random
from pathlib import Path

import pytest

from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.domain import events as ev
from hotwash.replays.log import chain
from hotwash.replays.log.journal import JOURNAL, ROOT, NoteAdded
from tests.tampering import unguarded

GAME = Path("game.hotwash")


@pytest.fixture(autouse=True)
def game(folder):
    """Main's roll is event 21. `early` forks at 12 and `late` at 33, and each has an order of its own."""
    hotwash("new game.hotwash --scenario freeform")
    hotwash("do game.hotwash move blue-1 c3 roll blue 2d6 4 2 move red-1 k3 move red-2 k4 move red-3 k6")
    for name, n in (("early", 12), ("late", 33)):
        hotwash(f"branch game.hotwash {name} --at {n}")
        hotwash(f"auto game.hotwash --branch {name} --turns 1")


def sql(*statements):
    with unguarded(GAME) as db:
        for statement in statements:
            db.execute(statement)


def findings(*flags):
    return [(f["n"], f["branches"]) for f in hotwash("verify", GAME, "--json", *flags, code=1).json()["findings"]]


def receipt():
    return hotwash("status game.hotwash --json").json()["receipt"]


def rewrite(change_events=list, change_entries=list):
    """Forge the main line and the journal as a careful cheat would, with every hash worked out again."""
    with open_log(GAME) as log:
        events = change_events(log.line().events)
        entries = change_entries([e for e in log.journal.entries if not e.type.startswith("branch")])
    create_file(GAME, chain.seal(JOURNAL, 0, chain.ZERO, entries) + chain.seal(ROOT, 0, chain.ZERO, events), True)


THE_ROLL = "originator_id = 'root' AND originator_version = 21"


def test_a_sound_game_passes():
    found = hotwash("verify game.hotwash --json").json()
    assert (found["ok"], found["branches"], found["receipt"]) == (True, 3, receipt())


@pytest.mark.parametrize(
    "statements",
    [
        [f"UPDATE stored_events SET state = replace(state, '4,2', '4,3') WHERE {THE_ROLL}"],
        [f"UPDATE stored_events SET state = x'ff' || substr(state, 2) WHERE {THE_ROLL}"],
        [f"UPDATE stored_events SET state = NULL WHERE {THE_ROLL}"],
        [f"UPDATE stored_events SET topic = 'unit_moved' WHERE {THE_ROLL}"],
        [f"DELETE FROM stored_events WHERE {THE_ROLL}"],
        [
            f"DELETE FROM stored_events WHERE {THE_ROLL}",
            "UPDATE stored_events SET originator_version = originator_version - 1 "
            "WHERE originator_id = 'root' AND originator_version > 21",
        ],
        [
            f"UPDATE stored_events SET originator_version = -1 WHERE {THE_ROLL}",
            "UPDATE stored_events SET originator_version = 21 WHERE originator_id = 'root' AND originator_version = 22",
            "UPDATE stored_events SET originator_version = 22 WHERE originator_version = -1",
        ],
    ],
    ids=["changed byte", "changed hash", "blanked", "changed type", "dropped", "dropped and renumbered", "swapped"],
)
def test_the_first_bad_event_is_named_with_the_branches_that_it_spoils(statements):
    assert "[4, 2]" in hotwash("log game.hotwash --json").out.splitlines()[20]
    sql(*statements)
    assert findings() == [(21, ["main", "late"])]


def test_damage_on_a_branch_is_found_and_does_not_stop_main():
    with open_log(GAME) as log:
        stream = log.line("late").stream
    sql(f"UPDATE stored_events SET topic = 'x' WHERE originator_id = '{stream}' AND originator_version = 2")
    assert findings() == [(35, ["late"])]
    hotwash("do game.hotwash end-phase")


def test_a_changed_journal_is_found():
    sql("UPDATE stored_events SET state = replace(state, 'late', 'lost') WHERE originator_id = 'journal'")
    assert "Journal entry 5 is the first bad one" in hotwash("verify game.hotwash", code=1).out


def test_cutting_off_events_that_a_branch_forks_from_is_found():
    sql("DELETE FROM stored_events WHERE originator_id = 'root' AND originator_version > 30")
    assert findings() == [(33, ["late"])]


def test_an_event_that_cannot_have_happened_is_found_even_with_good_hashes():
    rewrite(lambda events: [*events[:25], ev.UnitMoved(unit="ghost", place="a1")])
    assert findings() == [(26, ["main"])]
    assert "damaged" in hotwash("show game.hotwash", code=2).err


def test_a_receipt_holds_as_the_game_goes_on():
    held = receipt()
    hotwash("do game.hotwash end-phase")
    hotwash("verify", GAME, "--receipt", held.upper())


def sixes(events):
    return [e.model_copy(update={"faces": (6, 6)}) if e.type == "dice_rolled" else e for e in events]


@pytest.mark.parametrize("forgery", [sixes, lambda events: events[:-5]], ids=["rewritten", "shortened"])
def test_a_receipt_exposes_a_forgery_whose_hashes_are_all_good(forgery):
    rewrite()
    held = receipt()
    rewrite(forgery)
    hotwash("verify game.hotwash")
    assert "is gone" in hotwash("verify", GAME, "--receipt", held, code=1).out


def test_a_receipt_exposes_a_note_that_was_removed():
    rewrite(change_entries=lambda entries: [*entries, NoteAdded(kind="dispute", n=1, hash="", text="No!", author="a")])
    held = receipt()
    rewrite(change_entries=lambda entries: entries[:-1])
    assert "the journal that went with it is gone" in hotwash("verify", GAME, "--receipt", held, code=1).out


def test_a_receipt_says_when_its_history_has_left_the_main_line():
    held = receipt()
    hotwash("undo game.hotwash")
    assert "has left the main line. It is on: undone-1." in hotwash("verify", GAME, "--receipt", held, code=1).out


def test_a_mistyped_receipt_is_refused_and_accuses_nobody():
    assert "is not a receipt" in hotwash("verify", GAME, "--receipt", receipt()[:-1], code=2).err


def test_salvage_keeps_all_that_is_sound_and_the_game_goes_on():
    main, early = (hotwash(f"log game.hotwash --json --branch {name}").lines() for name in ("main", "early"))
    sql(f"UPDATE stored_events SET topic = 'x' WHERE {THE_ROLL}")
    damaged = GAME.read_bytes()
    hotwash("verify game.hotwash --salvage saved.hotwash", code=1)
    assert GAME.read_bytes() == damaged
    assert hotwash("log saved.hotwash --json").lines() == main[:20]
    assert hotwash("log saved.hotwash --json --branch early").lines() == early
    hotwash("do saved.hotwash 1 1")
    hotwash("verify saved.hotwash")


def test_salvage_never_writes_over_the_game_itself():
    assert "the file being read" in hotwash("verify game.hotwash --salvage game.hotwash --force", code=2).err


def test_a_file_that_was_cut_short_is_salvaged_as_far_as_it_goes():
    hotwash("auto game.hotwash")
    whole = hotwash("log game.hotwash --json").lines()
    GAME.write_bytes(GAME.read_bytes()[:-8192])
    assert findings("--salvage", "saved.hotwash")[0] == (None, [])
    saved = hotwash("log saved.hotwash --json").lines()
    assert len(whole) / 2 < len(saved) < len(whole)
    assert saved == whole[: len(saved)]


def test_whichever_byte_is_spoiled_verify_passes_only_a_game_that_can_be_played_on():
    whole, chance, codes = GAME.read_bytes(), random.Random(3), set()
    for at in [whole.index(b"originator_version INTEGER"), *chance.sample(range(100, len(whole)), 30)]:
        GAME.write_bytes(whole[:at] + b"\xff" + whole[at + 1 :])
        codes.add(code := hotwash("verify game.hotwash", code=None).code)
        assert hotwash("do game.hotwash end-phase", code=None).code in ((0,) if code == 0 else (0, 2))
    assert codes == {0, 1}


def test_a_spoiled_index_is_found_and_salvage_mends_it():
    # Free space in a page may hold stale copies of an entry, so every copy is spoiled.
    GAME.write_bytes(GAME.read_bytes().replace(b"root\x15\x16", b"rook\x15\x16"))
    assert "is damaged" in hotwash("verify game.hotwash --salvage saved.hotwash", code=1).out
    hotwash("verify saved.hotwash")


def test_a_receipt_can_be_held_against_a_branch():
    held = hotwash("status game.hotwash --branch late --json").json()["receipt"]
    hotwash("verify", GAME, "--receipt", held, "--branch", "late")
    hotwash("verify", GAME, "--receipt", held, "--branch", "early", code=1)
