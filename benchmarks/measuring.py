"""Timing two things by turns, so that a busy machine slows both alike."""

import compileall
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Result(NamedTuple):
    work: str
    ours: str
    peer: str
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def row(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        return "| " + " | ".join([*self[:-1], verdict]) + " |"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def by_turns(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each measure over so many rounds, after one round to warm up."""
    taken = [[measure() for measure in measures] for _ in range(rounds + 1)][1:]
    return [median(column) for column in zip(*taken, strict=True)]


@contextmanager
def on_one_core() -> Iterator[None]:
    """Make this process and those that it starts take turns on one core, where the system allows that."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def compile_bytecode() -> None:
    """As pip does when it installs. The peers' libraries are compiled too."""
    for layer in ("domain", "projections", "replays", "adapters"):
        compileall.compile_dir(Path(__file__).parents[1] / layer, quiet=1)


def ms(duration: float) -> str:
    return f"{duration * 1000:,.0f} ms" if duration >= 0.01 else f"{duration * 1000:.2f} ms"


def at_most(work: str, ours: float, peer: float, what: str, limit: float) -> Result:
    return Result(
        work, ms(ours), f"{what}: {ms(peer)}", f"{ours / peer:.2f} x", f"at most {limit} x", ours <= limit * peer
    )
