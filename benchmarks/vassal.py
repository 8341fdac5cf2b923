"""How the import of a long game from VASSAL grows with its length, and how quickly the page redraws it."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Result, at_most
from benchmarks.redraw import redraws
from hotwash.adapters.testing.commands import PROGRAM
from tests.adapters.vassal.writer import generated_game

STEPS, PIECES, MAP = 50_000, 1_000, (6_000, 4_000)
MOST_GROWTH = 12


def measure(steps: int = STEPS) -> Iterator[Result]:
    described = f"a generated game of {steps:,} steps and {PIECES:,} pieces on a {MAP[0]:,} by {MAP[1]:,} map"
    with TemporaryDirectory() as folder:
        _, short_time, short_memory = _imported(Path(folder, "short"), steps // 10)
        game, time, memory = _imported(Path(folder, "long"), steps)
        yield at_most(f"Import {described}: processor time", time, short_time, "a tenth as long", MOST_GROWTH)
        yield Result(
            "The same: peak memory",
            f"{memory:,.0f} MB",
            f"a tenth as long: {short_memory:,.0f} MB",
            f"{memory / short_memory:.2f} x",
            f"at most {MOST_GROWTH} x",
            memory <= MOST_GROWTH * short_memory,
        )
        yield from redraws(game, described)


def _imported(folder: Path, steps: int) -> tuple[Path, float, float]:
    """A game, and the processor's seconds and the peak megabytes of the whole command that imported it."""
    folder.mkdir()
    module, logs = generated_game(steps, PIECES, MAP)
    names = [f"{number}.vlog" for number in range(len(logs))]
    for name, data in zip([*names, "game.vmod"], [*logs, module], strict=True):
        (folder / name).write_bytes(data)
    command = [*PROGRAM, "import", *names, "game.hotwash", "--module", "game.vmod"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0, "the import failed"
    return folder / "game.hotwash", used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
