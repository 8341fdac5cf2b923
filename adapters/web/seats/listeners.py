"""The pages that are waiting to be told that a game has changed."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hotwash.adapters.web.seats import limits


class Listeners:
    """Pages listen in the event loop, and any thread may wake them."""

    def __init__(self) -> None:
        self._pages: dict[asyncio.Event, tuple[str, asyncio.AbstractEventLoop]] = {}

    def __len__(self) -> int:
        return len(self._pages)

    def seats(self) -> list[str]:
        """The seat of each page."""
        return [seat for seat, _ in list(self._pages.values())]

    def check_room(self, seat: str, in_all: int) -> None:
        if in_all >= limits.PAGES or self.seats().count(seat) >= limits.PAGES_A_SEAT:
            raise limits.TooMany(
                f"This server follows up to {limits.PAGES} open pages, and {limits.PAGES_A_SEAT} for one seat. "
                "Close one, and try again."
            )

    @contextmanager
    def listening(self, seat: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self._pages[changed] = seat, asyncio.get_running_loop()
        try:
            yield changed
        finally:
            del self._pages[changed]

    def wake(self) -> None:
        for changed, (_, loop) in list(self._pages.items()):
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(changed.set)
