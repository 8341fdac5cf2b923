"""The game at one moment. It changes only by applying an event: rules and projections share this one fold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple, TypeVar

from mypy_extensions import mypyc_attr

from hotwash.domain import events as ev
from hotwash.domain.errors import Impossible
from hotwash.domain.model import Audience, Value, Values, sees
from hotwash.domain.rulebook import SETUP, Rulebook

ALLOWED: Final = "_allowed"
"""The trait that holds a unit's allowances."""


@dataclass(slots=True)
class Unit:
    id: str
    side: str
    kind: str
    name: str
    place: str | None
    strength: int
    traits: Values
    """Replaced, never altered, so that copies of a state can share it."""
    seen_by: Audience = None
    fate: str | None = None
    """How it left the game, once it has."""

    @property
    def in_play(self) -> bool:
        return self.fate is None

    @property
    def at(self) -> str:
        """Its place, for rules that deal only with units on the map."""
        if self.place is None:
            raise Impossible(f"{self.id} is not on the map")
        return self.place

    @property
    def allowed(self) -> tuple[str, ...]:
        """The units and places that the umpire has put within its sight and range, each for one order."""
        return self.traits.words(ALLOWED) if ALLOWED in self.traits else ()

    def is_seen_by(self, side: str) -> bool:
        return sees(side, self.seen_by)

    def copy(self) -> "Unit":
        return Unit(self.id, self.side, self.kind, self.name, self.place, self.strength, self.traits, self.seen_by)


class Casualty(NamedTuple):
    """See `CasualtyChanged` for the fields."""

    id: str
    unit: str
    side: str
    name: str
    status: str
    men: int
    hit_by: str | None = None
    weapon: str | None = None
    place: str | None = None
    carrier: str | None = None
    fate: str | None = None
    seen_by: Audience = None


class Mark(NamedTuple):
    marker: str
    value: Value
    place: str | None
    seen_by: Audience


Thing = TypeVar("Thing", bound=Unit | Casualty | Mark)


class Index:
    """Searches of a state that have been made before. The fold drops each when its answer may have changed."""

    def __init__(self) -> None:
        self.by_side: dict[str, list[Unit]] = {}
        self.places: dict[str, set[str | None]] = {}
        self.by_kinds: dict[frozenset[str], list[Unit]] = {}
        self.by_statuses: dict[tuple[str, ...], list[Casualty]] = {}
        self.seen_units: dict[str, dict[str, Unit]] = {}
        self.seen_gone: dict[str, dict[str, Unit]] = {}
        self.seen_casualties: dict[str, dict[str, Casualty]] = {}
        self.seen_marks: dict[str, dict[str, Mark]] = {}
        self.seen_markers: dict[str, Values] = {}

    def drop_unit(self, unit: Unit) -> None:
        """It is joining or leaving the game, or a side."""
        self.by_side.pop(unit.side, None)
        self.places.pop(unit.side, None)
        for kinds in [kinds for kinds in self.by_kinds if unit.kind in kinds]:
            del self.by_kinds[kinds]
        self.seen_units.clear()

    def drop_status(self, status: str) -> None:
        for statuses in [statuses for statuses in self.by_statuses if status in statuses]:
            del self.by_statuses[statuses]
        self.seen_casualties.clear()


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(slots=True)
class State:
    opening: ev.GameStarted
    """Event 1, with the scenario and the rulebook that are in force now."""
    readings: dict[str, str]
    vp: dict[str, int]
    viewer: str | None = None
    """The side whose view this is. None is the umpire's, which holds everything."""
    n: int = 1
    turn: int = 0
    phase: str = SETUP
    phase_over: bool = False
    units: dict[str, Unit] = field(default_factory=dict)
    gone: dict[str, Unit] = field(default_factory=dict)
    casualties: dict[str, Casualty] = field(default_factory=dict)
    markers: Values = field(default_factory=Values)
    marked: dict[str, Mark] = field(default_factory=dict)
    """The same markers, each with its place and audience."""
    ending: ev.GameEnded | None = None
    acted: set[str] = field(default_factory=set)
    """The actors that have had a step in this phase."""
    steps: dict[str, int] = field(default_factory=dict)
    """The steps that each actor, and each `:phase`, has had in this turn."""
    dice_key: str | None = None
    has_secrets: bool = field(default=False, compare=False)
    edited: bool = field(default=False, compare=False)
    """Whether the umpire has made any edit, so that the position may be one that the rules could never reach."""
    _index: Index = field(default_factory=Index, compare=False, repr=False)

    @classmethod
    def start(cls, opening: ev.GameStarted, viewer: str | None = None) -> "State":
        """The state after event 1."""
        return cls(opening, dict(opening.readings), dict.fromkeys(opening.rulebook.sides, 0), viewer)

    @property
    def over(self) -> bool:
        return self.ending is not None

    def units_at(self, place: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.place == place]

    def units_of(self, side: str) -> list[Unit]:
        return self.roster(side).copy()

    def roster(self, side: str) -> list[Unit]:
        """As `units_of`, but for reading only, and quicker."""
        found = self._index.by_side.get(side)
        if found is None:
            found = self._index.by_side[side] = [unit for unit in self.units.values() if unit.side == side]
        return found

    def places_of(self, side: str) -> set[str | None]:
        """Where a side's units are. For reading only."""
        found = self._index.places.get(side)
        if found is None:
            found = self._index.places[side] = {unit.place for unit in self.roster(side)}
        return found

    def of_kinds(self, kinds: frozenset[str]) -> list[Unit]:
        """The units of these kinds. For reading only."""
        found = self._index.by_kinds.get(kinds)
        if found is None:
            found = self._index.by_kinds[kinds] = [unit for unit in self.units.values() if unit.kind in kinds]
        return found

    def with_status(self, *statuses: str) -> list[Casualty]:
        """The casualties that have any of these statuses. For reading only."""
        known = self._index.by_statuses
        found = known.get(statuses)
        if found is None:
            found = known[statuses] = [man for man in self.casualties.values() if man.status in statuses]
        return found

    def anyone(self, unit: str | None) -> Unit | None:
        """A unit by id, whether it is still in play or not."""
        return (self.units.get(unit) or self.gone.get(unit)) if unit else None

    def apply(self, event: ev.Event) -> None:
        fold = _FOLDS.get(type(event))
        if fold is not None:
            try:
                fold(self, event)
            except KeyError as missing:
                raise Impossible(f"event {self.n + 1} names {missing}, which is not in play") from None
        self.n += 1

    def copy(self) -> "State":
        return State(
            self.opening, self.readings.copy(), self.vp.copy(), self.viewer, self.n, self.turn, self.phase,
            self.phase_over, {name: unit.copy() for name, unit in self.units.items()}, self.gone.copy(),
            self.casualties.copy(), Values(self.markers), self.marked.copy(), self.ending, self.acted.copy(),
            self.steps.copy(), self.dice_key, self.has_secrets, self.edited,
        )  # fmt: skip

    def view(self, side: str) -> "State":
        """What a side knows now: the same as a fold of the events that it may see. For reading only."""
        index = self._index
        view = State(
            self.opening, self.readings, self.vp, side, self.n, self.turn, self.phase, self.phase_over,
            self.units, self.gone, self.casualties, self.markers, self.marked, self.ending,
            _index=Index() if self.has_secrets else index,
        )  # fmt: skip
        if self.has_secrets:
            view.units = _seen(self.units, side, index.seen_units)
            view.gone = _seen(self.gone, side, index.seen_gone)
            view.casualties = _seen(self.casualties, side, index.seen_casualties)
            view.marked = _seen(self.marked, side, index.seen_marks)
            if side not in index.seen_markers:
                index.seen_markers[side] = Values({name: self.markers[name] for name in view.marked})
            view.markers = index.seen_markers[side]
        return view


def _seen(things: dict[str, Thing], side: str, known: dict[str, dict[str, Thing]]) -> dict[str, Thing]:
    """Sorted, because even the order in which things came into the game may be a secret."""
    if side not in known:
        names = [name for name, thing in things.items() if thing.seen_by is None or side in thing.seen_by]
        known[side] = {name: things[name] for name in sorted(names)}
    return known[side]


def _key_dice(state: State, event: ev.DiceKeyed) -> None:
    state.dice_key = event.key
    if event.redeal and state.has_secrets:
        # Which hidden units have acted, and how many steps that took, are among the things that the side cannot know.
        hidden = {unit.id for unit in state.units.values() if not sees(event.redeal, unit.seen_by)}
        state.acted -= hidden
        state.steps = {actor: k for actor, k in state.steps.items() if actor not in hidden and actor[0] != ":"}


def _change_reading(state: State, event: ev.ReadingChanged) -> None:
    state.readings[event.reading] = event.value


def _change_rules(state: State, event: ev.RulesChanged) -> None:
    if part := changed_fixture(state.opening.rulebook, event.rulebook):
        raise Impossible(f"event {state.n + 1} changes the {part} of a game under way")
    state.opening = event.applied_to(state.opening)


def changed_fixture(old: Rulebook, new: Rulebook) -> str | None:
    """The part of a rulebook, if any, whose change would leave earlier events naming what is no longer there."""

    def fixtures(book: Rulebook) -> dict[str, object]:
        return {
            "sides": book.sides,
            "phases": list(book.phases),
            "kinds of unit": book.kinds.keys(),
            "casualty statuses": {name: status.grade for name, status in book.statuses.items()},
            "readings": {name: reading.values.keys() for name, reading in book.readings.items()},
            "optional rules": book.options.keys(),
        }

    return next((part for part, value in fixtures(old).items() if fixtures(new)[part] != value), None)


def _extend_rulebook(state: State, event: ev.RulebookExtended) -> None:
    state.opening = event.applied_to(state.opening)
    state.vp = dict.fromkeys(state.opening.rulebook.sides, 0) | state.vp


def _edit(state: State, _: ev.UmpireEdited) -> None:
    state.edited = True


def _start_turn(state: State, event: ev.TurnStarted) -> None:
    state.turn, state.phase = event.turn, next(iter(state.opening.rulebook.phases))
    state.steps.clear()


def _start_phase(state: State, event: ev.PhaseStarted) -> None:
    state.phase, state.phase_over = event.phase, False
    state.acted.clear()


def _end_phase(state: State, _: ev.PhaseEnded) -> None:
    state.phase_over = True


def _end_step(state: State, event: ev.StepEnded) -> None:
    if state.viewer is None:
        steps, phase = state.steps, ":" + state.phase
        steps[phase] = steps.get(phase, 0) + 1
        if actor := event.actor:
            state.acted.add(actor)
            steps[actor] = steps.get(actor, 0) + 1


def _end_game(state: State, event: ev.GameEnded) -> None:
    state.ending = event


def _place(state: State, event: ev.WholeUnit) -> None:
    if event.side not in state.vp:
        raise KeyError(event.side)
    traits = Values(event.traits or ())
    if replaced := state.units.get(event.unit):
        state._index.drop_unit(replaced)
    unit = state.units[event.unit] = Unit(
        event.unit, event.side, event.kind, event.name, event.place, event.strength, traits, event.seen_by
    )
    state._index.drop_unit(unit)
    if state.gone.pop(event.unit, None):
        state._index.seen_gone.clear()
    state.has_secrets |= event.seen_by is not None


def _reveal(state: State, event: ev.UnitRevealed) -> None:
    if event.unit in state.units:
        state.units[event.unit].seen_by = event.seen_by
        state._index.seen_units.clear()
    else:
        _place(state, event)


def _conceal(state: State, event: ev.UnitConcealed) -> None:
    state.units[event.unit].seen_by = event.known_to
    state._index.seen_units.clear()
    state.has_secrets = True
    if not sees(state.viewer, event.known_to):
        state._index.drop_unit(state.units.pop(event.unit))


def _move(state: State, event: ev.UnitMoved) -> None:
    unit = state.units[event.unit]
    unit.place = event.place
    state._index.places.pop(unit.side, None)


def _change(state: State, event: ev.UnitChanged) -> None:
    unit = state.units[event.unit]
    if (strength := event.strength) is not None:
        unit.strength = strength
    if event.name is not None:
        unit.name = event.name
    if event.side is not None:
        if event.side not in state.vp:
            raise KeyError(event.side)
        state._index.drop_unit(unit)
        unit.side = event.side
        state._index.drop_unit(unit)
    if changes := event.traits:
        traits = unit.traits = Values(unit.traits)
        for name, value in changes.items():
            if value is None:
                traits.pop(name, None)
            else:
                traits[name] = value


def _remove(state: State, event: ev.UnitRemoved) -> None:
    unit = state.gone[event.unit] = state.units.pop(event.unit)
    unit.fate = event.fate
    state._index.drop_unit(unit)
    state._index.seen_gone.clear()


def _casualty(state: State, e: ev.CasualtyChanged) -> None:
    if e.side not in state.vp:
        raise KeyError(e.side)
    if before := state.casualties.get(e.casualty):
        state._index.drop_status(before.status)
    state._index.drop_status(e.status)
    state.casualties[e.casualty] = Casualty(
        e.casualty, e.unit, e.side, e.name, e.status, e.men, e.hit_by, e.weapon, e.place, e.carrier, e.fate, e.seen_by
    )  # fmt: skip
    state.has_secrets |= e.seen_by is not None


def _mark(state: State, event: ev.MarkerChanged) -> None:
    state._index.seen_marks.clear()
    state._index.seen_markers.clear()
    if event.value is None:
        state.markers.pop(event.marker, None)
        state.marked.pop(event.marker, None)
    else:
        state.markers[event.marker] = event.value
        state.marked[event.marker] = Mark(event.marker, event.value, event.place, event.seen_by)
        state.has_secrets |= event.seen_by is not None


def _score(state: State, event: ev.PointsScored) -> None:
    state.vp[event.side] += event.points


_FOLDS: Final[dict[type, Callable[[State, Any], None]]] = {
    ev.DiceKeyed: _key_dice,
    ev.ReadingChanged: _change_reading,
    ev.RulesChanged: _change_rules,
    ev.RulebookExtended: _extend_rulebook,
    ev.UmpireEdited: _edit,
    ev.TurnStarted: _start_turn,
    ev.PhaseStarted: _start_phase,
    ev.PhaseEnded: _end_phase,
    ev.StepEnded: _end_step,
    ev.GameEnded: _end_game,
    ev.UnitPlaced: _place,
    ev.UnitRevealed: _reveal,
    ev.UnitConcealed: _conceal,
    ev.UnitMoved: _move,
    ev.UnitChanged: _change,
    ev.UnitRemoved: _remove,
    ev.CasualtyChanged: _casualty,
    ev.MarkerChanged: _mark,
    ev.PointsScored: _score,
}
