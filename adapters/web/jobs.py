"""Background jobs for what-ifs. The server runs one at a time, and the page polls its status."""

from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import TypeAlias

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.viewer.page_types import TurningPoints, WhatIfResult
from hotwash.adapters.web.replies import JobStatus
from hotwash.domain.errors import Refused
from hotwash.replays.log.lines import Line
from hotwash.replays.whatif.alternatives import WhatIf
from hotwash.replays.whatif.runner import Runner

Details: TypeAlias = tuple[Line, WhatIf] | None
"""A what-if's line and full findings, from which one of its games can be saved as a branch."""
Work: TypeAlias = Callable[[Runner], tuple[WhatIfResult | TurningPoints, Details]]
"""A job's function. It returns the result for the page, and any details for the server to keep."""


class Job:
    """Work running in a thread, with its progress and result."""

    def __init__(self, work: Work) -> None:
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
        try:
            with ProcessRunner(
                None, lambda done, total: self._status.update({"done": done, "total": total}), self.stop
            ) as runner:
                self._status["result"], self.details = work(runner)
        except Refused as refusal:
            self._status["error"] = str(refusal)
        except Exception:
            self._status["error"] = "Hotwash failed. Its terminal says why."
            raise


class Jobs:
    """The most recent jobs, by number. Starting one stops the one before, which keeps its partial result."""

    KEPT = 8

    def __init__(self) -> None:
        self._jobs: dict[int, Job] = {}
        self._lock = Lock()

    def start(self, work: Work) -> int:
        with self._lock:
            self.end()
            number = max(self._jobs, default=0) + 1
            self._jobs[number] = Job(work)
            self._jobs.pop(number - self.KEPT, None)
            return number

    def get(self, number: int) -> Job:
        if number not in self._jobs:
            raise Refused("That what-if is no longer here. Run it again.")
        return self._jobs[number]

    def end(self) -> None:
        for job in list(self._jobs.values()):
            job.end()
