"""Two people play by sending the export back and forth."""

from pathlib import Path

import pytest

from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.replays.log import chain
from hotwash.replays.log.journal import JOURNAL, ROOT
from tests.disputed_games import altered, find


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
    undone, new_dice, edit = main["cautions"]
    assert ["Red undid a roll" in undone, "try 2" in new_dice, "give Red 50 points" in edit] == [True, True, True]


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


def forge_a_die(copy):
    with open_log(Path(f"{copy}.hotwash")) as log:
        journal, events = log.streams.rows[JOURNAL], log.line().events
    n = find(events, "dice_rolled")
    face = events[n - 1].faces[0] % 6 + 1
    forged = altered(altered(events, n, faces=(face,)), n + 1, result=str(face))
    create_file(Path(f"{copy}.hotwash"), journal + chain.seal(ROOT, 0, chain.ZERO, forged), force=True)
    return n


def test_a_forged_die_is_refused_as_a_fork_and_named_in_a_new_or_a_replaced_file():
    shared = len(hashes("a"))
    hotwash("do a.hotwash end-phase")
    hotwash("do b.hotwash roll red d6 roll")
    n = forge_a_die("b")
    assert f"fails the audit at event {n} of main" in send("b", "a", code=2)
    assert f"Event {n}: This line fails the audit" in hotwash("import mail.jsonl c.hotwash").out
    replaced, named = hotwash("import mail.jsonl a.hotwash --force --json").json()["lines"][0]["cautions"]
    assert f"went otherwise from event {shared + 1}" in replaced and "fails the audit" in named


def test_promoting_a_forged_line_says_so():
    hotwash("do b.hotwash roll red d6 roll")
    n = forge_a_die("b")
    for command in "branch b.hotwash early --at 5", "promote b.hotwash early":
        assert "fails" not in hotwash(command).out
    assert f"Event {n}: This line fails the audit" in hotwash("promote b.hotwash old-main-1").out


def test_an_import_says_whose_orders_came_in_and_which_dice_cannot_be_checked():
    hotwash("new c.hotwash --scenario freeform")
    send("c", "d")
    for words in "roll red d6 roll", "roll red d6 6", "roll blue d6 2":
        hotwash(f"do d.hotwash {words}")
    with open_log(Path("d.hotwash")) as log:
        rolls = [n for n, event in enumerate(log.line().events, 1) if event.type == "dice_rolled"]
    hotwash("export d.hotwash -o mail.jsonl --force")
    main = hotwash("import mail.jsonl c.hotwash --as blue --json").json()["lines"][0]
    assert (main["orders"], main["cautions"]) == ({"red": 2, "blue": 1}, ["They gave orders for your side, blue: 1."])
    typed, unseeded = (text for text in main["checks"] if text.startswith("Not checked"))
    assert typed.endswith(f"typed in, at events {rolls[1]}, {rolls[2]}.")
    assert "no seed" in unseeded and unseeded.endswith(f"at event {rolls[0]}.")


def test_a_bookmark_that_the_two_copies_put_on_different_events_is_pointed_out_and_means_neither():
    hotwash("bookmark a.hotwash 3 key")
    hotwash("bookmark b.hotwash 5 key")
    clash = "The bookmark key marks more than one event: 3, 5."
    assert send("b", "a")["lines"][0]["cautions"] == [clash]
    assert clash in hotwash("why a.hotwash key", code=2).err
