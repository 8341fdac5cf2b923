"""A runner that shares generated games among this machine's cores."""

import io
import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache
from threading import Event, Thread
from typing import Any, Self

from hotwash.adapters import debug
from hotwash.domain.errors import Refused
from hotwash.domain.events import GameStarted
from hotwash.replays.whatif.runner import BATCH_SECONDS, Runner, T, Work

MOST_WORKERS = 61
"""The most processes that Windows can wait for."""

PARALLEL_SECONDS = 2.0
"""Other processes are started only when this many seconds of work are left."""

MOST_PENDING = 16
"""Batches for each worker that may be played beyond one that is late. It bounds the memory."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProcessRunner(Runner):
    """This process and `count - 1` others, which are started only when there is enough to do. Use it in a `with`.

    In the `background`, it leaves all but the first batch to the others, and they give way to any other program.
    """

    def __init__(
        self,
        count: int | None = None,
        progress: Callable[[int, int], None] | None = None,
        stop: Event | None = None,
        background: bool = False,
    ) -> None:
        super().__init__(progress, stop)
        if count is not None and not 1 <= count <= MOST_WORKERS:
            raise Refused(f"The number of workers must be from 1 to {MOST_WORKERS}, not {count:,}.")
        self._workers = min(count or cores(), MOST_WORKERS) - 1
        self._plays_locally = True
        self._executor: Executor | None = None
        if background:
            self._workers, self._plays_locally = max(self._workers, 1), False
            self._executor = ProcessPoolExecutor(self._workers, multiprocessing.get_context("spawn"), _init_background)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def on_fault(self, error: Exception) -> None:
        debug.trace(error)

    def _batches(self, work: Work[T], runs: range) -> Iterator[tuple[range, T]]:
        pending: deque[tuple[range, Future[T]]] = deque()
        pickled, first = b"", True
        while (runs or pending) and (first or not self.stop.is_set()):
            busy = [future for _, future in pending if not future.done()]
            room = bool(runs) and len(pending) < MOST_PENDING * (self._workers + 1)
            if pending and pending[0][1].done():
                batch, future = pending.popleft()
                yield batch, self._collect(work, batch, future)
                first = False
            elif room and not first and self._should_submit(len(busy), len(runs)):
                batch, runs = self._split(runs, 3 * (self._workers + 1))
                pickled = pickled or _pickle(work)
                pending.append((batch, self._submit(pickled, batch)))
            elif room and (first or self._plays_locally):
                batch, runs = self._split(runs, 3 * (self._workers + 1))
                pending.append((batch, Future()))
                pending[-1][1].set_result(self._run_here(work, batch))
            else:
                wait(busy, BATCH_SECONDS, FIRST_COMPLETED)

    def _should_submit(self, busy: int, runs: int) -> bool:
        """Whether to hand out a batch. Each worker has one in reserve, until the last few."""
        if not self._executor and self._seconds_per_game * (self._expected - self._done) < PARALLEL_SECONDS:
            return False
        return busy < self._workers * (2 if runs > self._workers + 1 else 1)

    def _submit(self, pickled: bytes, batch: range) -> Future[Any]:
        try:
            if not self._executor:
                self._executor = ProcessPoolExecutor(self._workers, multiprocessing.get_context("spawn"), _init_worker)
            with _sigint_blocked():
                return self._executor.submit(_run_batch, pickled, batch)
        except (BrokenExecutor, OSError, NotImplementedError) as error:
            failed: Future[Any] = Future()
            failed.set_exception(BrokenExecutor(error))
            return failed

    def _collect(self, work: Work[T], batch: range, future: Future[T]) -> T:
        try:
            return future.result()
        except BrokenExecutor:
            # A worker was killed, or could not start. The games come out the same here.
            self._workers, self._plays_locally = 0, True
            return self._run_here(work, batch)


class _WorkPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Pickle an opening as its JSON, without its cached distances and sight lines."""
        return (_opening, (value.model_dump_json(),)) if isinstance(value, GameStarted) else NotImplemented


def _pickle(work: Work[Any]) -> bytes:
    """The work as bytes. It is sent with every batch, so that workers can join late or die."""
    _WorkPickler(pickled := io.BytesIO()).dump(work)
    return pickled.getvalue()


@lru_cache(maxsize=32)
def _opening(logged: str) -> GameStarted:
    return GameStarted.model_validate_json(logged)


_unpickle = lru_cache(maxsize=1)(pickle.loads)


def _run_batch(pickled: bytes, batch: range) -> Any:
    return _unpickle(pickled)(batch)


def _init_worker() -> None:
    """Make a worker ignore Ctrl-C, which the parent handles, and exit when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=exit_with_parent, daemon=True).start()


def _init_background() -> None:
    _init_worker()
    if hasattr(os, "nice"):
        os.nice(19)


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Block Ctrl-C, so that a worker started here cannot get it before `_init_worker`. Windows has no such mask."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
