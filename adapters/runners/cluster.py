"""A runner that plays generated games on a Dask cluster."""

import re
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from importlib.metadata import version
from threading import Event
from typing import Any

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.domain.errors import Refused, quoted
from hotwash.replays.whatif.runner import T, Work

CONNECT_SECONDS = 10
"""Seconds to wait for the scheduler, and then for its first worker."""


class ClusterRunner(ProcessRunner):
    """Sends every batch to the cluster, whose scheduler replays a lost worker's games. Use it in a `with`."""

    def __init__(
        self, address: str, progress: Callable[[int, int], None] | None = None, stop: Event | None = None
    ) -> None:
        super().__init__(1, progress, stop)
        self._address, self._plays_locally = address, False
        self._client = _connect(address)
        try:
            self._workers = self._check_workers()
        except BaseException:
            self._client.close()
            raise
        self._executor = self._client.get_executor(pure=False)

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def _check_workers(self) -> int:
        """The number of threads that the cluster has, once every worker is seen to have this version of Hotwash."""
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            theirs = set(self._client.run(version, "hotwash").values())
        except TimeoutError:
            raise Refused(f"The scheduler at {self._address} has no workers. Start some with `dask worker`.") from None
        except ImportError:
            theirs = set()
        if theirs != {version("hotwash")}:
            raise Refused(f"Every worker of the cluster needs hotwash {version('hotwash')}. Install it there.")
        return max(1, sum(self._client.nthreads().values()))

    def _collect(self, work: Work[T], batch: range, future: Future[T]) -> T:
        from distributed import KilledWorker

        try:
            return future.result()
        except (CancelledError, KilledWorker, OSError):
            raise Refused(
                f"The cluster at {self._address} was lost. Start it again, or leave out --scheduler."
            ) from None


def _connect(address: str) -> Any:
    if not re.fullmatch(r"((tcp|tls)://)?[^\s/]+:[0-9]{1,5}", address):
        raise Refused(f"{quoted(address)} is not a scheduler's address. Write it as tcp://HOST:PORT.")
    try:
        from distributed import Client
    except ImportError:
        raise Refused('--scheduler needs Dask. Install it with: pip install "dask[distributed]"') from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Refused(f"There is no Dask scheduler at {quoted(address)}: {error}.") from None
