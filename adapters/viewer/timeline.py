"""A line as a list of changes to named values. The page shows a position by looking up each name's last change."""

from bisect import bisect_right
from collections.abc import Sequence

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Row, TimelineUpdate, TrackValue
from hotwash.adapters.viewer.position import Drawings, PositionView
from hotwash.domain import events as ev
from hotwash.domain.engine.fast_events import gc_paused
from hotwash.domain.state import State
from hotwash.projections.casualties import Histories
from hotwash.projections.entries import involves
from hotwash.projections.narrative import NarratedEvent, Passage, narrate, story
from hotwash.projections.views import opening_of
from hotwash.projections.why import dice_info

_KINDS = {
    "game_started": "start",
    "turn_started": "turn",
    "phase_started": "phase",
    "choice_made": "order",
    "dice_rolled": "roll",
    "card_drawn": "roll",
    "casualty_changed": "casualty",
    "points_scored": "points",
    "umpire_edited": "umpire",
    "reading_changed": "umpire",
    "rules_changed": "umpire",
    "game_ended": "end",
}


class Timeline:
    """The changes and log rows of one line, as one side may see them. It extends itself as `events` grows."""

    def __init__(self, events: Sequence[ev.Event], side: str | None, drawings: Drawings) -> None:
        self.events, self._side, self._drawings = events, side, drawings
        self._position = PositionView(State.start(opening_of(events), side), drawings)
        self._length = 0
        self._changes: list[tuple[int, str, TrackValue]] = []
        self._latest: dict[str, TrackValue] = {}
        self._rows: list[Row] = []
        self._open: list[NarratedEvent] = []
        """The events of the last row and after, which later events may extend."""
        self._unit_sides: dict[str | None, str] = {}
        self._histories = Histories()
        self._step = 1
        self._steps: dict[int, int] = {}
        self._imported_ends: dict[int, int] = {}
        """For each imported step, its last event so far."""

    def after(self, n: int) -> TimelineUpdate:
        """The update for a page that already has the timeline up to event `n`."""
        self._catch_up()
        changes = self._changes[bisect_right(self._changes, n, key=lambda change: change[0]) :]
        used = {value["svg"] for _, _, value in changes if isinstance(value, dict) and "svg" in value}
        used.update(arrow for _, _, value in changes if isinstance(value, list) for arrow in value)
        drawings = {number: self._drawings.fragments[number] for number in sorted(used)}
        return {
            "after": n,
            "length": self._length,
            "changes": changes,
            "rows": self._rows[max(bisect_right(self._rows, n, key=lambda row: row["n"]) - 1, 0) :],
            "drawings": drawings,
            "pictures": dict(self._drawings.sheet.faces.definitions("".join(drawings.values()))),
        }

    def row_at(self, n: int) -> Row:
        """The log row that includes event `n`, or the last before it. A row goes by the number of its first event."""
        self._catch_up()
        return self._rows[bisect_right(self._rows, n, key=lambda row: row["n"]) - 1]

    @gc_paused()
    def _catch_up(self) -> None:
        """Process the events added since the last call."""
        if self._length == len(self.events):
            return
        position = self._position
        for told in narrate(self.events, self._side, position.state if self._length else None):
            for name, value in position.apply(told.n, told.event):
                if self._latest.get(name) != value:
                    self._latest[name] = value
                    self._changes.append((told.n, name, value))
            if part := self._histories.add(told):
                # The row of his roll may have been sent already, so this goes as a change.
                self._changes.append((told.n, f"story/{part[0]}", part[1]))
            self._open.append(told)
            self._steps[told.n] = self._step
            if isinstance(told.event, ev.StepImported) or self._step in self._imported_ends:
                self._imported_ends[self._step] = told.n
            if isinstance(told.event, ev.WholeUnit):
                self._unit_sides[told.event.unit] = told.event.side
            elif isinstance(told.event, ev.StepEnded):
                self._step = told.n + 1
        self._length = position.state.n = len(self.events)
        passages = list(story(self._open))
        rows = self._rows[-1:] = list(map(self._row, passages))
        # The story leaves out how the stacks settle after a move, and the cursor must not stop short of that.
        for step, row in {row["step"]: row for row in rows}.items():
            row["end"] = max(row["end"], self._imported_ends.get(step, 0))
        self._open = [told for told in self._open if told.n >= passages[-1].first.n]

    def _row(self, passage: Passage) -> Row:
        first, unit = passage.first.event, getattr(passage.told[-1].event, "unit", None)
        # Whoever keeps the log begins every order, and the last word is that of the side whose order it is.
        choices = [told.event for told in passage.told if told.event.type == "choice_made"]
        row: Row = {
            "n": passage.first.n,
            "end": passage.told[-1].n,
            "step": self._steps[passage.first.n],
            "kind": _KINDS.get(first.type, "other"),
            "side": getattr(choices[-1] if choices else first, "side", None) or self._unit_sides.get(unit),
            "unit": unit,
            "text": passage.text,
            "about": sorted({name for told in passage.told for name in self._subjects(told.event)}),
        }
        if isinstance(first, ev.DiceRolled):
            row["dice"] = cards.dice(dice_info(self._position.state.opening, first))
        return row

    def _subjects(self, event: ev.Event) -> list[str]:
        """The ids of the units and the casualty that an event involves."""
        words = (word for word in vars(event).values() if isinstance(word, str))
        units = [word for word in words if word in self._unit_sides and involves(event, word)]
        return [*units, event.casualty] if isinstance(event, ev.CasualtyChanged) else units
