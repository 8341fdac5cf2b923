"""The base runner, which plays batches of games in one thread. `adapters.runners` has the parallel ones."""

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
    """Runs work in batches, calling `progress(done, total)`. Setting `stop`, from any thread, ends it early."""

    def __init__(self, progress: Callable[[int, int], None] | None = None, stop: Event | None = None) -> None:
        self.stop = stop or Event()
        self._progress = progress
        self._done = self._expected = 0.0
        self._games_per_run = 1.0
        self._seconds_per_game = 0.0
        """The seconds that a game has lately taken."""

    def expect(self, games: float) -> None:
        """Set the progress total for about this many more games, in several pieces of work."""
        self._expected = self._done + games

    def results(self, work: Work[T], runs: int, games_per_run: float) -> Iterator[T]:
        """What each batch of runs 1 to `runs` gave, in order. The first run is played even after a stop."""
        self._games_per_run, self._expected = games_per_run, max(self._expected, self._done + runs * games_per_run)
        for batch, result in self._batches(work, range(1, runs + 1)):
            self._done += len(batch) * games_per_run
            if self._progress:
                self._progress(round(self._done), round(self._expected))
            yield result
            if self.stop.is_set():
                return

    def on_fault(self, error: Exception) -> None:
        """Called, in this process, with the first fault in a rule for each thing tried. A subclass may log it."""

    def _batches(self, work: Work[T], runs: range) -> Iterator[tuple[range, T]]:
        while runs:
            batch, runs = self._split(runs)
            yield batch, self._run_here(work, batch)

    def _split(self, runs: range, shares: int = 1) -> tuple[range, range]:
        """The next batch and the rest. Batches grow from one run, and shrink again so that all finish together."""
        in_time = int(BATCH_SECONDS / (self._seconds_per_game * self._games_per_run)) if self._seconds_per_game else 1
        size = max(1, min(in_time, runs.start, len(runs) // shares))
        return runs[:size], runs[size:]

    def _run_here(self, work: Work[T], batch: range) -> T:
        began = perf_counter()
        result = work(batch)
        self._seconds_per_game = max(perf_counter() - began, 1e-6) / (len(batch) * self._games_per_run)
        return result
