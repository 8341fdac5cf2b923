"""A club's server under load: how long an order takes to reach every seat of its game, beside an idle server's time."""

import asyncio
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import httpx

from benchmarks.measuring import Result, at_most
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.stored import new_log

GAMES, ORDERS_A_SECOND, SECONDS, IDLE_ORDERS = 50, 10, 60, 200
SEATS = ("first-platoon", "second-platoon", "delta", "spectator")
MOST_BYTES = 10**9
KEPT_OPEN = httpx.Limits(keepalive_expiry=4)
"""The server closes an idle connection after five seconds. A browser would try again, but httpx does not."""


class Seat:
    """Does what a page does: listens for a new version, and then fetches what it lacks."""

    def __init__(self, client: httpx.AsyncClient, changed: asyncio.Condition) -> None:
        self.client, self.changed = client, changed
        self.seen: dict[str, Any] = {}

    @property
    def version(self) -> str | None:
        return self.seen["seat"]["version"] if self.seen else None

    @property
    def head(self) -> dict[str, Any]:
        return {"stream": self.seen["stream"], "length": self.seen["reel"]["length"]}

    async def follow(self) -> None:
        async with self.client.stream("GET", "api/updates") as stream:
            async for line in stream.aiter_lines():
                if line and line.removeprefix("data: ") != self.version:
                    have = self.seen and {"after": self.head["length"], "held": self.seen["seat"]["receipt"]}
                    query = have and have | {"stream": self.seen["stream"]}
                    self.seen = (await self.client.get("api/outlook", params=query)).raise_for_status().json()
                    async with self.changed:
                        self.changed.notify_all()


class Table:
    def __init__(self, seats: list[Seat], random: Random) -> None:
        self.seats, self.random, self.turn = seats, random, asyncio.Lock()

    async def settled(self, old: str | None) -> None:
        """Wait until every seat has loaded the same version, and a newer one than this."""
        async with (changed := self.seats[0].changed):
            await changed.wait_for(lambda: all(s.version == self.seats[0].version != old for s in self.seats))

    async def order(self) -> float | None:
        """Put a random order together word by word. The time is from sending its last until every seat has it."""
        async with self.turn:
            if not (movers := [seat for seat in self.seats if seat.seen["seat"]["your_move"]]):
                return None
            seat, words = self.random.choice(movers), []
            asked, old = seat.seen["question"], seat.version
            while asked:
                words.append(self.random.choice(asked["options"])["word"] if asked["options"] else "roll")
                body, start = {"head": seat.head, "at": seat.head["length"], "words": " ".join(words)}, time.monotonic()
                asked = (await seat.client.post("api/answer", json=body)).raise_for_status().json().get("question")
            await self.settled(old)
            return time.monotonic() - start


async def play(host_link: str, games: int, rate: float, seconds: float, idle_orders: int) -> list[list[float]]:
    """The times of orders given one at a time, and then of orders that arrive at random at this rate."""
    random = Random(1)
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:

        async def browser(link: str) -> httpx.AsyncClient:
            client = httpx.AsyncClient(trust_env=False, timeout=300, verify=False, limits=KEPT_OPEN)
            await stack.enter_async_context(client)
            client.base_url = (await client.get(link, follow_redirects=True)).url.copy_with(query=None)
            return client

        host, tables, following = await browser(host_link), [], []
        for k in range(games):
            listed = (await host.get(host.base_url.join(f"/games/{k}.hotwash/api/seats"))).json()["seats"]
            changed = asyncio.Condition()
            seats = [Seat(await browser(seat["link"]), changed) for seat in listed if seat["name"] in SEATS]
            following += [tasks.create_task(seat.follow()) for seat in seats]
            tables.append(Table(seats, Random(k)))
            await tables[-1].settled(None)
        idle = [await tables[k % games].order() for k in range(idle_orders)]
        orders, due = [], time.monotonic()
        for k in range(int(rate * seconds)):
            due += random.expovariate(rate)
            await asyncio.sleep(due - time.monotonic())
            orders.append(tasks.create_task(tables[k % games].order()))
        loaded = await asyncio.gather(*orders)
        for task in following:
            task.cancel()
    return [[taken for taken in times if taken is not None] for times in (idle, loaded)]


def measure(
    games: int = GAMES, rate: float = ORDERS_A_SECOND, seconds: float = SECONDS, idle_orders: int = IDLE_ORDERS
) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        for k in range(games):
            create_file(Path(folder, f"{k}.hotwash"), new_log("gothic-serpent", k).rows())
        words = ["serve", folder, "--share", "--host", "127.0.0.1", "--port", "0", "--no-open"]
        with subprocess.Popen([sys.executable, "-m", "hotwash.adapters.cli", *words], stdout=subprocess.PIPE) as server:
            try:
                host_link = next(line.split()[1] for line in server.stdout or () if line.startswith(b"host "))
                idle, loaded = asyncio.run(play(host_link.decode(), games, rate, seconds, idle_orders))
                peak = None
                with suppress(OSError):
                    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
            finally:
                server.kill()
    load = f"{games} games, {games * len(SEATS)} seats and {rate} orders a second"
    work = f"95% of {len(loaded)} orders reach every seat, with {load}"
    yield at_most(work, quantiles(loaded, n=20)[-1], median(idle), "the median on an idle server", 5)
    if peak:
        used = int(peak[1]) * 1024
        yield Result("That server's peak memory", f"{used / 10**6:.0f} MB", "", "", "under 1 GB", used < MOST_BYTES)
