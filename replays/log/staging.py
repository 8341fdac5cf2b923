"""Makes several writes to a game as one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from hotwash.domain.errors import Stale
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.store import MemoryStore, Row


@contextmanager
def all_or_nothing(log: GameLog) -> Iterator[GameLog]:
    """Yield a copy of the game. What is written to it is then written to the game, unless that has changed."""
    before = log.rows()
    staged = GameLog(MemoryStore(before, log.store.name))
    yield staged
    had = {(row.stream, row.version) for row in before}

    def plan() -> list[Row]:
        if len(log.rows()) != len(before):
            raise Stale("Someone else has just changed the game. Nothing was written: look again.")
        return [row for row in staged.rows() if (row.stream, row.version) not in had]

    log.commit(plan)
