"""Every form of dice, from the typed words to the story, the audit and the tables."""

import json
from hashlib import shake_256
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.stored import file_of
from hotwash.domain.engine.dice import seeded_faces
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading
from hotwash.projections.face_counts import Rolls
from hotwash.projections.luck import luck
from hotwash.projections.narrative import narrate, story
from hotwash.projections.why import dice_arithmetic, why
from hotwash.replays.correction.correct import correct
from hotwash.replays.disputes.audit import audit
from tests.disputed_games import find, played

FORMS = [
    ("1d6+3 4", 1, "Blue rolls: 4 (+3) = 7."),
    ("2D6-1 3 4", 1, "Blue rolls: 3 4 (-1) = 6."),
    ("1d6+1d8 3 7", 2, "Blue rolls: 3 on d6 and 7 on d8 = 10."),
    ("1d6+1d10 3 0", 2, "Blue rolls: 3 on d6 and 10 on d10 = 13."),
    ("2d6>=7 5 4", 1, "Blue rolls (failure up to 6, else success): 5 4 = 9. A success."),
    ("6d6@4+ 1 2 3 4 5 6", 2, "Blue rolls, needing 4 or more: 1 2 3 4 5 6. 3 hits."),
    ("2d6+1@4+ 3 2", 2, "Blue rolls, needing 3 or more (+1): 3 2. 1 hit."),
    ("2d6@4- 4 5", 1, "Blue rolls, needing 4 or less: 4 5. 1 hit."),
    ("d66 3 5", 1, "Blue rolls: 3 5 = 35."),
    ("d66 35", 1, "Blue rolls: 3 5 = 35."),
    ("d% 57", 1, "Blue rolls: 57 on d100."),
    ("d100 70 0", 1, "Blue rolls: 70 on d100."),
    ("d% 00 7", 1, "Blue rolls: 7 on d100."),
    ("d% 00 0", 1, "Blue rolls: 100 on d100."),
    ("4d6kh3 2 6 1 5", 2, "Blue rolls: 2 6 1 5, keeping 6 5 2 = 13."),
    ("2d6+1-1d8 3 4 5", 2, "Blue rolls: 3 4 (+1) less 5 on d8 for Red = 3."),
    (
        "3d6vs2d6 1 6 4 4 5",
        2,
        "Blue rolls: 1 6 4 against 4 5 for Red. 6 beats 5, 4 loses a tie with 4: 1 of 2 pairs won.",
    ),
]


def rolls(line):
    return [event for event in line.events if event.type == "dice_rolled"]


@pytest.fixture(scope="module")
def every_form():
    return played(*(f"roll blue {words}" for words, *_ in FORMS))


@pytest.mark.parametrize(("words", "version", "told"), FORMS)
def test_each_form_is_one_roll_in_the_oldest_format_that_can_say_it(words, version, told):
    line = played(f"roll blue {words}").line()
    assert [roll.format_version() for roll in rolls(line)] == [version]
    assert told in [passage.text for passage in story(narrate(line.events))]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("1d6+1d8 7 3", "one face from 1 to 6, then one face from 1 to 8"),
        ("d66 37", "2 faces from 1 to 6"),
        ("d% 101", "the tens die and the units die"),
        ("2d6>7", "write >=8"),
    ],
)
def test_a_wrong_face_or_form_is_refused_with_what_is_wanted(words, wanted, tmp_path):
    with api.new(tmp_path / "g.hotwash", "freeform") as game, pytest.raises(Refused, match=wanted):
        game.do(f"roll blue {words}")


def test_every_form_comes_back_from_a_file_and_a_transcript_and_audits_clean(every_form, tmp_path):
    file_of(tmp_path / "a.hotwash", every_form.line().events)
    with api.Game(tmp_path / "a.hotwash") as game:
        game.export(tmp_path / "a.txt")
        api.record(tmp_path / "b.hotwash", tmp_path / "a.txt")
        with api.Game(tmp_path / "b.hotwash") as again:
            assert again.story() == game.story()
        assert game.audit()["findings"] == []


def test_a_correction_carries_every_form(every_form):
    line = every_form.line()
    correct(every_form, line, find(line.events, "dice_rolled"), "6", "fixed")
    fixed = every_form.line("fixed")
    assert [roll.faces for roll in rolls(fixed)] == [(6,), *(roll.faces for roll in rolls(line)[1:])]
    assert audit(every_form, fixed)["findings"] == []


def test_luck_and_the_tables_count_each_bare_face_to_its_own_side_and_size(tmp_path):
    line = played("roll blue 1d6+1d8+2 3 7", "roll blue 2d6vs1d8 1 2 8").line()
    counted = {(die["side"], die["sides"]): die["average"] for die in luck([Rolls(line.opening, rolls(line))])["dice"]}
    assert counted == {("blue", 6): 2, ("blue", 8): 7, ("red", 8): 8}
    file_of(path := tmp_path / "g.hotwash", line.events)
    rows = api.sql("select side, sides, avg(face) as average from dice group by 1, 2", path)
    assert {(row["side"], row["sides"]): row["average"] for row in rows} == counted
    assert api.sql("select total, opponent from rolls", path) == [
        {"total": 12, "opponent": None},
        {"total": 0, "opponent": "red"},
    ]


@pytest.mark.parametrize(
    ("words", "arithmetic"),
    [
        ("4d6kl2+1 2 6 1 5", "3 on the dice kept (1 2), +1. Total: 4."),
        ("2d6-1@4+ 4 5", "Each die needs 5 or more (4, -1). Successes: 1."),
        ("2d6+1-1d6 3 4 5", "7 on the dice, +1, less (5 for Red). Total: 3."),
        ("2d6vs1d6+1 2 6 5", "2 6 against 5 for Red, +1. Highest with highest: 6 loses a tie with 6. Pairs won: 0."),
    ],
)
def test_why_gives_the_arithmetic(words, arithmetic):
    events = played(f"roll blue {words}").line().events
    assert dice_arithmetic(why(events, find(events, "dice_rolled"))["roll"]["dice"]) == arithmetic


def test_seeded_mixed_dice_follow_the_stated_recipe():
    line = played("roll blue d6+d8+d20 roll").line()
    n, key = find(line.events, "dice_rolled"), line.events[1].key
    pool = int.from_bytes(shake_256(f"{key}:{n}".encode()).digest(16 + 2 * 3))
    by_hand = (pool % 6 + 1, pool // 6 % 8 + 1, pool // 48 % 20 + 1)
    assert line.events[n - 1].faces == seeded_faces(key, n, line.events[n - 1]) == by_hand


def test_the_audit_finds_nothing_wrong_with_the_engines_own_dice_of_any_form():
    log = played(*(f"roll blue {words.split()[0]} roll" for words, *_ in FORMS))
    assert audit(log, log.line())["findings"] == []


@pytest.mark.parametrize(
    ("dice", "prompt", "each"),
    [
        ("1d6+1d8+1", "Blue rolls: roll 1d6+1d8+1.", [6, 8]),
        ("6d6@4+", "Blue rolls, needing 4 or more: roll 6d6.", None),
        ("4d6kh3", "Blue rolls: roll 4d6, keeping the highest 3.", None),
        ("3d6vs2d6", "Blue rolls: roll 3d6, then 2d6 for Red.", None),
    ],
)
def test_the_status_says_which_dice_to_throw(dice, prompt, each, tmp_path):
    with api.new(tmp_path / "g.hotwash", "freeform") as game:
        status = game.do(f"roll blue {dice}")
    assert (status["prompt"], status["dice"].get("each")) == (prompt, each)


@pytest.mark.parametrize("stored", [False, True])
def test_d66_is_still_one_die_in_a_transcript_of_release_1(stored, tmp_path):
    scenario = json.dumps(loading.built_in("freeform").model_dump(mode="json"))
    (tmp_path / "old.txt").write_text(f"!scenario {scenario if stored else 'freeform'}\n!faces all\nroll blue d66 59")
    api.record(tmp_path / "g.hotwash", tmp_path / "old.txt")
    with api.Game(tmp_path / "g.hotwash") as game:
        assert "Blue rolls: 59 on d66." in " ".join(game.story())
        assert game.audit()["findings"] == []


def test_a_new_game_stores_no_key_that_release_1_would_refuse():
    assert "d66" not in played().line().opening.scenario


def test_a_new_game_from_a_users_file_reads_d66_as_digits():
    text = (Path(loading.__file__).parents[1] / "rulesets/freeform/scenarios/freeform.toml").read_text()
    assert loading.parse_scenario(text, "club.toml").d66 == "digits"
