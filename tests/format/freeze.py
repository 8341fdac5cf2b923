"""Keep generated games in today's format, for every later release to open: python -m tests.format.freeze [RULESET...]

Run it once for a new format or a new rule set. It never replaces a game that is already kept.
"""

import hashlib
import json
import lzma
import sys
import tempfile
from pathlib import Path

from hotwash.adapters import api
from hotwash.domain import registry
from hotwash.replays.log.store import FORMAT

RIVER = Path(__file__).parents[1] / "adapters" / "vassal" / "river-crossing"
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
    if scenario == "vassal":
        return imported(path, finished)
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


def main():
    folder = Path(__file__).with_name(f"version-{FORMAT}")
    folder.mkdir(exist_ok=True)
    for ruleset in registry.ruleset_names():
        for name, finished in ((f"{ruleset}-finished", True), (f"{ruleset}-half-played", False)):
            if (folder / f"{name}.json").exists() or (sys.argv[1:] and ruleset not in sys.argv[1:]):
                continue
            with tempfile.TemporaryDirectory() as scratch:
                files = Path(scratch, f"{name}.hotwash"), Path(scratch, f"{name}.jsonl")
                scenarios = registry.ruleset(ruleset).scenarios or [ruleset]
                with play(files[0], ruleset if ruleset in scenarios else max(scenarios), finished) as game:
                    game.export(files[1])
                    (folder / f"{name}.json").write_text(json.dumps(facts(game), indent=1) + "\n", "utf-8")
                for file in files[: 1 if finished else 2]:
                    (folder / f"{file.name}.xz").write_bytes(lzma.compress(file.read_bytes(), preset=9))


if __name__ == "__main__":
    main()
