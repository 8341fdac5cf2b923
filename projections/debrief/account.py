"""The incidents of a whole game as one side knew it, and which of them there is room to tell."""

import math
import re
from collections import Counter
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

ROUTINE = 3
"""What a side scores for in this many turns is told only the first time."""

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
        self.stakes = self._stakes()
        self.chapters = chapters(self.occurrences, list(self.turn_starts), self.names, self.stakes)
        self.incidents = [incident for chapter in self.chapters for incident in chapter.incidents]

    def of(self, *kinds: Kind) -> list[Occurrence]:
        return [one for one in self.occurrences if one.kind in kinds]

    def heaviest(self) -> list[Incident]:
        """The incidents of play in which something was lost or won, the heaviest first. The final count is none."""
        felt = [
            incident
            for incident in self.incidents
            if incident.turn and any(one.points or _is_loss(one) for one in incident.parts)
        ]
        in_play = [one for one in felt if not (one.kind == "points" and self.ending and one.turn == self.state.turn)]
        return sorted(in_play or felt, key=lambda incident: -incident.weight)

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

    def _stakes(self) -> dict[int, int]:
        """The last capture of each place that counted: 2 if the result names it, and 1 for an objective or points."""
        if not (ending := self.state.ending):
            return {}
        aims = " ".join(aim.text for aim in ending.objectives)
        texts = ending.result, ending.result, aims, " ".join(award.word for award in self.of("points"))
        last = {self.state.opening.map.name(one.place): one.n for one in self.of("control")}
        return {n: stake for name, n in last.items() if (stake := sum(_names(text, name) for text in texts))}

    def _news(self) -> Iterator[list[Incident]]:
        """Each chapter's incidents, with only its chief movements, and without what has become routine."""
        reached: dict[tuple[str, str], str] = {}
        awards = Counter((side, word) for side, word, _ in {(a.side, a.word, a.turn) for a in self.of("points")})
        heard: set[tuple[str, str]] = set()
        for chapter in self.chapters:
            news: list[Incident] = []
            quiet = (one for one in chapter.incidents if one.kind in QUIET and not self._is_old_news(one))
            for incident in sorted(quiet, key=lambda one: -one.weight):
                side, body = incident.parts[0].side, list(incident.parts)
                if incident.kind == "move":
                    body, where = main_body(body, self.names)
                else:
                    where = self.names.where([one.place for one in body])
                fewest = 3 if self.names.is_automatic(side) else 2 if self.names.size(side) > SMALL_FORCE else 1
                if len(news) < MOVEMENTS and len(body) >= fewest and reached.get((side, incident.kind)) != where:
                    news.append(incident)
                    reached[side, incident.kind] = where
            for incident in (one for one in chapter.incidents if one.kind not in QUIET):
                reasons = {(one.side, one.word) for one in incident.of("points")}
                routine = reasons and all(reason in heard and awards[reason] >= ROUTINE for reason in reasons)
                if not (routine or self._is_old_news(incident)):
                    news.append(incident)
                heard |= reasons if incident.turn else set()
            yield news

    def _is_old_news(self, incident: Incident) -> bool:
        """Whether the score or another incident has said it already, or it is a sighting that names no place."""
        match incident.kind:
            case "removal":
                fates = {one.unit.id for one in self.of("fate") if one.turn == incident.turn}
                return all(one.unit.figure and one.unit.id in fates and not one.points for one in incident.parts)
            case "points":
                return not incident.turn and all(one.points[one.side] > 0 for one in incident.parts)
            case "arrival":
                fired = {hit.by.id for hit in self.of("hit") if hit.by and hit.n < incident.n}
                return all(one.unit.id in fired for one in incident.parts)
            case "reveal":
                return self.names.has_places and not self.names.where([one.place for one in incident.parts])
        return False


def _names(text: str, place: str) -> bool:
    return bool(re.search(rf"\b{re.escape(place)}(?!\w)", text))


def _is_loss(one: Occurrence) -> bool:
    return one.kind in ("hit", "control") or (one.kind == "removal" and one.imported)
