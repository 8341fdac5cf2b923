"""Opening, appending and growing, beside bare SQLite."""

import json
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.long_games import long_game
from benchmarks.measuring import Result, at_most, by_turns, ms, seconds
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.storage.sqlite_table import HASH_LENGTH
from hotwash.domain.events import Event
from hotwash.replays.log.gamelog import first_rows

# A process's peak memory is inherited by its children, so the loader reads its own from the kernel where it can.
LOADER = """
import pathlib, re, sys, time
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.replays.log.chain import ZERO, read_events
read_events([], 0, ZERO)
start = time.perf_counter()
with open_log(pathlib.Path(sys.argv[1])) as log:
    log.line().state()
    spent = time.perf_counter() - start
status = pathlib.Path("/proc/self/status")
print(spent, int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) / 1024 if status.exists() else "nan")
"""


def open_and_fold(path: Path) -> float:
    kept = []

    def work() -> None:
        with open_log(path) as log:
            kept.append((log, log.line().state()))

    return seconds(work)


def select_and_parse(path: Path) -> float:
    kept = []

    def work() -> None:
        with closing(sqlite3.connect(path)) as db:
            kept.append([json.loads(state[HASH_LENGTH:]) for (state,) in db.execute("SELECT state FROM stored_events")])

    return seconds(work)


def appends(folder: Path, events: list[Event]) -> Iterator[Result]:
    """Each order goes to both files by turns, in WAL mode with a full sync."""
    ends = [n for n, event in enumerate(events, 1) if event.type == "step_ended"][:600]
    rows = first_rows(events[: ends[-1]])[1:]
    create_file(folder / "append.hotwash", first_rows(events[: ends[0]]))
    ours, raw, checkpoints = [], [], []
    with open_log(folder / "append.hotwash") as log, closing(sqlite3.connect(folder / "raw.db")) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(
            "CREATE TABLE e (stream TEXT, version INTEGER, type TEXT, state BLOB, PRIMARY KEY (stream, version))"
        )

        def insert(values: list[tuple[str, int, str, bytes]]) -> None:
            with db:
                db.executemany("INSERT INTO e VALUES (?, ?, ?, ?)", values)

        line = log.line()
        for k, (start, end) in enumerate(pairwise(ends)):
            ours.append(seconds(partial(log.extend, line, events[start:end])))
            raw.append(seconds(partial(insert, [(*row[:3], row.hash.encode() + row.body) for row in rows[start:end]])))
            if k % 20 == 0:
                checkpoints.append(seconds(log.store.checkpoint))
                db.execute("PRAGMA wal_checkpoint(FULL)")
    yield at_most("Durable append of one order", median(ours), median(raw), "sqlite3", 2)
    yield Result("The idle checkpoint", ms(median(checkpoints)), "")


def in_fresh_processes(*paths: Path) -> list[float]:
    """The time and the memory for each file: the medians of five rounds, by turns."""
    loads = [[subprocess.check_output([sys.executable, "-c", LOADER, path]) for path in paths] for _ in range(5)]
    return [median(map(float, column)) for column in zip(*(b" ".join(row).split() for row in loads), strict=True)]


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as name:
        small, large = Path(name, "small.hotwash"), Path(name, "large.hotwash")
        create_file(small, first_rows(long_game(events=50_000)))
        ours, peer = by_turns(7, partial(open_and_fold, small), partial(select_and_parse, small))
        yield at_most("Open, check the chain and fold 50,000 events", ours, peer, "SELECT and json.loads", 3)
        yield from appends(Path(name), long_game(most_orders=600))
        create_file(large, first_rows(long_game(events=500_000)))
        time_small, memory_small, time_large, memory_large = in_fresh_processes(small, large)
    yield at_most("Open 500,000 events", time_large, time_small, "50,000 events", 12)
    yield Result(
        "Peak memory at 500,000 events",
        f"{memory_large:,.0f} MB",
        f"50,000 events: {memory_small:,.0f} MB",
        f"{memory_large / memory_small:.1f} x",
        "at most 12 x; under 150 MB at 50,000",
        memory_large <= 12 * memory_small and memory_small < 150,
    )
