"""Background jobs for what-ifs, reviews and hints. The page polls their status."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from secrets import token_hex
from threading import Event, Lock, Semaphore, Thread
from time import monotonic
from typing import Literal, NamedTuple, TypeAlias

from hotwash.adapters.runners.processes import ProcessRunner, cores
from hotwash.adapters.web.replies import JobHandle, JobResult, JobStatus
from hotwash.domain.errors import Refused
from hotwash.replays.log.lines import Line
from hotwash.replays.whatif.alternatives import WhatIf
from hotwash.replays.whatif.runner import Runner

GONE = "That work is no longer here. Run it again."
SLOT_POLL_SECONDS = 0.1

Details: TypeAlias = tuple[Line, WhatIf] | None
"""A what-if's line and full findings, from which one of its games can be saved as a branch."""
Work: TypeAlias = Callable[[Runner], tuple[JobResult, Details]]
"""A job's function. It returns the result for the page, and any details for the server to keep."""


class Subject(NamedTuple):
    """What a job works out, and in whose view."""

    kind: Literal["whatif", "swings", "review", "advice"]
    side: str | None
    seat: str | None = None
    """The seat that asked for it, unless that is the umpire's."""

    def replaces(self, other: "Subject") -> bool:
        """A review takes minutes, so only another review stops it. Nor does one person's job stop another's."""
        return (self.kind == "review", self.seat) == (other.kind == "review", other.seat)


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
        self._status = JobStatus(done=0, total=0, seconds=0, error=None, result=None, running=True)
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
            self._status.update({"done": done, "total": total, "seconds": monotonic() - began})

        try:
            with self._slot(), ProcessRunner(None, progress, self.stop, self._slots is not None) as runner:
                began = monotonic()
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
    """The most recent jobs, by number. Starting one stops those that it replaces, which keep their partial results."""

    KEPT = 8

    def __init__(self) -> None:
        self.slots: Semaphore | None = None
        """On a shared server, a job waits for one of these, and runs in the background so as not to slow play."""
        self._jobs: dict[int, Job] = {}
        self._lock = Lock()

    def start(self, work: Work, subject: Subject) -> int:
        with self._lock:
            for job in self._jobs.values():
                if subject.replaces(job.subject):
                    job.end()
            number = max(self._jobs, default=0) + 1
            self._jobs[number] = Job(work, subject, self.slots)
            for old in [old for old in self._jobs if old <= number - self.KEPT and not self.is_running(old)]:
                del self._jobs[old]
            return number

    @property
    def workers(self) -> int:
        """How many games a job plays at once."""
        return max(cores() - 1, 1) if self.slots else cores()

    def handle(self, number: int) -> JobHandle:
        return {"job": number, "token": self.get(number).token}

    def is_running(self, number: int) -> bool:
        job = self._jobs.get(number)
        return job is not None and job.status()["running"]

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
