"""Sharing generated games out among this machine's cores, or a Dask cluster's workers."""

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
"""As many as Windows can wait for."""

WORTH_SHARING = 2.0
"""The seconds of work that repay starting other processes."""

AHEAD = 16
"""Batches for each worker that may be played beyond one that is late. It bounds the memory."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProcessRunner(Runner):
    """This process and `count - 1` others, which are started only when there is enough to do. Use it in a `with`."""

    def __init__(
        self, count: int | None = None, progress: Callable[[int, int], None] | None = None, stop: Event | None = None
    ) -> None:
        super().__init__(progress, stop)
        if count is not None and not 1 <= count <= MOST_WORKERS:
            raise Refused(f"The number of workers must be from 1 to {MOST_WORKERS}, not {count:,}.")
        self._others = min(count or cores(), MOST_WORKERS) - 1
        self._lends_a_hand = True
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def on_fault(self, error: Exception) -> None:
        debug.trace(error)

    def _batches(self, work: Work[T], runs: range) -> Iterator[tuple[range, T]]:
        due: deque[tuple[range, Future[T]]] = deque()
        packed, first = b"", True
        while (runs or due) and (first or not self.stop.is_set()):
            busy = [future for _, future in due if not future.done()]
            room = bool(runs) and len(due) < AHEAD * (self._others + 1)
            if due and due[0][1].done():
                batch, future = due.popleft()
                yield batch, self._collect(work, batch, future)
                first = False
            elif room and not first and self._wanted(len(busy), len(runs)):
                batch, runs = self._split(runs, 3 * (self._others + 1))
                packed = packed or _pack(work)
                due.append((batch, self._submit(packed, batch)))
            elif room and (first or self._lends_a_hand):
                batch, runs = self._split(runs, 3 * (self._others + 1))
                due.append((batch, Future()))
                due[-1][1].set_result(self._do(work, batch))
            else:
                wait(busy, BATCH_SECONDS, FIRST_COMPLETED)

    def _wanted(self, busy: int, runs: int) -> bool:
        """Whether to hand out a batch. Each worker has one in reserve, until the last few."""
        if not self._executor and self._pace * (self._expected - self._done) < WORTH_SHARING:
            return False
        return busy < self._others * (2 if runs > self._others + 1 else 1)

    def _submit(self, packed: bytes, batch: range) -> Future[Any]:
        try:
            if not self._executor:
                self._executor = ProcessPoolExecutor(self._others, multiprocessing.get_context("spawn"), _settle_in)
            with _interrupts_held():
                return self._executor.submit(_perform, packed, batch)
        except (BrokenExecutor, OSError, NotImplementedError) as error:
            failed: Future[Any] = Future()
            failed.set_exception(BrokenExecutor(error))
            return failed

    def _collect(self, work: Work[T], batch: range, future: Future[T]) -> T:
        try:
            return future.result()
        except BrokenExecutor:
            # A worker was killed, or could not start. The games come out the same here.
            self._others = 0
            return self._do(work, batch)


class _Packer(pickle.Pickler):
    def reducer_override(self, thing: object) -> Any:
        """An opening travels as it is logged, without the distances and sight lines that it has gathered."""
        return (_opening, (thing.model_dump_json(),)) if isinstance(thing, GameStarted) else NotImplemented


def _pack(work: Work[Any]) -> bytes:
    """Sent with every batch, so that a worker which joins late or dies needs no attention."""
    _Packer(packed := io.BytesIO()).dump(work)
    return packed.getvalue()


@lru_cache(maxsize=32)
def _opening(logged: str) -> GameStarted:
    return GameStarted.model_validate_json(logged)


_unpack = lru_cache(maxsize=1)(pickle.loads)


def _perform(packed: bytes, batch: range) -> Any:
    return _unpack(packed)(batch)


def _settle_in() -> None:
    """Ctrl-C is the parent's to deal with, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started here cannot be interrupted before it has settled in. Windows has no such mask."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
