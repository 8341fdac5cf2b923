"""Jumping to any event of a loaded game, beside boardgame.io's rewind."""

import os
import random
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import peers
from benchmarks.long_games import UNITS, long_game
from benchmarks.measuring import Result, ms, seconds
from hotwash.replays.log.gamelog import GameLog, first_rows
from hotwash.replays.log.store import MemoryStore

ORDERS = 2_000


def measure() -> Iterator[Result]:
    line = GameLog(MemoryStore(first_rows(long_game(most_orders=ORDERS)))).line()
    line.state()
    ours = median(seconds(partial(line.state, n)) for n in random.Random(1).sample(range(1, len(line)), 1000))
    work = f"Jump to any event of a loaded game of {ORDERS:,} orders"
    if (modules := peers.boardgame_io()) is None:
        yield Result(work, ms(ours), "boardgame.io needs Node and npm")
        return
    command = ["node", str(Path(__file__).with_name("rewind.cjs")), str(ORDERS), str(len(UNITS))]
    environment = os.environ | {"NODE_PATH": str(modules), "NODE_ENV": "production"}
    peer = float(subprocess.check_output(command, env=environment)) / 1000
    yield Result(
        work, ms(ours), f"boardgame.io: {ms(peer)}", f"{peer / ours:,.0f} x faster", "at least 50 x", peer >= 50 * ours
    )
