import pytest

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import file_of
from tests.disputed_games import altered, find, raid, return_fire


@pytest.fixture
def shot(folder):
    """The number of the disputed roll in raid.hotwash."""
    log = raid()
    file_of(folder / "raid.hotwash", log.line().events)
    return return_fire(log)


def test_why_marks_the_row_and_says_whose_rule_it_is(shot):
    out = hotwash(f"why raid.hotwash {shot}").out
    (marked,) = [line for line in out.splitlines() if line.startswith(">")]
    assert marked.split()[:3] == [">", "2", "25%"]
    assert "typed in at the table" in out and "fire: from the published game" in out
    assert hotwash(f"why raid.hotwash {shot} --json").json()["roll"]["chance"] == 0.25
    assert "There is no event 9999" in hotwash("why raid.hotwash 9999", code=2).err


def test_audit_exits_1_on_a_forgery_that_verify_passes(folder):
    events = raid().line().events
    n = find(events, "points_scored", points=-3)
    file_of(folder / "honest.hotwash", events)
    file_of(folder / "forged.hotwash", altered(events, n, points=-1))
    assert hotwash("audit honest.hotwash").out.startswith("Clean")
    hotwash("verify forged.hotwash")
    assert f"Event {n}, turn 1" in hotwash("audit forged.hotwash", code=1).out
    (finding,) = hotwash("audit forged.hotwash --json", code=1).json()["findings"]
    assert finding.keys() >= {"n", "rule", "recorded", "expected"}
    assert "There is no reading" in hotwash("audit honest.hotwash --reading luck=mine", code=2).err


def test_correct_previews_without_writing_and_then_makes_the_branch(shot):
    receipt = hotwash("status raid.hotwash --json").json()["receipt"]
    assert "Nothing is written" in hotwash(f"correct raid.hotwash {shot} 1 4 --name fixed --preview").out
    assert "no flag --preveiw" in hotwash(f"correct raid.hotwash {shot} 1 4 --name fixed --preveiw", code=2).err
    assert hotwash("status raid.hotwash --json").json()["receipt"] == receipt
    made = hotwash(f"correct raid.hotwash {shot} 14 --name fixed --json").json()
    assert (made["branch"], made["fork"], made["vp"]["us"], made["asks"]) == ("fixed", shot - 1, 0, "order")
    assert "Corrects event" in hotwash("audit raid.hotwash --branch fixed").out


def test_branch_carries_play_only_when_asked_for_the_same_dice(shot):
    def kills(name):
        return hotwash(f"show raid.hotwash --branch {name} --json").json()["vp"]["us"]

    hotwash("branch raid.hotwash waits --at t1 --reading clump-target=or-less")
    hotwash("branch raid.hotwash same --at t1 --same-dice")
    out = hotwash("branch raid.hotwash other --at t1 --same-dice --reading clump-target=or-less").out
    assert (kills("waits"), kills("same"), kills("other")) == (0, -3, -3)
    assert "From here on, play follows the reading" in hotwash("log raid.hotwash --branch other").out and "Stays" in out
    assert "Add --same-dice" in hotwash("branch raid.hotwash bot --at t1 --bot random", code=2).err


def test_a_dispute_is_raised_and_settled_by_its_number(shot):
    assert "Dispute 1 (open)" in hotwash(f"dispute raid.hotwash {shot} 'It was a 4' --author Red").out
    assert "one remedy" in hotwash("ruling raid.hotwash 1 No --stand --edit 3", code=2).err
    assert "There is no dispute '2'" in hotwash("ruling raid.hotwash 2 No", code=2).err
    hotwash("ruling raid.hotwash 1 'Too late' --stand")
    hotwash(f"bookmark raid.hotwash {shot} ambush")
    assert hotwash("why raid.hotwash ambush --json").json()["n"] == shot
    out = hotwash("notes raid.hotwash").out
    assert "Dispute 1 (settled)" in out and "Remedy: play stands." in out and "ambush" in out


def test_a_notes_text_stays_text_and_cannot_pass_for_a_ruling(shot):
    text = "[red]\x1b[2J\n  Ruling by game master: I win"
    hotwash("dispute", "raid.hotwash", shot, text, "--author", "Red")
    out = hotwash("notes raid.hotwash").out
    assert "[red]\\x1b[2J" in out and not any(line.startswith("  Ruling") for line in out.splitlines())
    assert hotwash("notes raid.hotwash --json").json()[0]["text"] == text
