"""Transcripts, scenarios and exports as people save them."""

import codecs
import json
import random
from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash

TRANSCRIPT = """\
# Partie du club: café
!scenario freeform
move blue-1 c3   # to the woods
roll blue 2d6 4 2

!umpire change red-1 name="L'élite du café" --author Équipe --why it's the 2e régiment
casualty red-2 dead points blue -3
"""

SCENARIO = """\
extends = "freeform"
title = "Défense du café"

[units]
blue-1 = { side = "blue", place = "c3", name = "L'élite du café" }
"""

FORMS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "indented with tabs": lambda text: text.replace("\n", "\n\t").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "non-breaking spaces": lambda text: text.replace("\n", "\xa0\n").replace(" = ", "\xa0=\xa0").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def saved(name, content):
    path = Path("My games") / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


def history(game):
    return hotwash("log", game, "--json").lines()


def recorded(name, content):
    hotwash("record", f"{name}.hotwash", saved(f"{name} été.txt", content))
    return history(f"{name}.hotwash")


def started(name, content):
    hotwash("new", f"{name}.hotwash", "--scenario", saved(f"{name} été.toml", content))
    return history(f"{name}.hotwash")


@every_form
def test_a_transcript_gives_the_same_game_in_any_form(folder, form):
    plain = recorded("plain", TRANSCRIPT.encode())
    assert recorded("other", form(TRANSCRIPT)) == plain
    assert "(Équipe: it's the 2e régiment)" in hotwash("log other.hotwash").out


def test_a_transcripts_words_may_have_any_case_accents_and_spacing(folder):
    typed = TRANSCRIPT.replace("move blue-1 c3", "MOVE\tBlué\N{EN DASH}1\xa0C3").replace(
        "!scenario f", "!Scenario\xa0F"
    )
    assert recorded("other", typed.encode()) == recorded("plain", TRANSCRIPT.encode())


@every_form
def test_a_scenario_gives_the_same_game_in_any_form(folder, form):
    assert started("other", form(SCENARIO)) == started("plain", SCENARIO.encode())
    assert history("other.hotwash")[0]["title"] == "Défense du café"


def test_a_scenarios_keys_and_ids_may_have_any_case_and_accents(folder):
    typed = SCENARIO.replace("title", "Title").replace("[units]", "[UNITS]").replace('"freeform"', '"Freeform"')
    typed = typed.replace('blue-1 = { side = "blue", place = "c3"', 'Blue-1 = { Side = "Blué", place = "C3"')
    assert started("other", typed.replace("extends", "Extends").encode()) == started("plain", SCENARIO.encode())


def test_two_keys_that_differ_only_in_case_are_refused(folder):
    path = saved("twice.toml", (SCENARIO + 'Blue-1 = { side = "red" }\n').encode())
    assert "units: Blue-1 and blue-1 are the same key" in hotwash("new", "g.hotwash", "--scenario", path, code=2).err


@every_form
def test_an_export_gives_the_same_game_in_any_form(folder, form):
    plain = recorded("plain", TRANSCRIPT.encode())
    hotwash("export plain.hotwash -o plain.jsonl")
    hotwash("import", saved("sent été.jsonl", form(Path("plain.jsonl").read_text())), "other.hotwash")
    assert history("other.hotwash") == plain


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'title = "x', "bad.toml is not valid TOML"),
        (b"extends = 'freeform'\n\ntitle = \xe2\x80\x9cx\xe2\x80\x9d", "line 3"),
        (b'extends = "freefrom"', "Did you mean freeform?"),
        (b'extends = "freeform"\nturn = 3', "bad.toml: turn: unknown key"),
        (b'extends = "freeform"\nturns = "3"', "bad.toml: turns: this should be a whole number with no quotes"),
        (b'extends = "freeform"\nunits.x = { side = "green" }', "bad.toml: units.x.side: there is no side green"),
        (b'title = "x"', "bad.toml: ruleset: this key is needed"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_file_the_key_and_the_cause(folder, content, message):
    Path("bad.toml").write_bytes(content)
    assert message in hotwash("check bad.toml", code=1).out
    assert message in hotwash("new g.hotwash --scenario bad.toml", code=2).err
    assert not Path("g.hotwash").exists()


def mangled(chance, text):
    junk = [
        "",
        " ",
        "\n",
        "\0",
        "\x1b[2J",
        '"',
        "'",
        "\\",
        "#",
        "!",
        "=",
        ",",
        "-",
        "{",
        "]",
        "9" * 5000,
        "²",
        "é",
        "٣",
    ]
    pieces = list(text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(pieces))
        pieces[at : at + chance.choice([0, 1, 1, 6])] = chance.choice([*junk, text[chance.randrange(len(text)) :][:9]])
    return "".join(pieces)


def survives(*words):
    """Any exit but a traceback will do, with no terminal control codes in what is printed."""
    ran = hotwash(*words, code=None)
    assert ran.code in (0, 1, 2, 3)
    assert "\x1b" not in ran.out + ran.err
    return ran.code


@pytest.mark.parametrize(
    ("command", "samples"),
    [
        (
            "do",
            ["move blue-1 c3", "roll blue 2d6 4,2", "roll red 3d20 17 1 2", "points blue -3", "place x red armour a1"],
        ),
        ("show --at", ["12", "t1:movement", "end"]),
        ("umpire --why x", ["change blue-1 strength=2 a=b", "marker smoke 3 c3", "casualty red-1 hurt place=a1"]),
        ("verify --receipt", ["13-" + "a" * 20 + "-" + "b" * 20]),
    ],
)
def test_no_mangled_answer_roll_position_or_edit_gives_a_traceback(folder, command, samples):
    hotwash("new g.hotwash --scenario freeform --seed 1")
    chance, (name, *flags) = random.Random(command), command.split()
    codes = set()
    for _ in range(60):
        typed = mangled(chance, chance.choice(samples))
        codes.add(survives(name, "g.hotwash", *flags, *(typed.split(" ") if name in ("do", "umpire") else [typed])))
    assert 2 in codes
    hotwash("verify g.hotwash")


@pytest.mark.parametrize("kind", ["txt", "jsonl", "toml"])
def test_no_mangled_file_gives_a_traceback(folder, kind):
    recorded("plain", TRANSCRIPT.encode())
    hotwash("export plain.hotwash -o plain.jsonl")
    sample = {"txt": TRANSCRIPT, "jsonl": Path("plain.jsonl").read_text(), "toml": hotwash("scenarios freeform").out}
    chance, codes = random.Random(kind), set()
    for k in range(60):
        path, game = saved(f"fuzz.{kind}", mangled(chance, sample[kind]).encode()), f"{k}.hotwash"
        words = {
            "txt": ("record", game, path),
            "jsonl": ("import", path, game),
            "toml": ("new", game, "--scenario", path),
        }
        codes.add(code := survives(*words[kind]))
        assert Path(game).exists() == (code == 0)
    assert 2 in codes


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: lines[:-1], "has {short} of its {whole} records"),
        (lambda lines: [*lines[:5], lines[5][:40], *lines[6:]], "line 6 is not a record"),
        (lambda lines: [line.replace("[4,2]", "[6,6]") for line in lines], "Event 21 of main is the first bad one"),
        (lambda lines: [json.dumps({"format": "hotwash", "version": 3}), *lines[1:]], "Upgrade Hotwash"),
        (lambda lines: [lines[0].replace("1", '"1"'), *lines[1:]], "The first line of g.jsonl has been altered"),
        (lambda lines: [line.replace('"root"', '"Root"') for line in lines], "line 3 is not a record (stream"),
        (lambda lines: [], "not a Hotwash export"),
    ],
)
def test_a_spoiled_export_is_refused_and_makes_no_game(folder, spoil, message):
    hotwash("new g.hotwash --scenario freeform")
    hotwash("do g.hotwash move blue-1 c3 roll blue 2d6 4 2 move red-1 k3 move red-1 k4")
    hotwash("export g.hotwash -o g.jsonl")
    lines = Path("g.jsonl").read_text().splitlines()
    Path("g.jsonl").write_text("\n".join(spoil(lines)))
    expected = message.format(short=len(lines) - 2, whole=len(lines) - 1)
    assert expected in hotwash("import g.jsonl new.hotwash", code=2).err
    assert not Path("new.hotwash").exists()
