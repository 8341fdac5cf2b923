"""Keep generated games in today's format, for every later release to open: python -m tests.format.freeze [NAME...]

Run it once for a new format or a new rule set. It never replaces a game that is already kept.
"""

import hashlib
import json
import lzma
import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.domain import registry
from hotwash.replays.log.store import FORMAT
from hotwash.replays.play import answering
from hotwash.replays.play.players import Player

RIVER = Path(__file__).parents[1] / "adapters" / "vassal" / "river-crossing"
ROLLS = (
    "1d6+1d8 2 8",
    "4d6kh3 1 2 3 4",
    "3d6@4+ 3 4 5",
    "2d6-1d6 1 2 3",
    "3d6vs2d6 6 5 1 5 5",
    "d66 2 6",
    "2d6>=7 3 4",
)
FORD = """
ruleset = "freeform"
name = "ford"
title = "The ford"
turns = 4
sides = { blue = { name = "Blue", colour = "#2f6db5" }, red = { name = "Red", colour = "#b5382f" } }
phases = { movement = "Movement", combat = "Combat" }
kinds = { line = { name = "Line", picture = "line.png" } }
units.blue-1 = { side = "blue", kind = "line", place = "0101" }
units.red-1 = { side = "red", kind = "line", place = "0303", picture = "line.png" }

[map]
picture = { file = "scan.png", offset = [30, 30], cell = 50, painted = true }
terrains.open = { name = "Open", colour = "#e6e2c3" }
terrains.water = { name = "Water", colour = "#4f8fc0" }
roads = [{ terrain = "open", through = ["0101", "0102"], width = 0.1 }]
hexsides = [{ terrain = "water", between = [["0201", "0202"]], width = 0.1 }]

[map.grid]
layout = "hex"
top = "flat"
shifted = "odd"
size = [4, 3]
numbering = {}
terrain = "open"
exceptions.water = ["0401"]
omit = ["0403"]
"""
SHOWN = {"units": ("id", "side", "kind", "place", "strength"), "casualties": ("id", "unit", "side", "status")}


def facts(game):
    """What a kept game must always show. A later release may add keys, so only the promised ones are taken."""
    lines = {}
    for branch in game.branches():
        line, boards = game.on(branch["name"]), []
        for n in [*range(1, branch["n"], 97), branch["n"]]:
            board = line.show(n)
            boards.append([board[key] for key in ("turn", "phase", "over", "vp")])
            boards += [sorted(str([item[key] for key in keys]) for item in board[part]) for part, keys in SHOWN.items()]
        lines[branch["name"]] = {
            "receipt": line.status()["receipt"],
            "vp": branch["vp"],
            "boards": hashlib.sha256(json.dumps(boards, sort_keys=True).encode()).hexdigest(),
        }
    return {"lines": lines, "notes": [[note["kind"], note["n"], note["text"]] for note in game.notes()]}


def play(path, scenario, finished):
    """A game with an edit, an undo, a branch, carried dice, a reading changed, and every kind of remark."""
    game = api.new(path, scenario, seed=1 if finished else None, options=["all"])
    game.auto(turns=1)
    side = next(iter(game.status()["vp"]))
    game.umpire(f"points {side} 9", why="A slip of the pen")
    game.undo()
    game.umpire("marker smoke 2", why="Placed at the table")
    game.auto(turns=1)
    readings = {name: list(reading["values"])[-1] for name, reading in api.rules(scenario)["readings"].items()}
    game.branch("second-try", at="t2", readings=readings, why="What if").auto(turns=1)
    game.branch("same-dice", at="t2", same_dice=True)
    game.note("t1", "Généré: <b>plain text</b>", audience=[side])
    game.bookmark("t2", "second-turn")
    game.dispute("t2", "Was that legal?")
    game.ruling(1, "It was.", remedy="stand")
    if finished:
        game.auto()
    else:
        game.do(game.status()["options"][0])
    return game


def imported(path, finished):
    """VASSAL's logs, one of them late, with a note that moved, a piece given away, and a branch."""
    api.import_([RIVER / "01-blue.vlog", RIVER / "03-blue.vlog"], path, module=RIVER / "river-crossing.vmod")
    game = api.Game(path)
    game.dispute("t2", "Was that legal?")
    api.import_([RIVER / "02-red.vlog"], path)
    game.umpire("give pontoon-bridge red", why="It was captured")
    game.branch("second-try", at="t2").do("roll blue 2d6")
    if finished:
        api.import_([RIVER / "04-red.vlog"], path)
        game.do("end-game")
    return game


def at_a_table(path, finished):
    """A club's own game on a scanned map: every form of dice, a seat's orders, settings and an adopted change."""
    for name, size in (("scan.png", (240, 200)), ("line.png", (32, 32))):
        Image.linear_gradient("L").resize(size).save(path.with_name(name))
    path.with_name("ford.toml").write_text(FORD, "utf-8")
    game = api.new(path, path.with_name("ford.toml"), seed=1, dice={"blue": "typed"}, bots={"red": "sensible"})
    with open_log(path) as log:
        words = "move blue-1 b2 " + " ".join(f"roll blue {roll}" for roll in ROLLS)
        answering.do(log, log.line(), words, side="blue", player=Player("blue", "blue"))
    game.umpire("conceal red-1", why="In the reeds")
    game.do("end-phase end-phase")
    game.dispute("t2", "Is it not six turns?")
    game.ruling(1, "It is.", values={"turns": 6})
    game.branch("second-try", at="t2")
    game.ruling(1, "Play it again too.", remedy="branch", refers_to="second-try")
    game.umpire("change blue-1 name=Guards", why="Renamed")
    if finished:
        game.do("end-game")
    return game


def with_settings(path, finished):
    """Gothic Serpent with a standing answer, an allowance, and play carried into a branch under other rules."""
    game = api.new(path, "gothic-serpent", seed=2, answers=["us medic roll"])
    game.auto(turns=2)
    clump = next(unit["id"] for unit in game.show()["units"] if unit["side"] != "us" and unit["place"])
    game.umpire(f"allow chalk-3-alpha {clump}", why="It can see through the gate")
    game.branch("second-try", at="t2", values={"score.dead": -5}, same_dice=True)
    if finished:
        game.auto()
    return game


def with_a_what_if(path, finished):
    """Angola with a side's what-if saved as a branch, and an order that the umpire cuts short."""
    game = api.new(path, "angola", seed=3)
    game.auto(turns=1)
    game.branch("second-try", at="t2")
    hotwash("whatif", path, "--as", "communist", "-n", 1, "--workers", 1, "--save", 1)
    while (question := game.status())["topic"] != "mover":
        game.do(question["options"][-1])
    game.do(unit := question["options"][0])
    game.umpire(f"remove {unit}", why="It was never on the table")
    if finished:
        game.auto()
    return game


def games():
    """What plays each kept game, by its name."""
    found = {"table": at_a_table, "settings": with_settings, "what-if": with_a_what_if, "vassal": imported}
    for ruleset in registry.ruleset_names():
        scenarios = registry.ruleset(ruleset).scenarios
        if scenarios:
            found[ruleset] = partial(play, scenario=ruleset if ruleset in scenarios else max(scenarios))
    return found


def keep_transcript(game, name):
    """With the board that it must always give."""
    folder = Path(__file__).with_name(f"version-{FORMAT}-transcripts")
    folder.mkdir(exist_ok=True)
    game.export(folder / f"{name}.txt")
    (folder / f"{name}.json").write_text(json.dumps(game.show()) + "\n", "utf-8")


def main():
    folder = Path(__file__).with_name(f"version-{FORMAT}")
    folder.mkdir(exist_ok=True)
    for kind, played in games().items():
        for name, finished in ((f"{kind}-finished", True), (f"{kind}-half-played", False)):
            if (folder / f"{name}.json").exists() or (sys.argv[1:] and kind not in sys.argv[1:]):
                continue
            with tempfile.TemporaryDirectory() as scratch:
                files = Path(scratch, f"{name}.hotwash"), Path(scratch, f"{name}.jsonl")
                with played(files[0], finished=finished) as game:
                    game.export(files[1])
                    if not finished and kind != "vassal":
                        keep_transcript(game, kind)
                    (folder / f"{name}.json").write_text(json.dumps(facts(game), indent=1) + "\n", "utf-8")
                for file in files[: 1 if finished else 2]:
                    (folder / f"{file.name}.xz").write_bytes(lzma.compress(file.read_bytes(), preset=9))


if __name__ == "__main__":
    main()
