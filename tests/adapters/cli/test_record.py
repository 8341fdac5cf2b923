from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash


def record(text, game="g.hotwash", code=0):
    Path("t.txt").write_text(text, "utf-8")
    return hotwash("record", game, "t.txt", code=code)


def board(game="g.hotwash"):
    return hotwash("show", game, "--json").json() | {"n": None}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("move blue-9 c3", "line 4: 'blue-9' does not answer"),
        ("roll blue 2d6 4 9", "line 4: '4 9' is not a roll of 2d6"),
        ("!umpire remove nobody", "line 4: There is no unit in play called 'nobody'"),
        ("!reading a=b", "line 4: There is no reading 'a'"),
        ("!scenario freeform", "line 4: !scenario belongs at the top"),
        ("!umpyre end-phase", "line 4: There is no ! line 'umpyre'. Did you mean umpire?"),
        ('!umpire change blue-1 name="Open', "line 4: A quotation mark is never closed"),
        ("end-game\n\nmove", "line 6: The game is over"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_written(folder, bad, message):
    text = f"!scenario freeform\n# Turn 1\nmove blue-1 c3\n{bad}\nend-phase\n"
    assert f"t.txt, {message}" in record(text, code=2).err
    assert not Path("g.hotwash").exists()
    hotwash("new g.hotwash --scenario freeform")
    before = Path("g.hotwash").read_bytes()
    assert f"t.txt, {message}" in record(text, code=2).err
    assert Path("g.hotwash").read_bytes() == before


def test_an_error_after_an_engine_roll_is_the_same_whatever_was_rolled(folder):
    text = "front front back back chalk-2-alpha move\nnonsense\n"
    errors = set()
    for seed in range(6):
        hotwash(f"new g.hotwash --scenario gothic-serpent --seed {seed} --force")
        errors.add(record(text, code=2).err)
    (error,) = errors
    assert "line 2: 'nonsense' does not fit" in error


def test_an_edit_may_have_an_apostrophe_and_its_reason_an_equals_sign(folder):
    record("!scenario freeform\n!umpire change blue-1 name=King's --why=It's theirs")
    (edit,) = hotwash("log g.hotwash --type umpire_edited --json").lines()
    assert (edit["words"][-1], edit["reason"]) == ("name=King's", "It's theirs")


def test_a_transcript_for_another_scenario_or_for_none_is_refused(folder):
    assert "There is no game g.hotwash" in record("end-phase", code=2).err
    hotwash("new g.hotwash --scenario freeform")
    assert "is for gothic-serpent, and this game is freeform" in record("!scenario gothic-serpent", code=2).err


def test_an_exported_transcript_reproduces_edits_readings_and_a_changed_scenario(folder):
    Path("mine.toml").write_text('extends = "gothic-serpent"\nturns = 3\ntitle = "Short # raid"')
    hotwash("new g.hotwash --scenario mine.toml --seed 4 --reading running=exposes")
    hotwash("auto g.hotwash --turns 1")
    hotwash(
        "umpire",
        "g.hotwash",
        "change",
        "delta-1",
        'name=It\'s "#" \\ one',
        "--why",
        'Said "so"\ntwice',
        "--author",
        "A B",
    )
    hotwash("branch g.hotwash other --at end --reading clump-target=or-less")
    hotwash("promote g.hotwash other")
    hotwash("auto g.hotwash")
    hotwash("export g.hotwash -o g.txt")
    Path("mine.toml").unlink()
    hotwash("record again.hotwash g.txt")
    assert board("again.hotwash") == board()
    (edit,) = hotwash("log again.hotwash --type umpire_edited --json").lines()
    assert (edit["author"], edit["reason"]) == ("A B", 'Said "so" twice')


def test_an_exported_transcript_fills_a_new_game_even_if_the_engine_has_rolled_its_set_up(folder):
    hotwash("new g.hotwash --scenario st-nazaire-bombing --seed 1")
    hotwash("auto g.hotwash --turns 2")
    hotwash("export g.hotwash -o g.txt")
    hotwash("new again.hotwash --scenario st-nazaire-bombing --seed 2")
    hotwash("record again.hotwash g.txt")
    assert board("again.hotwash") == board()
    assert "under way" in hotwash("record g.hotwash g.txt", code=2).err


def test_with_typed_dice_and_no_seed_the_engines_tie_breaks_do_not_blunt_the_message(folder):
    text = "!scenario gothic-serpent\nfront front back back 1 4\nchalk-2-alpha move 4 7\n"
    assert "line 3: '4 7' is not a roll of 2d6. (Rule: move.)" in record(text, code=2).err


@pytest.mark.parametrize("flags", ["--branch other", "--as green"])
def test_a_flag_that_the_new_game_cannot_meet_starts_none(folder, flags):
    Path("t.txt").write_text("!scenario freeform")
    hotwash(f"record g.hotwash t.txt {flags}", code=2)
    assert not Path("g.hotwash").exists()
