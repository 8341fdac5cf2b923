"""What-ifs take a while, so the server runs one at a time beside its other work, and the page asks after it."""

from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import Any, TypeAlias

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.domain.errors import Refused
from hotwash.replays.whatif.runner import Runner

Work: TypeAlias = Callable[[Runner], tuple[Any, Any]]
"""It gives what the page is to be told, and any workings that the server should keep."""


class Job:
    def __init__(self, work: Work) -> None:
        self.stop = Event()
        self.workings: Any = None
        self._told: dict[str, Any] = {"done": 0, "total": 0, "error": None, "result": None}
        self._thread = Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def news(self) -> dict[str, Any]:
        running = self._thread.is_alive()
        return self._told | {"running": running}

    def end(self) -> None:
        self.stop.set()
        self._thread.join()

    def _run(self, work: Work) -> None:
        try:
            with ProcessRunner(
                None, lambda done, total: self._told.update(done=done, total=total), self.stop
            ) as runner:
                self._told["result"], self.workings = work(runner)
        except Refused as refusal:
            self._told["error"] = str(refusal)
        except Exception:
            self._told["error"] = "Hotwash failed. Its terminal says why."
            raise


class Jobs:
    """A new job ends the one before, whose page then shows what it had found so far."""

    KEPT = 8

    def __init__(self) -> None:
        self._jobs: dict[int, Job] = {}
        self._turns = Lock()

    def start(self, work: Work) -> int:
        with self._turns:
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
