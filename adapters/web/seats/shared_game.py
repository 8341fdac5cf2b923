"""One shared game's seats, links and listeners. It is small, and stays in memory while the game itself is closed."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_urlsafe

from hotwash.adapters.web.seats import limits, record
from hotwash.adapters.web.seats.listeners import Listeners
from hotwash.adapters.web.seats.record import SECRET_BYTES, Record, digest
from hotwash.adapters.web.seats.roster import Seat, roster
from hotwash.domain.errors import unknown
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line


class SharedGame:
    """Change it only while the game is locked. `page` is the address of the game's page, and `branch` is in play."""

    def __init__(self, path: Path, page: str, branch: str = MAIN) -> None:
        self.path, self.page, self.branch = path, page, branch
        self.record = record.load(path) or Record(game="")
        self.listeners = Listeners()
        self.version = ""
        """Changes whenever the game or its record does."""
        self.at_once = asyncio.Semaphore(limits.REQUESTS_AT_ONCE)
        self.requests = limits.Rate(limits.REQUESTS_A_MINUTE, "requests")
        self.remarks = limits.Rate(limits.REMARKS_A_MINUTE, "notes, standing answers and requests to undo")
        self.last_orders: dict[str, object] = {}
        """For each seat, the last order that was taken from it."""
        self.unsent: set[str] = set()
        """The seats for which Apprise's last message failed."""
        self._tokens: dict[str, str] = {}

    def seat_for(self, token: str) -> Seat | None:
        held = self.record
        return held.seats.get(held.links.get(digest(token), ""))

    def seat(self, name: str) -> Seat:
        if name not in self.record.seats:
            raise unknown("seat", name, self.record.seats)
        return self.record.seats[name]

    def links(self, log: GameLog, line: Line) -> list[tuple[Seat, str]]:
        """Each seat, with a link. Only hashes outlive the server, so each run adds a link to those that still work."""
        if self.record.game != log.journal.game:
            self.record, self._tokens = Record(game=log.journal.game), {}
        seats = {seat.name: seat for seat in roster(line)}
        seats |= self.record.seats
        if fresh := {name: token_urlsafe(SECRET_BYTES) for name in seats if name not in self._tokens}:
            with self.changing() as kept:
                kept.seats = seats
                kept.links |= {digest(token): name for name, token in fresh.items()}
            self._tokens |= fresh
        return [(seat, f"{self.page}join/{self._tokens[name]}") for name, seat in seats.items()]

    def revoke(self, name: str) -> None:
        """End every link that a seat has had, and whatever was sent from it and is still waiting."""
        self.seat(name)
        with self.changing() as kept:
            kept.links = {hashed: seat for hashed, seat in kept.links.items() if seat != name}
            kept.waiting = [order for order in kept.waiting if order.seat != name]
            kept.undo = None if kept.undo and kept.undo.seat == name else kept.undo
        self._tokens.pop(name, None)

    @contextmanager
    def changing(self) -> Iterator[Record]:
        """A copy of the record, which takes its place once it is safely on disk."""
        changed = self.record.model_copy(deep=True)
        yield changed
        if changed != self.record:
            changed.revision += 1
            record.save(self.path, changed)
            self.record = changed


def tell(kept: Record, seat: str, *notices: str) -> None:
    """Leave these for a seat to read."""
    if notices:
        kept.notices[seat] = [*kept.notices.get(seat, ()), *notices][-limits.NOTICES :]
