"""The game that VASSAL wrote, and its keys."""

import json
from pathlib import Path

from hotwash.adapters import api

RIVER = Path(__file__).with_name("river-crossing")
MODULE = RIVER / "river-crossing.vmod"
NAMES = ("01-blue", "02-red", "03-blue", "04-red")
LOGS = [RIVER / f"{name}.vlog" for name in NAMES]
KEYS = [json.loads((RIVER / f"{name}.key.json").read_text("utf-8")) for name in NAMES]


def imported(*logs, path="game.hotwash", module=MODULE):
    """What the import said, and the game."""
    found = api.import_(logs, path, module=module)
    return found, api.Game(path)


def shown(game):
    return sorted(
        (unit["name"], unit["place_name"], unit["traits"].get("layer", 1), unit["traits"].get("masked", False))
        for unit in game.show()["units"]
    )


def keyed(pieces):
    """A piece with no layer has no level in the key."""
    return sorted((p["name"], p["location"], p["layer_level"] or 1, p["masked"]) for p in pieces)
