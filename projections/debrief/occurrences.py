"""The events that a debrief may tell, each with who and where as they stood at the time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.model import is_bookkeeping
from hotwash.domain.state import State
from hotwash.projections.debrief.control import places_taken
from hotwash.projections.phrases import fate_name, marker_name, spaced, status_name, unit_name, word_name
from hotwash.projections.sentences import sentence
from hotwash.projections.views import opening_of, seen

Kind: TypeAlias = Literal[
    "hit",
    "condition",
    "fate",
    "removal",
    "points",
    "control",
    "progress",
    "move",
    "arrival",
    "reveal",
    "chat",
    "roll",
    "report",
    "caution",
    "edit",
]


_IMPORTED: dict[str, Kind] = {"said": "chat", "changed": "report", "reported": "report", ev.CAUTION: "caution"}


class Actor(NamedTuple):
    """A unit, or a casualty who has a name of his own. A `figure` is one man."""

    id: str
    name: str
    side: str
    kind: str
    place: str | None
    figure: bool


@dataclass
class Occurrence:
    """`word` is a status, a fate, a reason or a sentence. A hit has the status that its turn left him in."""

    kind: Kind
    n: int
    turn: int
    side: str = ""
    word: str = ""
    units: tuple[Actor, ...] = ()
    place: str | None = None
    by: Actor | None = None
    weapon: str = ""
    casualty: str = ""
    grade: str = ""
    amount: int = 0
    """The men or strength of a casualty, or the total of a roll."""
    rule: str | None = None
    """Or for progress, the name of the list that `word` was added to."""
    imported: bool = False
    after_hit: int | None = None
    """For a removal: the hit that left the unit with no strength."""
    points: Counter[str] = field(default_factory=Counter)
    """What each side scored by it."""

    @property
    def unit(self) -> Actor:
        return self.units[0]

    @property
    def man(self) -> str:
        """Whom a casualty record is about. A figure who is patched up and hit again has several records."""
        return f"{self.unit.id} {self.unit.name}" if self.unit.figure else self.casualty


def occurrences(events: Sequence[ev.Event], side: str | None = None) -> list[Occurrence]:
    """In order, from the events that a side may see."""
    reader = _Reader(State.start(opening_of(events), side))
    for n, event in seen(events, side):
        reader.state.n = n - 1
        reader.read(event)
        reader.state.apply(event)
    names = {unit.name for unit in (*reader.state.units.values(), *reader.state.gone.values())}
    return [one for one in reader.found if not _is_bookkeeping(one, names, reader.shrunk)]


def _is_bookkeeping(one: Occurrence, names: set[str], shrunk: set[str]) -> bool:
    """A unit that became another is not lost, and a list that also shrinks is a pool, not a record of progress."""
    if one.kind == "removal" and not one.points:
        return any(one.word.endswith(f" {name}") for name in names)
    return one.kind == "progress" and one.rule in shrunk


def _captivity(before: str, after: str) -> str | None:
    """A wounded man who changes hands has no new wound, though both statuses speak of one."""
    was_held, is_held = ("captured" in status.lower() for status in (before, after))
    return None if was_held == is_held else "captured" if is_held else "freed"


class _Reader:
    """Reads each event against the state just before it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.found: list[Occurrence] = []
        self.shrunk: set[str] = set()
        self._full: dict[str, int] = {}
        self._this_turn: dict[str, Occurrence] = {}
        self._may_score: dict[str | int | None, Occurrence] = {}
        """What has befallen a unit since the last order or roll, by the unit and by its cause."""
        self._imported = False
        self._unplayed: set[int | None] = set()
        """A caution and all that follows from it, such as the pieces that differ across a gap."""

    def read(self, event: ev.Event) -> None:
        if isinstance(event, ev.WholeUnit):
            self._full[event.unit] = max(event.strength, self._full.get(event.unit, 0))
        if event.cause in self._unplayed and not isinstance(event, ev.CasualtyChanged | ev.PointsScored):
            self._unplayed.add(self.state.n + 1)
            return
        if isinstance(event, ev.Answer | ev.StepEnded):
            self._may_score.clear()
        if self._imported:
            self._imported_play(event)
        match event:
            case ev.TurnStarted():
                self._this_turn.clear()
            case ev.StepImported() | ev.StepEnded():
                self._imported = isinstance(event, ev.StepImported)
            case ev.CasualtyChanged():
                self._casualty(event)
            case ev.PointsScored():
                self._points(event)
            case ev.UnitRemoved():
                self._removal(event)
            case ev.UnitMoved(place=str()) if self.state.turn:
                self._about("move" if event.origin else "arrival", event.unit).place = event.place
            case ev.UnitPlaced(place=str()) | ev.UnitRevealed(place=str()) if self.state.turn:
                self._appearance(event)
            case ev.MarkerChanged():
                self._marker(event)
            case ev.UmpireEdited() | ev.ReadingChanged() | ev.RulesChanged():
                self._add("edit", word=sentence(event, self.state))

    def _imported_play(self, event: ev.Event) -> None:
        if isinstance(event, ev.DiceRolled):
            self._add("roll", event.side, event.player or "").amount = sum(event.faces)
        elif isinstance(event, ev.RuleApplied) and event.text and event.result in _IMPORTED:
            self._add(_IMPORTED[event.result], word=event.text).rule = event.rule
            if event.result == ev.CAUTION:
                self._unplayed.add(self.state.n + 1)

    def _add(self, kind: Kind, side: str = "", word: str = "") -> Occurrence:
        self.found.append(Occurrence(kind, self.state.n + 1, self.state.turn, side, word, imported=self._imported))
        return self.found[-1]

    def _about(self, kind: Kind, unit: str, word: str = "") -> Occurrence:
        actor = self._actor(unit) or Actor(unit, "an unseen unit", "", "", None, figure=False)
        one = self._add(kind, actor.side, word)
        one.units, one.place = (actor,), actor.place
        return one

    def _actor(self, name: str | None) -> Actor | None:
        if not (unit := self.state.anyone(name)):
            return None
        book = self.state.opening.rulebook
        figure = book.strength == "men" and max(unit.strength, self._full.get(unit.id, 0)) <= 1
        kind = book.kinds[unit.kind].name if unit.kind in book.kinds else ""
        return Actor(unit.id, unit_name(self.state, unit), unit.side, kind, unit.place, figure)

    def _appearance(self, event: ev.WholeUnit) -> None:
        if isinstance(event, ev.UnitPlaced) and event.seen_by is not None and not self._imported:
            return  # It is told when it is revealed.
        kinds = self.state.opening.rulebook.kinds
        one = self._add("arrival" if isinstance(event, ev.UnitPlaced) else "reveal", event.side)
        kind = kinds[event.kind].name if event.kind in kinds else ""
        one.units = (Actor(event.unit, unit_name(self.state, event), event.side, kind, event.place, figure=False),)
        one.place = event.place

    def _removal(self, event: ev.UnitRemoved) -> None:
        one, unit = self._about("removal", event.unit, spaced(event.fate)), self.state.anyone(event.unit)
        if unit and not unit.strength:
            records = [record for record in self._this_turn.values() if record.unit.id == unit.id]
            one.after_hit = max((record.n for record in records if record.kind == "hit"), default=None)
            if records and one.unit.figure and not one.after_hit:  # his own record has said it
                self.found.pop()
                return
        self._befell(event, one)

    def _befell(self, event: ev.CasualtyChanged | ev.UnitRemoved, one: Occurrence) -> None:
        for key in (event.unit, event.cause):
            if key and (isinstance(event, ev.CasualtyChanged) or key not in self._may_score):
                self._may_score[key] = one

    def _casualty(self, event: ev.CasualtyChanged) -> None:
        before, book = self.state.casualties.get(event.casualty), self.state.opening.rulebook
        one, status = self._this_turn.get(event.casualty), book.statuses[event.status]
        if before is None or (event.hit_by, event.weapon) != (before.hit_by, before.weapon):
            one = self._record("hit", event)
            one.by, one.weapon = self._actor(event.hit_by), word_name(self.state, event.weapon) if event.weapon else ""
        elif event.status == before.status:
            one = None
        elif one is None or (book.strength == "points" and not status.out):
            one = self._record("condition", event)
        if one:
            name = status_name(self.state.opening, event.status)
            one.word, one.grade = name if name[1:2].isupper() else name[:1].lower() + name[1:], status.grade
            if one.kind == "condition" and before and status.grade != "dead":
                one.word = _captivity(status_name(self.state.opening, before.status), name) or one.word
            self._this_turn[event.casualty] = one
            self._befell(event, one)
        if event.fate and event.fate != (before and before.fate):
            one = self._record("fate", event)
            one.word, one.grade = fate_name(event.fate), status.grade
            self._befell(event, one)

    def _record(self, kind: Kind, event: ev.CasualtyChanged) -> Occurrence:
        one, owner = self._about(kind, event.unit), self.state.anyone(event.unit)
        one.side, one.casualty, one.amount = event.side, event.casualty, max(event.men, 1)
        one.place = one.place or event.place
        if kind != "hit" and (
            before := self.state.casualties.get(event.casualty)
        ):  # he may be far from his unit by now
            carrier = self.state.anyone(before.carrier)
            one.place = carrier.place if carrier else before.place or one.place
        if owner is None or owner.name != event.name:
            one.units = (one.unit._replace(name=event.name, side=event.side, figure=one.amount == 1),)
        return one

    def _points(self, event: ev.PointsScored) -> None:
        one = self._may_score.get(event.unit) or self._may_score.get(event.cause)
        if one is None:
            one = self._add("points", event.side, event.reason.rstrip("."))
            one.rule = event.rule
            if actor := self._actor(event.unit):
                one.units, one.place = (actor,), actor.place
        one.points[event.side] += event.points

    def _marker(self, event: ev.MarkerChanged) -> None:
        old, value = self.state.markers.get(event.marker), event.value
        before = old if isinstance(old, tuple) else ()
        added = [word for word in value if word not in before] if isinstance(value, tuple) else []
        if not set(before) <= set(value if isinstance(value, tuple) else ()):
            self.shrunk.add(marker_name(self.state, event.marker, event.place))
        if taken := self.state.turn and places_taken(self.state, event, added):
            for side, place in taken:
                self._add("control", side).place = place
        elif added and not is_bookkeeping(event.marker):
            label = marker_name(self.state, event.marker, event.place)
            for word in added:
                one = self._add("progress", word=word_name(self.state, word))
                one.rule, one.place = label, word if word in self.state.opening.map.places else None
