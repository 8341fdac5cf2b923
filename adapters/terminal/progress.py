"""A long job at a terminal: a bar on standard error, and Ctrl-C as a request to stop."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from hotwash.adapters.terminal.screen import console


@contextmanager
def progress_bar(title: str, hint: str = "") -> Iterator[Callable[[int, int], None] | None]:
    """Yields a callback that takes (done, total), or None if standard error is not a terminal."""
    errors = console(errors=True)
    if not errors.is_terminal:
        yield None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), hint
    with Progress(*columns, console=errors, transient=True, refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def working(words: str) -> AbstractContextManager[object]:
    """A spinner for a job whose length is not known, if standard error is a terminal."""
    errors = console(errors=True)
    return errors.status(words) if errors.is_terminal else nullcontext()


@contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """Yields an event that the first Ctrl-C sets. A second interrupts as usual."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stop
        return

    def interrupted(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    before = signal.signal(signal.SIGINT, interrupted)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)
