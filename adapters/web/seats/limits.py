"""How much a shared server takes from its visitors. docs/seats.md states each of these."""

from time import monotonic

from hotwash.domain.errors import Refused

ORDER_LENGTH = 1_000
WAITING_ORDERS = 20
NOTICES = 10
"""For each seat."""

REQUESTS_A_MINUTE = 6_000
REMARKS_A_MINUTE = 30
"""For each seat. A remark is a note, a dispute, a change of standing answers or a request to undo."""

REQUESTS_AT_ONCE = 6
"""For each game. The rest wait without a thread, so that one slow game cannot take them all."""

PAGES_A_SEAT = 100
PAGES = 500
CONNECTIONS = 900
WHAT_IFS_AT_ONCE = 2
SEATS_A_BROWSER = 8
RECEIPTS = 5_000
"""In one request."""


class TooMany(Refused):
    """A limit has been reached, and the same request may succeed later."""


class Rate:
    """Allows so many of something in a minute, for each name."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, name: str) -> None:
        now = monotonic()
        left, then = self._left.get(name, (self._most, now))
        left = min(self._most, left + (now - then) * self._most / 60)
        if left < 1:
            raise TooMany(f"A seat may send {self._most:,} {self._what} a minute. Wait a moment, and try again.")
        self._left[name] = left - 1, now
