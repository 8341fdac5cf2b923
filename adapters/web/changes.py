"""What every request to change a game shares: the head that it answers, its author, and who may make it."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from hotwash.adapters.viewer.wording import refusal_text
from hotwash.adapters.web.session import GameView, RequestContext
from hotwash.domain.errors import Refused, Stale
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.play import answering

MOVED_ON = "The game has moved on since you saw that, so nothing was written. Look at it again."


class Head(BaseModel):
    """The end of a line, as the page last loaded it."""

    stream: str
    length: int


class Change(BaseModel):
    """What every request to change the game includes."""

    head: Head
    author: str = ""
    reason: str = ""

    @property
    def author_name(self) -> str:
        return self.author.strip() or GAME_MASTER


@contextmanager
def current_view(context: RequestContext, change: Change, n: int | None = None) -> Iterator[GameView]:
    """Lock the game, and raise `Stale` if its line has changed. A change at an earlier event `n` allows later play."""
    with context.view() as view:
        head, line = change.head, view.line
        moved_on = head.length != len(line) and (n is None or n >= head.length)
        if moved_on or head.stream != view.page_data.stream(line):
            raise Stale(MOVED_ON)
        try:
            yield view
        except Refused as refusal:
            refusal.args = (refusal_text(str(refusal), line.state(side=view.side)),)
            raise


def resume(log: GameLog, branch: str) -> None:
    """Let any seated bots play on a line that has just been made. A game with no settings needs no rules for this."""
    if log.journal.settings.in_use:
        answering.resume(log, log.line(branch))


def umpire_only(side: str | None, act: str) -> None:
    if side is not None:
        raise Refused(f"Only the umpire may {act}. Change the view to Umpire first.")
