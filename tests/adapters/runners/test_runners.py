"""Sharing the games out changes none of the numbers, whatever happens to the workers."""

import contextlib
import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from hotwash.adapters.runners import cluster, processes
from hotwash.adapters.testing.commands import PROGRAM, hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.domain.scenarios import loading
from hotwash.replays.review.swings import swings
from hotwash.replays.whatif.balance import balance

pytestmark = pytest.mark.usefixtures("folder")


def numbers(found):
    return found | {"seconds": None}


def played(games, runner=None):
    return numbers(balance(loading.built_in("freeform"), games, ["turns=1,2"], runner=runner))


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(processes, "PARALLEL_SECONDS", 0)


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_numbers(eager):
    line = log_of(generated("freeform")[:40]).line()
    with processes.ProcessRunner(3) as runner:
        assert played(60, runner) == played(60)
        assert len(multiprocessing.active_children()) == 2
        assert numbers(swings(line, 4, runner=runner)) == numbers(swings(line, 4))
    assert multiprocessing.active_children() == []


def test_a_small_run_starts_no_process(monkeypatch):
    monkeypatch.setattr("hotwash.replays.whatif.runner.perf_counter", time.process_time)
    with processes.ProcessRunner(4) as runner:
        played(10, runner)
        assert multiprocessing.active_children() == []


def test_a_killed_workers_games_are_played_here(eager):
    def kill(done, total):
        for child in multiprocessing.active_children():
            child.kill()

    with processes.ProcessRunner(2, kill) as runner:
        assert played(40, runner) == played(40)


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group, as a terminal does")
def test_ctrl_c_stops_cleanly_with_the_results_so_far():
    import psutil

    command = [*PROGRAM, "balance", "freeform", "--vary", "turns=1,2", "-n", "1000000", "--workers", "2", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as run:
        try:
            wait_for(lambda: any("spawn_main" in str(c.cmdline()) for c in psutil.Process(run.pid).children()))
            os.killpg(run.pid, signal.SIGINT)
            out, err = run.communicate(timeout=60)
        finally:
            run.kill()
    found = json.loads(out)
    assert (run.returncode, err, found["stopped"]) == (130, b"", True)
    assert found["results"] == played(found["games"])["results"]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextlib.contextmanager
def dask(*words):
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen([sys.executable, "-m", "dask", *words, *loopback], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def address_in(path):
    with contextlib.suppress(OSError, ValueError):
        return json.loads(path.read_text())["address"]


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_in_mid_run_gives_the_same_numbers(folder, monkeypatch):
    from distributed import Client

    with contextlib.ExitStack() as stack:
        scheduler = stack.enter_context(dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json"))
        address = wait_for(lambda: address_in(folder / "scheduler.json"))
        with monkeypatch.context() as hurried:
            watcher = stack.enter_context(Client(address))
            hurried.setattr(cluster, "CONNECT_SECONDS", 1)
            assert "has no workers" in hotwash(f"balance freeform --scheduler {address}", code=2).err
        worker = "worker", address, "--no-nanny", "--nthreads", "1", "--local-directory", str(folder)
        doomed, _ = (stack.enter_context(dask(*worker)) for _ in range(2))
        watcher.wait_for_workers(2, timeout=60)
        killed_at = []

        def kill(done, total):
            if done >= 40 and not killed_at:
                doomed.kill()
                killed_at.append(done)

        with cluster.ClusterRunner(address, kill) as runner:
            assert played(150, runner) == played(150)
        assert killed_at[0] < 300
        assert len(watcher.nthreads()) == 1
        by_command = hotwash(f"balance freeform --vary turns=1,2 -n 20 --scheduler {address} --json").json()
        assert numbers(by_command) == played(20)
        assert scheduler.poll() is None


def test_a_scheduler_that_is_not_there_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = hotwash(f"balance freeform --scheduler tcp://127.0.0.1:{deaf.getsockname()[1]}", code=2)
    assert "There is no Dask scheduler at" in ran.err
    assert "tcp://HOST:PORT" in hotwash("balance", "freeform", "--scheduler", "", code=2).err


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "dask[distributed]" in hotwash("balance freeform --scheduler tcp://127.0.0.1:1", code=2).err
