"""What the sections of a debrief are made from."""

from bisect import bisect
from collections.abc import Iterable, Iterator

from hotwash.adapters.reports.blocks import Link, Span
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.domain import events as ev
from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.statements import Statement
from hotwash.projections.narrative import narrate, story
from hotwash.projections.views import seen
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import Review


class Source:
    """A line as one side knew it, with what bots found in it, if they were asked."""

    def __init__(
        self, line: Line, side: str | None, turning: TurningPoints | None = None, review: Review | None = None
    ) -> None:
        self.line, self.side, self.turning, self.review = line, side, turning, review
        self.account = Account(line.events, side)
        self.has_map = not self.account.imported or bool(line.opening.chart.windows)
        passages = story(narrate(line.events, side))
        self.passages = {
            one.first.n: one.text
            for one in passages
            if not isinstance(one.first.event, ev.TurnStarted | ev.PhaseStarted)
        }
        """The story's numbered lines."""
        self._numbered = list(self.passages)

    def seen(self, start: int) -> Iterator[tuple[int, ev.Event]]:
        return seen(self.line.events, self.side, start)

    def link(self, n: int) -> Link:
        """A link to the line of the story that holds an event, since only lines are numbered there."""
        return Link(self._numbered[max(bisect(self._numbered, n) - 1, 0)])

    def linked(self, statements: Iterable[Statement]) -> tuple[Span, ...]:
        """Sentences, each followed by its link."""
        spans: list[Span] = []
        for text, n in statements:
            spans += [f"{' ' if spans else ''}{text} ", self.link(n)]
        return tuple(spans)
