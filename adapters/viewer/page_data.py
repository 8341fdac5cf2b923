"""A game as the page is told it. The server and the HTML report both get their data here."""

from typing import Any

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.key import key
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.position import Drawings
from hotwash.adapters.viewer.timeline import Timeline
from hotwash.domain.engine.bots import BOTS
from hotwash.domain.engine.umpire import USAGE
from hotwash.projections.phrases import phase_name
from hotwash.projections.why import Explainer
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import receipt
from hotwash.replays.play.branching import Branch, branches
from hotwash.replays.play.diff import diff

MOST_FILMS = 8


class PageData:
    def __init__(self, log: GameLog) -> None:
        self.log = log
        self.opening = log.line().opening
        self.sheet = Sheet(self.opening.map)
        self._drawings: dict[str | None, Drawings] = {}
        """Each side has its own, since even the numbering could tell of a counter that it has not seen."""
        self._films: dict[tuple[str, str | None], Timeline] = {}
        self._explainer: tuple[object, Explainer] | None = None

    def setting(self, branch: str, only: str | None, *, writable: bool) -> dict[str, Any]:
        opening, sheet, book = self.opening, self.sheet, self.opening.rulebook
        sides = [
            {"id": side, "swatch": counters.swatch(counters.Livery.of(book, side))} | about.model_dump()
            for side, about in book.sides.items()
        ]
        places = {
            place: {
                "name": spot.name,
                "terrain": opening.chart.terrains[spot.terrain].name,
                "shape": [(round(x), round(y)) for x, y in sheet.shapes[place]],
            }
            for place, spot in opening.map.places.items()
        }
        return {
            "title": opening.title,
            "briefing": opening.briefing,
            "credit": " ".join(filter(None, (book.credit, opening.chart.credit))),
            "turns": opening.turns,
            "sides": sides,
            "page": sheet.page,
            "places": places,
            "key": [entry._asdict() for entry in key(sheet, book)],
            "branch": branch,
            "only": only,
            "writable": writable,
            "edits": USAGE,
            "bots": BOTS[::-1],
            "readings": {name: reading.model_dump() for name, reading in book.readings.items()},
        }

    @property
    def version(self) -> int:
        """It grows with everything that is written to the game."""
        return sum(map(len, self.log.streams.rows.values()))

    def stream(self, line: Line) -> str:
        """It names the game too, because a page may outlive its server, and the next may serve another game."""
        return f"{self.log.journal.game}.{line.stream}"

    def outlook(self, line: Line, side: str | None, after: int = 0) -> dict[str, Any]:
        return {
            "version": self.version,
            "stream": self.stream(line),
            "reel": self.film(line, side).after(after),
            "branches": [self.branch(listed, side) for listed in branches(self.log)],
            "notes": self.notes(line, side),
            "question": None,
            "receipt": "" if side else str(receipt(self.log, line)),
        }

    def film(self, line: Line, side: str | None) -> Timeline:
        film = self._films.pop((line.name, side), None)
        if film is None or film.events is not line.events:
            film = Timeline(line.events, side, self._drawings.setdefault(side, Drawings(self.sheet)))
        self._films[line.name, side] = film
        if len(self._films) > MOST_FILMS:
            del self._films[next(iter(self._films))]
        return film

    def notes(self, line: Line, side: str | None) -> list[dict[str, Any]]:
        """A note on a roll's result is shown with the roll."""
        notes = cards.notes(self.log, line, side)
        for note in notes:
            if note["story"] and not note["elsewhere"]:
                note["story"] = self.film(line, side).text_at(note["n"]) or note["story"]
        return notes

    def why(self, line: Line, side: str | None, n: int) -> dict[str, Any]:
        explained = line.stream, len(line), side
        if self._explainer is None or self._explainer[0] != explained:
            self._explainer = explained, Explainer(line.events, side)
        return cards.why(self._explainer[1].why(n))

    def branch(self, listed: Branch, side: str | None = None) -> dict[str, Any]:
        """The reason for a fork has no audience and may give a plan away, so only the umpire is told it."""
        state, sides = listed.line.state(), self.opening.rulebook.sides
        reached = (
            state.ending.result if state.ending else f"Turn {state.turn}, {phase_name(self.opening, state.phase)}."
        )
        score = ", ".join(f"{sides[side].name} {points}" for side, points in state.vp.items())
        return {
            "name": listed.line.name,
            "parent": listed.parent,
            "at": listed.at,
            "length": state.n,
            "undone": listed.undone,
            "summary": f"{reached} Score: {score}.",
            "reason": (side is None and listed.parent and listed.fork and listed.fork.reason) or "",
        }


def comparison(a: Line, b: Line, side: str | None) -> dict[str, Any]:
    found = diff(a, b, side)
    return {"fork": found["fork"], "first": list((found["first_difference"] or {}).values())}
