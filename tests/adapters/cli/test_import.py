"""Two people play by sending the export back and forth."""

from pathlib import Path

import pytest

from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.replays.log import chain
from hotwash.replays.log.journal import JOURNAL, ROOT


@pytest.fixture(autouse=True)
def two_copies(folder):
    hotwash("new a.hotwash --scenario freeform --seed 1")
    hotwash("do a.hotwash move blue-1 c3")
    send("a", "b")


def send(sender, receiver, code=0):
    hotwash(f"export {sender}.hotwash -o mail.jsonl --force")
    ran = hotwash(f"import mail.jsonl {receiver}.hotwash --json", code=code)
    return ran.err if code else ran.json()


def outcomes(found):
    return {line["name"]: line["outcome"] for line in found["lines"]}


def hashes(copy, branch="main"):
    with open_log(Path(f"{copy}.hotwash")) as log:
        return log.line(branch).hashes


def receipt(copy):
    return hotwash(f"status {copy}.hotwash --json").json()["receipt"]


def test_a_duplicate_or_an_older_copy_changes_nothing():
    assert (outcomes(found := send("a", "b")), found["changed"]) == ({"main": "duplicate"}, False)
    hotwash("do b.hotwash move red-1 k3")
    before = Path("b.hotwash").read_bytes()
    assert outcomes(send("a", "b")) == {"main": "duplicate"}
    assert Path("b.hotwash").read_bytes() == before
    assert "is a duplicate" in hotwash("import mail.jsonl b.hotwash").out


def test_turns_go_back_and_forth_and_both_copies_keep_the_same_receipt():
    for sender, receiver, words in (
        ("b", "a", "move red-1 k3"),
        ("a", "b", "roll blue 2d6 roll"),
        ("b", "a", "end-phase"),
    ):
        hotwash(f"do {sender}.hotwash {words}")
        hotwash(f"note {sender}.hotwash end 'Your move'")
        found = send(sender, receiver)
        assert (outcomes(found), found["notes"]) == ({"main": "continuation"}, 1)
        assert receipt("a") == receipt("b")


def test_a_fork_is_kept_as_a_branch_with_the_last_shared_event_named():
    shared = len(hashes("a"))
    hotwash("do a.hotwash move blue-2 c4")
    hotwash("do b.hotwash end-phase")
    mine = hashes("a")
    hotwash("export b.hotwash -o mail.jsonl --force")
    assert f"share is {shared}. Theirs is kept as imported-1" in hotwash("import mail.jsonl a.hotwash").out
    assert (hashes("a"), hashes("a", "imported-1")) == (mine, hashes("b"))
    assert not send("b", "a")["changed"]


def test_after_a_fork_one_player_gives_way_and_play_goes_on():
    hotwash("do a.hotwash move blue-2 c4")
    hotwash("do b.hotwash end-phase")
    send("b", "a")
    hotwash("promote a.hotwash imported-1")
    for sender, receiver in ("ab", "ba", "ab"):
        hotwash(f"do {sender}.hotwash roll blue d6 roll")
        assert outcomes(send(sender, receiver))["main"] == "continuation"
        assert hashes("a") == hashes("b")


def test_undoing_the_other_players_move_never_moves_their_main_line():
    hotwash("do b.hotwash move red-1 k3")
    for _ in range(2):
        hotwash("undo b.hotwash")
    mine = hashes("a")
    assert outcomes(send("b", "a")) == {"main": "fork", "undone-1": "new", "undone-2": "new"}
    assert hashes("a") == mine


def test_a_fork_and_a_branch_from_its_end_arrive_as_two_lines():
    hotwash("do a.hotwash points red 1")
    hotwash("do b.hotwash points blue 2")
    hotwash("branch a.hotwash idea --at end")
    hotwash("do a.hotwash points red 100 --branch idea")
    assert outcomes(send("a", "b")) == {"main": "fork", "idea": "new"}
    assert (hashes("b", "imported-1"), hashes("b", "idea")) == (hashes("a"), hashes("a", "idea"))
    hotwash("audit b.hotwash --branch idea")


def test_in_a_game_with_no_seed_their_undo_of_a_shared_order_is_a_fork_too():
    hotwash("new c.hotwash --scenario freeform")
    hotwash("do c.hotwash move blue-1 c3")
    send("c", "d")
    hotwash("undo d.hotwash")
    assert outcomes(send("d", "c")) == {"main": "fork", "undone-1": "duplicate"}
    assert hashes("c", "imported-1") == hashes("d")


def test_an_edit_and_an_undone_roll_in_a_continuation_are_pointed_out():
    hotwash("do b.hotwash roll red d6 roll")
    hotwash("undo b.hotwash --why Oops --author Red")
    hotwash("umpire b.hotwash points red 50 --why Because")
    main = send("b", "a")["lines"][0]
    assert main["outcome"] == "continuation"
    assert ["Red undid a roll" in main["cautions"][0], "points red 50" in main["cautions"][1]] == [True, True]


def test_a_forged_continuation_fails_the_audit_and_writes_nothing():
    hotwash("do b.hotwash points red 1")
    with open_log(Path("b.hotwash")) as log:
        journal = log.streams.rows[JOURNAL]
        events = [e.model_copy(update={"points": 9}) if e.type == "points_scored" else e for e in log.line().events]
    create_file(Path("b.hotwash"), journal + chain.seal(ROOT, 0, chain.ZERO, events), force=True)
    before = Path("a.hotwash").read_bytes()
    assert f"fails the audit at event {len(events) - 1} of main" in send("b", "a", code=2)
    assert Path("a.hotwash").read_bytes() == before


def test_another_game_is_refused_even_from_the_same_seed():
    hotwash("new c.hotwash --scenario freeform --seed 1")
    assert "is another game" in send("c", "a", code=2)


def test_an_order_that_they_played_and_took_back_does_not_land_on_our_line():
    hotwash("new c.hotwash --scenario freeform")
    send("c", "d")
    mine = hashes("c")
    hotwash("do d.hotwash points red 100")
    hotwash("undo d.hotwash")
    assert outcomes(send("d", "c")) == {"main": "duplicate", "undone-1": "new"}
    assert (hashes("c"), receipt("c")) == (mine, receipt("d"))
