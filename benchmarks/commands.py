"""Whole processes: how soon `status` answers, and what a second worker adds to a what-if."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Result, at_most, by_turns, compile_bytecode, seconds

BARE = "import pydantic, eventsourcing.sqlite, typer, rich\nclass One(pydantic.BaseModel):\n    x: int"
GAMES = 1_000


def hotwash(*words: object) -> bytes:
    return subprocess.check_output([sys.executable, "-m", "hotwash.adapters.cli", *map(str, words)])


def measure() -> Iterator[Result]:
    compile_bytecode()
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game.hotwash")
        hotwash("new", game, "--scenario", "gothic-serpent", "--seed", 1)
        hotwash("auto", game)
        ours, peer = by_turns(
            21,
            lambda: seconds(lambda: hotwash("status", game)),
            lambda: seconds(lambda: subprocess.check_output([sys.executable, "-c", BARE])),
        )
        yield at_most("`hotwash status` on a finished game", ours, peer, "importing its libraries", 2)
        one, two = (
            json.loads(hotwash("whatif", game, "--at", "t1", "-n", GAMES, "--seed", 1, "--workers", workers, "--json"))
            for workers in (1, 2)
        )
    ratio = one["seconds"] / two["seconds"]
    yield Result(
        f"A what-if of {GAMES:,} games on two workers",
        f"{two['seconds']:.1f} s",
        f"one worker: {one['seconds']:.1f} s",
        f"{ratio:.2f} x",
        "at least 1.7 x",
        ratio >= 1.7 and one["results"] == two["results"],
    )
