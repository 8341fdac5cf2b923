"""Whatever is in a file, a reader either reads it or refuses it."""

import random
import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest

from hotwash.adapters.vassal.reading.layout import Layout
from hotwash.adapters.vassal.reading.logs import Log, read_log
from hotwash.adapters.vassal.reading.module import Module, read_module
from hotwash.adapters.vassal.reading.setups import read_setups
from hotwash.adapters.vassal.reading.table import Table
from hotwash.domain.errors import Refused
from tests.adapters.vassal import writer as w

FOLDER = Path(__file__).parents[1] / "river-crossing"
AT = (w.MAP, 40, 35)
TRAITS = [
    *(w.label("$Steps$"), w.mask(w.BRAM), w.invisible(w.ALICE), w.restricted("Red", w.BRAM), ("rotate;6;;", "1")),
    *(w.layer(("a.png", "b.svg"), ("", "+ b"), follows="Steps"), w.dynamic("Steps", "2"), w.marker(Side="Red")),
    *(("markmoved;a.png;0;0", "true"), ("emb;;;;;;;0;0;a.png,A", "1"), w.basic("Guards", "a.png", AT)),
]
GAME = w.saved_game(
    [
        w.add(1, *TRAITS),
        w.add(2, *TRAITS),
        w.stack(3, AT, 1),
        w.deck(4, AT, 2),
        w.turn(1),
        "Main MapBoardPicker\tBoard/rev\t0\t0",
    ],
    [
        *(
            w.move(1, AT, 2),
            w.move(3, AT),
            w.change(1, TRAITS, TRAITS),
            w.undo(w.move(1, AT)),
            w.remove(3),
            w.remove(1),
        ),
        *(w.rolled("2d6", "Bram", 1, 2), "SHOW_RESULTS\tBattle\t0", w.said("Bram", "&lt;Hello"), w.turn(2)),
    ],
)
ZONES = (
    w.element("Zone", w.squares(), name="A", path="0,0;90,0;90,90", locationFormat="$name$ $gridLocation$"),
    w.element(
        "Zone",
        w.element("RegionGrid", w.element("Region", name="R", originx=9, originy=99)),
        path="0,90;90,90;0,200",
        locationFormat="$gridLocation$",
    ),
)
STACK = w.element("SetupStack", w.slot(w.prototype("P"), *TRAITS), useGridLocation=True, location="0302", x=1, y=1)
MODULE = w.vmod(
    w.window(w.board(w.element("ZonedGrid", *ZONES, w.hexes(hType="A")), magnification=1), inside=[STACK], edgeWidth=5),
    w.definition("P", w.marker(A="1")),
    w.element(
        "DiceButton", name="2d6", nDice=2, nSides=6, plus=0, reportFormat="** $name$ = $result$ *** <$PlayerName$>"
    ),
    w.element("SpecialDiceButton", w.element("SpecialDie", w.element("SpecialDieFace", value=1)), name="Battle"),
    w.element("TurnTracker", w.element("CounterTurnLevel", w.element("ListTurnLevel", list="a,b"))),
    w.element("PredefinedSetup", name="One", useFile=True, file="one"),
    images={
        "a.png": w.png(),
        "b.svg": '<svg width="9" height="9"><rect id="a" width="5" height="5"/><use href="#a"/></svg>',
    },
    files={"one": GAME},
)
PARTS = [
    "",
    "0",
    "-1",
    "999999999",
    "9" * 5000,
    "1e999",
    "0.001",
    "NaN",
    "null",
    "true",
    "$",
    "$name$",
    "{a}",
    "²",
    "'",
]
PARTS += ["\\", "\t", "\x1b", ";", "/", ",", "|", "stack", "piece", "P", "1", "2", "3", "4"]


def members(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def use_log(log, module):
    assert Log.model_validate_json(log.model_dump_json()) == log
    table, layout = Table(log, module), Layout(module, log.boards) if module else None
    for step in log.steps:
        table.step(step)
    for piece in table.pieces.values() if layout else ():
        layout.locate(piece.window, piece.x, piece.y)


def use_module(data):
    module, pictures = read_module("a.vmod", data)
    assert Module.model_validate_json(module.model_dump_json()) == module
    layout = Layout(module)
    for window in layout.windows:
        layout.cells(window.id)
        layout.grid(window.id)
    for log in (*read_setups(data, module).values(), read_log("a.vlog", GAME.encode())):
        use_log(log, module)
    dict(pictures)


def at_start(*definitions):
    stack = w.element("SetupStack", w.slot(w.prototype("0"), w.basic("A")))
    return w.vmod(w.window(w.board(), inside=[stack]), *definitions)


BAD_MODULES = {
    "VASSAL did not write it": lambda: MODULE[:200],
    "not a module": w.vlog,
    "an extension": lambda: w.zipped({"buildFile": w.element("ModuleExtension")}),
    "unpacks to": lambda: w.zipped({"buildFile": "<a/>", "images/a": "x"}).replace(
        b"\1\0\0\0\x08\0", b"\0\0\0\xf0\x08\0"
    ),
    "packed in a way": lambda: w.zipped({"buildFile": "<a/>"}, ZIP_BZIP2),
    "damaged XML": lambda: w.zipped({"buildFile": "<a>"}),
    "XML entities": lambda: w.zipped({"buildFile": '<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>&d;</a>'}),
    "nests them too deep": lambda: w.vmod("<a>" * 5000 + "</a>" * 5000),
    "'a.png' is too large": lambda: w.vmod(images={"a.png": w.png((16_001, 1))}),
    "'a.svg' is too large": lambda: w.vmod(images={"a.svg": '<svg width="9000" height="9000"/>'}),
    "too many places": lambda: w.vmod(w.window(w.board(w.hexes(dx=0.01, dy=0.01)))),
    "holds itself": lambda: at_start(w.definition("0", w.prototype("1")), w.definition("1", w.prototype("0"))),
    "more than 1,000 traits": lambda: at_start(
        *(w.definition(n, w.marker(a=1), *[w.prototype(n + 1)] * 9) for n in range(30))
    ),
}
BAD_LOGS = {
    "VASSAL did not write it": bytes,
    "no saved game": lambda: MODULE,
    "cut short": lambda: w.obfuscated(GAME)[:-1],
    "nested far deeper": lambda: w.vlog(["a" + "\\" * 5000 + "\x1bb"]),
    "more than 3,000,000 commands": lambda: b"begin_save" + b"\x1b" * 3_000_001,
    "more than 200 players": lambda: w.vlog(players=[(f"id{n}", n, "") for n in range(201)]),
}


@pytest.mark.parametrize("cause", BAD_MODULES)
def test_a_bad_module_is_refused_with_its_cause(cause):
    with pytest.raises(Refused, match=re.escape(cause)):
        use_module(BAD_MODULES[cause]())


@pytest.mark.parametrize("cause", BAD_LOGS)
def test_a_bad_log_is_refused_with_its_name_and_its_cause(cause):
    with pytest.raises(Refused, match=f"'a.vlog'.*{cause}"):
        read_log("a.vlog", BAD_LOGS[cause]())


def with_parts_changed(text, dice, pattern):
    parts = list(re.finditer(pattern, text))
    for part in sorted(dice.sample(parts, dice.randint(1, 4)), key=lambda part: -part.start()):
        text = text[: part.start()] + dice.choice(PARTS) + text[part.end() :]
    return text


def with_bytes_changed(data, dice):
    changed = bytearray(data)
    for _ in range(dice.randint(1, 5)):
        changed[dice.choice((dice.randrange(len(data)), -dice.randint(1, min(len(data), 200))))] = dice.randrange(256)
    return bytes(changed)


def fuzz(seed):
    dice, files = random.Random(seed), members(MODULE)
    module = read_module("a.vmod", MODULE)[0]
    real = members((FOLDER / "02-red.vlog").read_bytes())["savedGame"]
    real = bytes(byte ^ int(real[5:7], 16) for byte in bytes.fromhex(real[7:].decode())).decode()
    for data in (
        with_parts_changed(GAME, dice, r"[\w-]+|\W").encode(),
        with_parts_changed(real, dice, r"[\w-]+").encode(),
        with_bytes_changed(w.zipped({"savedGame": w.obfuscated(GAME)}), dice),
    ):
        with suppress(Refused):
            log = read_log("a.vlog", data)
            use_log(log, dice.choice((module, None)))
    picture = dice.choice(("images/a.png", "images/b.svg"))
    for changed in (
        {
            "buildFile.xml": with_parts_changed(
                files["buildFile.xml"].decode(), dice, r'(?<==")[^"]*|(?<=[;,/])\w+(?=[;,\\])'
            )
        },
        {"images/b.svg": with_parts_changed(files["images/b.svg"].decode(), dice, r'(?<==")[^"]*')},
        {picture: with_bytes_changed(files[picture], dice)},
    ):
        with suppress(Refused):
            use_module(w.zipped(files | changed, ZIP_STORED))
    with suppress(Refused):
        use_module(with_bytes_changed(MODULE, dice))


def test_the_files_that_are_fuzzed_are_sound_to_begin_with():
    use_module(MODULE)
    assert read_log("a.vlog", GAME.encode()).not_understood == {"deck": 1}


@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 100), marks=pytest.mark.slow)])
def test_nothing_but_a_refusal_comes_out_of_a_damaged_file(seeds):
    for seed in seeds:
        fuzz(seed)
