"""The commands as scripts and players meet them: JSON keys, exit codes and messages."""

import csv
import json
import re
from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of

HOSTILE = "=1+1 [bold]x[/] <b>&\x1b[2J\x07\N{RIGHT-TO-LEFT OVERRIDE}"


@pytest.fixture
def typed(folder):
    """Gothic Serpent with typed dice, at the first order of turn 1. Chalk One's casualty was patched up."""
    hotwash("new g.hotwash --scenario gothic-serpent --dice typed --seed 1")
    hotwash("do g.hotwash front front back back 1 1")


@pytest.fixture
def finished(folder):
    file_of(folder / "g.hotwash", generated("gothic-serpent"))


def status():
    return hotwash("status g.hotwash --json").json()


def test_the_scenarios_are_listed_and_each_prints_as_a_file_that_checks(folder):
    names = [scenario["name"] for scenario in hotwash("scenarios --json").json()]
    assert set(names) >= {
        *("gothic-serpent", "gothic-serpent-crash", "dimmetrus", "space-marines", "angola", "freeform"),
        *("quatre-bras", "patrol", "frontier"),
        *("st-nazaire", "st-nazaire-bombing", "st-nazaire-two-destroyers"),
    }
    for name in names:
        Path("mine.toml").write_text(hotwash("scenarios", name).out, "utf-8")
        assert "is a sound scenario" in hotwash("check mine.toml").out


def test_rules_say_which_are_the_published_games_and_which_reading_is_in_force(folder):
    hotwash("new g.hotwash --scenario gothic-serpent --reading running=exposes")
    assert "from the published game" in hotwash("rules gothic-serpent FIRE").out
    assert "exposes (in force)" in hotwash("rules g.hotwash running").out
    assert "a house rule, not the published game's" in hotwash("rules freeform move").out
    assert "House rules" in hotwash("rules gothic-serpent").out
    assert "Did you mean medic?" in hotwash("rules gothic-serpent medik", code=2).err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--reading running=sideways", "Known: protects, exposes"),
        ("--reading runing=exposes", "Did you mean running?"),
        ("--option lasers", "no optional rule 'lasers'"),
        ("--dice loaded", "Known: engine, typed"),
    ],
)
def test_a_bad_setting_starts_no_game(folder, flags, message):
    assert message in hotwash(f"new g.hotwash --scenario gothic-serpent {flags}", code=2).err
    assert list(folder.iterdir()) == []


def test_status_says_what_is_asked_of_whom_under_which_rule(typed):
    assert {key: status()[key] for key in ("asks", "side", "dice")} == {"asks": "order", "side": "us", "dice": None}
    assert "chalk-2-alpha" in status()["options"]
    hotwash("do g.hotwash Chalk-2-Alpha move")
    assert {key: status()[key] for key in ("asks", "rule", "dice", "options")} == {
        "asks": "dice", "rule": "move", "dice": {"count": 2, "sides": 6}, "options": []
    }  # fmt: skip
    hotwash("umpire g.hotwash end-game --why 'The hall is closing'")
    assert (status()["asks"], status()["over"]) == (None, True)


def test_an_illegal_order_is_refused_with_the_rule_and_the_legal_choices(typed):
    before = status()
    refusal = hotwash("do g.hotwash chalk-2-alpha melee", code=2).err
    assert "(Rule: " in refusal
    assert "The choices are: " in refusal
    assert "move" in refusal.partition("The choices are: ")[2]
    assert status() == before


def test_a_bad_word_after_an_engine_roll_exits_with_three_and_prints_what_was_not_used(typed):
    ran = hotwash("do g.hotwash chalk-2-alpha move roll nonsense words --json", code=3)
    assert ran.json()["unused"] == ["nonsense", "words"]
    assert "Not used: nonsense words" in ran.err
    rolls = hotwash("log g.hotwash --type dice_rolled --rule move --json").lines()
    assert [roll["source"] for roll in rolls] == ["engine"]


def test_a_mistyped_flag_is_not_taken_for_an_answer(typed):
    assert "There is no flag --brnach" in hotwash("do g.hotwash done --brnach x", code=2).err


def test_the_log_has_the_documented_keys(finished):
    events = hotwash("log g.hotwash --json").lines()
    assert [event["n"] for event in events] == list(range(1, len(events) + 1))
    assert all({"n", "type", "turn", "phase", "cause", "rule", "hash"} <= event.keys() for event in events)
    roll = next(event for event in events if event["type"] == "dice_rolled" and event["rule"] == "medic")
    assert (roll["sides"], roll["side"], roll["source"], roll["target"]) == (6, "us", "engine", 4)
    ruling = events[roll["n"]]
    assert (ruling["type"], ruling["cause"]) == ("rule_applied", roll["n"])
    assert ruling["result"] == str(sum(face <= 4 for face in roll["faces"]))


def test_the_log_filters_by_turn_unit_rule_and_type(finished):
    events = hotwash("log g.hotwash --json").lines()
    assert hotwash("log g.hotwash --json --turn 2 --rule fire --type dice_rolled").lines() == [
        e for e in events if (e["turn"], e["rule"], e["type"]) == (2, "fire", "dice_rolled")
    ]
    story = hotwash("log g.hotwash --unit delta-1").out
    assert "Delta 1" in story
    assert "Chalk 3 Heavy:" not in story
    assert "Did you mean delta-1?" in hotwash("log g.hotwash --unit delta1", code=2).err


def test_show_gives_the_board_at_any_position(finished):
    start = hotwash("show g.hotwash --at t1 --json").json()
    assert (start["turn"], start["over"], start["vp"]["militia"]) == (1, False, 0)
    assert sum(unit["strength"] for unit in start["units"] if unit["kind"] == "clump") == 8 * 4
    assert [(c["unit"][:7], c["side"]) for c in start["casualties"]] == [("chalk-1", "us")]
    drawn = hotwash("show g.hotwash --at t1").out
    assert all(text in drawn for text in ("Olympic Hotel", "chalk-1-alpha", "Casualties", "Score: US"))
    assert hotwash("show g.hotwash --json").json()["over"]


def test_a_sides_view_has_no_hashes_and_cannot_be_imported(finished):
    seen = hotwash("log g.hotwash --json --as us").lines()
    assert not any("hash" in event or event["type"] == "dice_keyed" for event in seen)
    assert hotwash("status g.hotwash --as us --json").json()["receipt"] is None
    hotwash("export g.hotwash -o view.jsonl --as us")
    assert [json.loads(line) for line in Path("view.jsonl").read_text().splitlines()[1:]] == seen
    assert "only one side's view" in hotwash("import view.jsonl v.hotwash", code=2).err


def test_auto_plays_so_many_turns_and_hands_back_a_typed_table(typed):
    hotwash("auto g.hotwash --turns 2")
    assert (status()["turn"], status()["over"]) == (3, False)
    assert "1 or more" in hotwash("auto g.hotwash --turns 0", code=2).err
    assert "Known: random, sensible" in hotwash("auto g.hotwash --bot clever", code=2).err


def test_undo_promote_branches_and_diff_from_the_command_line(typed):
    hotwash("do g.hotwash chalk-2-alpha move 6 6")
    assert "wants a reason" in hotwash("undo g.hotwash", code=2).err
    assert "kept as undone-1" in hotwash("undo g.hotwash --why 'Meant Bravo'").out
    assert "undone-1" not in hotwash("branches g.hotwash").out
    assert "Meant Bravo" in hotwash("branches g.hotwash --all").out
    hotwash("do g.hotwash chalk-2-bravo move 6 6")
    assert "Chalk 2 Bravo" in hotwash("diff g.hotwash main undone-1").out
    assert "kept as old-main-1" in hotwash("promote g.hotwash undone-1").out
    assert hotwash("log g.hotwash --type dice_rolled --json").lines()[-1]["unit"] == "chalk-2-alpha"


def test_export_overwrites_only_with_force_and_never_the_game(finished):
    Path("out.txt").write_text("mine")
    assert "already exists" in hotwash("export g.hotwash -o out.txt", code=2).err
    assert Path("out.txt").read_text() == "mine"
    assert "the file being read" in hotwash("export g.hotwash -o g.hotwash --force", code=2).err
    assert "must end in .jsonl" in hotwash("export g.hotwash -o out.doc", code=2).err
    assert "no folder" in hotwash("export g.hotwash -o nowhere/out.txt", code=2).err


def test_users_text_stays_text_in_the_terminal_and_the_spreadsheet(folder):
    hotwash("new g.hotwash --scenario freeform")
    hotwash("umpire", "g.hotwash", "change", "blue-1", f"name={HOSTILE}", f"mood={HOSTILE}", "--why", HOSTILE)
    hotwash("do g.hotwash move blue-1 c3")
    hotwash("branch", "g.hotwash", "other", "--at", "3", "--why", HOSTILE)
    for command in ("log g.hotwash", "show g.hotwash", "branches g.hotwash", "diff g.hotwash main other"):
        printed = hotwash(command).out
        assert "[bold]x[/]" in printed
        assert all(line.isprintable() for line in re.split("\r?\n", printed))
    hotwash("export g.hotwash -o g.csv")
    with Path("g.csv").open(encoding="utf-8-sig", newline="") as file:
        stories = [row["story"] for row in csv.DictReader(file)]
    assert r"'=1+1 [bold]x[/] <b>&\x1b[2J\x07\u202e moves from a3 to c3." in stories
    assert not any(story.startswith("=") for story in stories)


@pytest.mark.parametrize("command", ["sql results g.hotwash", "whatif g.hotwash -n 1", "balance freeform -n 1"])
def test_a_sheet_is_never_written_over_a_game(folder, command):
    for game in ("g.hotwash", "other.hotwash"):
        hotwash("new", game, "--scenario", "freeform")
    assert "must end in .csv" in hotwash(f"{command} --csv other.hotwash --force", code=2).err
    hotwash("verify other.hotwash")


def test_after_the_end_the_umpire_is_told_that_the_verdict_stands(finished):
    assert "its verdict stands as given" in hotwash("umpire g.hotwash points us 3 --why Late").out
    assert "already over" in hotwash("umpire g.hotwash end-phase --why Late", code=2).err


def test_new_gives_the_warnings_of_a_clubs_file_as_check_does(folder):
    Path("club.toml").write_text(
        'ruleset = "homebrew"\nunits.guard = { side = "blue", attack = "4" }\nactions.fire.dice = "d6+{unit.attack}"'
    )
    assert 'Warning: club.toml: units.guard.attack: in quotes, "4"' in hotwash("new g --scenario club.toml").err
