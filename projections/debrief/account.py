"""The incidents of a whole game as one side knew it, and which of them there is room to tell."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

from hotwash.domain import events as ev
from hotwash.projections.debrief.incidents import QUIET, Incident, chapters
from hotwash.projections.debrief.naming import Names
from hotwash.projections.debrief.occurrences import Kind, Occurrence, occurrences
from hotwash.projections.debrief.statements import Statement
from hotwash.projections.debrief.wording import main_body, tell
from hotwash.projections.points import ledger
from hotwash.projections.views import fold, is_imported, seen

WORDS = 850
"""For all the turns together, unless the game is so long that they would have less than the following."""

MOVEMENTS = 2
"""The most marches and arrivals that are told of one turn."""

SMALL_FORCE = 8
"""In a side of more units than this, one unit's move is no news."""

WORDS_A_TURN = 30
WORDS_AN_IMPORTED_TURN = 200
"""More, since its players' chat is the only record of what they meant."""


class Account:
    """Everything here is made from the events that `side` may see."""

    def __init__(self, events: Sequence[ev.Event], side: str | None = None) -> None:
        self.state = fold(events, side)
        self.imported = is_imported(events)
        self.occurrences = occurrences(events, side)
        self.names = Names(self.state, self.occurrences)
        self.ledger = ledger(events, side)
        self.turn_starts = {0: 1}
        self.ending: int | None = None
        for n, event in seen(events, side):
            if isinstance(event, ev.TurnStarted):
                self.turn_starts.setdefault(event.turn, n)
            elif isinstance(event, ev.GameEnded):
                self.ending = n
        self.chapters = chapters(self.occurrences, list(self.turn_starts), self.names)
        self.incidents = [incident for chapter in self.chapters for incident in chapter.incidents]

    def of(self, *kinds: Kind) -> list[Occurrence]:
        return [one for one in self.occurrences if one.kind in kinds]

    def heaviest(self) -> list[Incident]:
        """The incidents of play in which something was lost or won, the heaviest first."""
        felt = [
            incident
            for incident in self.incidents
            if incident.turn and any(one.points or _is_loss(one) for one in incident.parts)
        ]
        return sorted(felt, key=lambda incident: -incident.weight)

    def told(self) -> dict[int, list[Statement]]:
        """By its first event, each incident that there is room for: every chapter's heaviest, then the heaviest."""
        room = max(WORDS, self.state.turn * (WORDS_AN_IMPORTED_TURN if self.imported else WORDS_A_TURN))
        news = list(self._news())
        firsts = {max(own, key=lambda one: one.weight).n for own in news if own}
        told = {}
        for incident in sorted(chain(*news), key=lambda one: (one.n not in firsts, -one.weight)):
            if room > 0 or incident.n in firsts or incident.weight == math.inf:
                told[incident.n] = tell(incident, self.names)
                room -= sum(len(statement.text.split()) for statement in told[incident.n])
        return told

    def _news(self) -> Iterator[list[Incident]]:
        """Each chapter's incidents, with only its chief movements, and no march to where a side already was."""
        reached: dict[str, str] = {}
        for chapter in self.chapters:
            movements: list[Incident] = []
            for incident in sorted((i for i in chapter.incidents if i.kind in QUIET), key=lambda one: -one.weight):
                side, is_march = incident.parts[0].side, incident.kind == "move"
                body, where = main_body(incident.parts, self.names) if is_march else (list(incident.parts), "")
                fewest = 3 if self.names.is_automatic(side) else 2 if self.names.size(side) > SMALL_FORCE else 1
                if len(movements) < MOVEMENTS and len(body) >= fewest and reached.get(side) != where:
                    movements.append(incident)
                    reached |= {side: where} if is_march else {}
            yield [one for one in chapter.incidents if one.kind not in QUIET] + movements


def _is_loss(one: Occurrence) -> bool:
    return one.kind in ("hit", "control") or (one.kind == "removal" and one.imported)
