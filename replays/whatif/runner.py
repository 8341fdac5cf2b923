"""Who plays the games. This crew is one thread; adapters bring others that share the work out."""

from collections.abc import Callable, Iterator
from threading import Event
from time import perf_counter
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Work: TypeAlias = Callable[[range], T]
"""Plays the runs with these numbers. It can be pickled, and gives the same wherever it is run."""

BATCH_SECONDS = 0.25
"""How often progress is reported and a stop is noticed."""


class Runner:
    """`progress` hears how many games are done, of how many. Setting `stop`, from any thread, ends the work early."""

    def __init__(self, progress: Callable[[int, int], None] | None = None, stop: Event | None = None) -> None:
        self.stop = stop or Event()
        self._progress = progress
        self._done = self._expected = 0
        self._games_a_run = 1
        self._pace = 0.0
        """The seconds that a game has lately taken."""

    def expect(self, games: int) -> None:
        """About this many games are to come, in several pieces of work."""
        self._expected = self._done + games

    def results(self, work: Work[T], runs: int, games_a_run: int) -> Iterator[T]:
        """What each batch of runs 1 to `runs` gave, in order. The first run is played even after a stop."""
        self._games_a_run, self._expected = games_a_run, max(self._expected, self._done + runs * games_a_run)
        for batch, result in self._batches(work, range(1, runs + 1)):
            self._done += len(batch) * games_a_run
            if self._progress:
                self._progress(self._done, self._expected)
            yield result
            if self.stop.is_set():
                return

    def on_fault(self, error: Exception) -> None:
        """Called, in this process, with the first fault in a rule for each thing tried. A subclass may log it."""

    def _batches(self, work: Work[T], runs: range) -> Iterator[tuple[range, T]]:
        while runs:
            batch, runs = self._split(runs)
            yield batch, self._do(work, batch)

    def _split(self, runs: range, shares: int = 1) -> tuple[range, range]:
        """The next batch and the rest. Batches grow from one run, and shrink again so that all finish together."""
        timely = int(BATCH_SECONDS / (self._pace * self._games_a_run)) if self._pace else 1
        size = max(1, min(timely, runs.start, len(runs) // shares))
        return runs[:size], runs[size:]

    def _do(self, work: Work[T], batch: range) -> T:
        began = perf_counter()
        result = work(batch)
        self._pace = max(perf_counter() - began, 1e-6) / (len(batch) * self._games_a_run)
        return result
