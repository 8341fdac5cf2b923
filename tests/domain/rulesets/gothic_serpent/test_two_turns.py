"""The example transcript. Its comments hold the working for every figure here."""

from pathlib import Path

from hotwash.adapters.testing.commands import hotwash

EXAMPLE = Path(__file__).parents[4] / "docs" / "examples" / "two-turns.txt"


def test_recording_the_example_gives_the_outcome_worked_out_from_the_tables(tmp_path):
    game = tmp_path / "raid.hotwash"
    hotwash("record", game, EXAMPLE)
    shown = hotwash("show", game, "--json").json()
    units = {unit["id"]: (unit["place"], unit["strength"]) for unit in shown["units"]}

    assert (shown["turn"], shown["phase"], shown["vp"]["us"]) == (3, "us", -5)
    assert {unit["id"]: units[unit["id"]] for unit in shown["units"] if unit["side"] == "militia"} == {
        "clump-2": ("national-d", 4),
        "clump-4": ("freedom-e", 4),
        "clump-6": ("bakara-b", 4),
        "clump-7": ("wells-e", 4),
        "clump-8": ("marehan-4", 4),
        "clump-9": ("bakara-g", 4),
        "clump-10": ("tanzania-7", 4),
        "clump-11": ("bakara-a", 4),
        "occupants-office": ("office", 4),
    }
    assert (
        units.items()
        >= {
            "chalk-1-alpha": ("hawlwadig-3", 4),
            "chalk-3-heavy": ("olympic-d", 1),
            "chalk-4-alpha": ("c4d", 4),
            "delta-1": ("office", 2),
            "delta-2": ("office", 2),
            "delta-3": ("salon", 2),
            "delta-4": ("salon", 2),
            "humvee-3": ("hawlwadig-4", 4),
            "super-61": ("d5c", 1),
        }.items()
    )
    assert {man["unit"]: man["status"] for man in shown["casualties"] if man["status"] != "fallen"} == {
        "chalk-1-alpha": "stable",
        "chalk-4-alpha": "dead",
        "delta-1": "patched-up",
        "chalk-3-heavy": "stable",
        "occupants-hall": "prisoner",
        "occupants-salon": "prisoner",
    }
    log = hotwash("log", game, "--json").lines()
    assert {event["source"] for event in log if event["type"] == "dice_rolled"} == {"typed"}


def test_a_bad_line_in_it_is_named_and_nothing_is_written(tmp_path):
    lines = EXAMPLE.read_text("utf-8").splitlines()
    number = next(n for n, line in enumerate(lines, 1) if line.startswith("chalk-4-heavy fire clump-1"))
    lines[number - 1] = "chalk-4-heavy fire clump-7 2 3"
    (tmp_path / "bad.txt").write_text("\n".join(lines), "utf-8")
    refusal = hotwash("record", tmp_path / "raid.hotwash", tmp_path / "bad.txt", code=2).err
    assert f"line {number}: Chalk 4 Heavy cannot see Clump 7" in refusal
    assert not (tmp_path / "raid.hotwash").exists()
