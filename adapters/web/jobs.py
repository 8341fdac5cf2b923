"""Background jobs for what-ifs. A game runs one at a time, and the page polls its status."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from secrets import token_hex
from threading import Event, Lock, Semaphore, Thread
from typing import Literal, NamedTuple, TypeAlias

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.viewer.page_types import TurningPoints, WhatIfResult
from hotwash.adapters.web.replies import JobStatus
from hotwash.domain.errors import Refused
from hotwash.replays.log.lines import Line
from hotwash.replays.whatif.alternatives import WhatIf
from hotwash.replays.whatif.runner import Runner

GONE = "That what-if is no longer here. Run it again."
SLOT_POLL_SECONDS = 0.1

Details: TypeAlias = tuple[Line, WhatIf] | None
"""A what-if's line and full findings, from which one of its games can be saved as a branch."""
Work: TypeAlias = Callable[[Runner], tuple[WhatIfResult | TurningPoints, Details]]
"""A job's function. It returns the result for the page, and any details for the server to keep."""


class Subject(NamedTuple):
    """What a job works out, and in whose view."""

    kind: Literal["whatif", "swings"]
    side: str | None


class Job:
    """Work running in a thread, with its progress and result."""

    def __init__(self, work: Work, subject: Subject, slots: Semaphore | None = None) -> None:
        self.subject, self._slots = subject, slots
        self.token = token_hex(8)
        """Numbers begin again when the server does, so this tells a job from an earlier one of its number."""
        self.kept: dict[tuple[int, str], str] = {}
        """The branch that each try's run has been saved as."""
        self.stop = Event()
        self.details: Details = None
        self._status: JobStatus = {"done": 0, "total": 0, "error": None, "result": None, "running": True}
        self._thread = Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def status(self) -> JobStatus:
        running = self._thread.is_alive()
        return self._status | {"running": running}

    def end(self) -> None:
        self.stop.set()
        self._thread.join()

    def _run(self, work: Work) -> None:
        def progress(done: int, total: int) -> None:
            self._status.update({"done": done, "total": total})

        try:
            with self._slot(), ProcessRunner(None, progress, self.stop, self._slots is not None) as runner:
                self._status["result"], self.details = work(runner)
        except Refused as refusal:
            self._status["error"] = str(refusal)
        except Exception:
            self._status["error"] = "Hotwash failed. Its terminal says why."
            raise

    @contextmanager
    def _slot(self) -> Iterator[None]:
        while self._slots and not self._slots.acquire(timeout=SLOT_POLL_SECONDS):
            if self.stop.is_set():
                raise Refused("That was stopped while it waited for other people's what-ifs to end.")
        try:
            yield
        finally:
            if self._slots:
                self._slots.release()


class Jobs:
    """The most recent jobs, by number. Starting one stops the one before, which keeps its partial result."""

    KEPT = 8

    def __init__(self) -> None:
        self.slots: Semaphore | None = None
        """On a shared server, a job waits for one of these, and runs in the background so as not to slow play."""
        self._jobs: dict[int, Job] = {}
        self._lock = Lock()

    def start(self, work: Work, subject: Subject) -> int:
        with self._lock:
            self.end()
            number = max(self._jobs, default=0) + 1
            self._jobs[number] = Job(work, subject, self.slots)
            self._jobs.pop(number - self.KEPT, None)
            return number

    def get(self, number: int, token: str = "") -> Job:
        job = self._jobs.get(number)
        if job is None or token not in ("", job.token):
            raise Refused(GONE)
        return job

    def latest(self, subject: Subject) -> int | None:
        """The number of the newest job of this sort."""
        return max((number for number, job in list(self._jobs.items()) if job.subject == subject), default=None)

    def end(self) -> None:
        for job in list(self._jobs.values()):
            job.end()
