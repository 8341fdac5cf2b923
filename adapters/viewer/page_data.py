"""Builds the JSON that the viewer loads, for both the server and the HTML report."""

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.key import key
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.storage.pictures import board_images, counter_images, map_image
from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer import page_types as page
from hotwash.adapters.viewer.places import places, tilings
from hotwash.adapters.viewer.position import Drawings
from hotwash.adapters.viewer.timeline import Timeline
from hotwash.adapters.viewer.viewpoints import report_viewpoint
from hotwash.adapters.viewer.wording import in_names
from hotwash.domain import limits
from hotwash.domain.engine.umpire import USAGE
from hotwash.domain.events import GameStarted
from hotwash.domain.model import SPECTATOR
from hotwash.projections.phrases import phase_name, with_full_stop
from hotwash.projections.views import is_imported
from hotwash.projections.why import Explainer
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import receipt
from hotwash.replays.play.bots import OFFERED
from hotwash.replays.play.branching import Branch, branches
from hotwash.replays.play.diff import diff
from hotwash.replays.play.imported import last_log
from hotwash.replays.play.undo_history import undos

MOST_TIMELINES = 8


class PageData:
    """The viewer's data for one game, with a cache of its timelines."""

    def __init__(self, log: GameLog, map_pixels: int = limits.PICTURE_SIDE) -> None:
        """`map_pixels` is the most that a picture of the map is to have each way."""
        self.log = log
        journal, chart = log.journal, self.opening.chart
        scan, boards = map_image(journal, chart, map_pixels), board_images(journal, chart, map_pixels)
        self.sheet = Sheet(self.opening.map, scan, counter_images(journal, chart), boards)
        self._drawings: dict[str | None, Drawings] = {}
        """One for each side, since shared numbering could reveal a counter that the side has not seen."""
        self._timelines: dict[tuple[str, str | None], Timeline] = {}
        self._explainer: tuple[object, Explainer] | None = None

    @property
    def opening(self) -> GameStarted:
        return self.log.line().opening

    def config(self, branch: str, only: str | None, *, writable: bool) -> page.Config:
        """The data that never changes in a game, which is embedded in the page."""
        opening, sheet = self.log.line(branch).opening, self.sheet
        book = opening.rulebook
        sides: list[page.Side] = [
            {
                "id": side,
                "swatch": counters.swatch(counters.SideStyle.of(book, side)),
                "name": about.name,
                "colour": about.colour,
                "automatic": about.automatic,
                "mission": about.mission,
            }
            for side, about in book.sides.items()
        ]
        return {
            "title": opening.title,
            "briefing": opening.briefing,
            "credit": " ".join(filter(None, (book.credit, opening.chart.credit))),
            "turns": opening.turns,
            "sides": sides,
            "page": sheet.page,
            "places": {} if sheet.windows else places(sheet),
            "tilings": tilings(sheet) if sheet.windows else [],
            "windows": [
                {"name": w.name, "box": box} for w, box in zip(sheet.chart.windows, sheet.windows, strict=True)
            ],
            "key": [{"face": entry.face, "name": entry.name} for entry in key(sheet, book)],
            "branch": branch,
            "only": only,
            "spectator": None if SPECTATOR in book.sides else SPECTATOR,
            "masked": report_viewpoint(self.log.line(branch)) == SPECTATOR,
            "imported": is_imported(self.log.line(branch).events),
            "writable": writable,
            "edits": USAGE,
            "bots": OFFERED,
            "readings": {
                name: {"doubt": reading.doubt, "values": reading.values, "rules": reading.rules}
                for name, reading in book.readings.items()
            },
        }

    @property
    def version(self) -> int:
        """A number that grows with every write to the game."""
        return sum(map(len, self.log.streams.rows.values()))

    def stream(self, line: Line) -> str:
        """An id for a line. It includes the game's, because a page may stay open while another game is served."""
        return f"{self.log.journal.game}.{line.stream}"

    def snapshot(self, line: Line, side: str | None, after: int = 0) -> page.Snapshot:
        """The JSON for one branch, with the part of its timeline that follows event `after`."""
        return {
            "version": self.version,
            "stream": self.stream(line),
            "reel": self.timeline(line, side).after(after),
            "branches": [self.branch(one, side) for one in branches(self.log) if not self._is_main(one.line, line)],
            "notes": self.notes(line, side),
            "undos": self.undos(line, side),
            "question": None,
            "last_log": last_log(line),
            "receipt": "" if side else str(receipt(self.log, line)),
        }

    def _is_main(self, other: Line, shown: Line) -> bool:
        """Whether this is only the name that the main line had before it was promoted, and is not the one on show."""
        return other.name not in (MAIN, shown.name) and other.stream == self.log.journal.names[MAIN]

    def timeline(self, line: Line, side: str | None) -> Timeline:
        """A line's timeline for a side, from a cache of those most recently used."""
        timeline = self._timelines.pop((line.name, side), None)
        if timeline is None or timeline.events is not line.events:
            timeline = Timeline(line.events, side, self._drawings.setdefault(side, Drawings(self.sheet)))
        self._timelines[line.name, side] = timeline
        if len(self._timelines) > MOST_TIMELINES:
            del self._timelines[next(iter(self._timelines))]
        return timeline

    def notes(self, line: Line, side: str | None) -> list[page.Note]:
        """The notes that a side may read. One on part of a row, such as a roll's result, is given to the whole."""
        notes = cards.notes(self.log, line, side)
        for note in notes:
            if note["story"] and not note["elsewhere"]:
                row = self.timeline(line, side).row_at(note["n"])
                if note["n"] <= row["end"]:
                    note["story"] = row["text"]
                    note["n"] = note["n"] if note["kind"] == "bookmark" else row["n"]
        return notes

    def undos(self, line: Line, side: str | None) -> list[page.Moment]:
        """What was taken back, by whom and why, each with the number of the row that it comes after."""
        timeline = self.timeline(line, side)
        return [{"n": timeline.row_at(undo["n"])["n"], "text": undo["text"]} for undo in undos(self.log, line, side)]

    def why(self, line: Line, side: str | None, n: int) -> page.Why:
        """The explanation of the whole row that has event `n`."""
        explained = line.stream, len(line), side
        if self._explainer is None or self._explainer[0] != explained:
            self._explainer = explained, Explainer(line.events, side)
        explainer = self._explainer[1]
        return cards.why(explainer.why(explainer.end_of_line(n)))

    def branch(self, listed: Branch, side: str | None = None) -> page.Branch:
        """A branch's summary. Only the umpire gets the reason for its fork, which may give a plan away."""
        state = listed.line.state()
        sides = state.opening.rulebook.sides
        reached = (
            state.ending.result if state.ending else f"Turn {state.turn}, {phase_name(state.opening, state.phase)}."
        )
        score = ", ".join(f"{sides[side].name} {points}" for side, points in state.vp.items())
        scored = any(state.vp.values()) or not is_imported(listed.line.events)
        fork = listed.fork if side is None and listed.parent else None
        reason = (fork and fork.reason) or ""
        return {
            "name": listed.line.name,
            "parent": listed.parent,
            "at": listed.at,
            "length": state.n,
            "undone": listed.undone,
            "summary": with_full_stop(reached) + f" Score: {score}." * scored,
            "reason": in_names(reason, state) if fork and fork.why == "what-if" else reason,
        }


def comparison(a: Line, b: Line, side: str | None) -> page.Comparison:
    """Where two lines fork, and the first answer that differs on each."""
    found = diff(a, b, side)
    first = found["first_difference"]
    return {"fork": found["fork"], "first": [first["a"], first["b"]] if first else [], "caution": found["caution"]}
