"""Which units, casualties and markers are drawn together, indexed so that an event need not walk them all."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain.appearance import MASK, marker_look, unit_look
from hotwash.domain.model import is_bookkeeping
from hotwash.domain.state import Casualty, Mark, State, Unit


class Thing(NamedTuple):
    kind: Literal["unit", "marker"]
    id: str


Group: TypeAlias = str | Thing | None
"""What is laid out as one: a place, the units off the map, or a single piece that has an exact spot."""


@dataclass
class Stack:
    """The units, casualties and markers of one group."""

    place: str | None
    units: list[Unit] = field(default_factory=list)
    lying: list[Casualty] = field(default_factory=list)
    markers: list[Mark] = field(default_factory=list)
    held: dict[str, list[Casualty]] = field(default_factory=dict)
    """The casualties that each unit has with it."""


class Contents:
    """The stacks of a state. It must be told of each unit, marker or casualty that has changed."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._groups: dict[Thing, Group] = {}
        self._things: dict[Group, dict[Thing, None]] = defaultdict(dict)
        self._masks: dict[str, str] = {}
        self._covering = Counter[str]()
        """For each marker that stands in for a masked unit, whether the unit itself is in view."""
        self._positions: dict[str, list[str | Thing]] = {}
        self._casualties: dict[Group, set[str]] = defaultdict(set)
        """Each is under his own place and under the unit that may have him."""
        for unit in state.units:
            self.unit_changed(unit)
        for marker in state.marked:
            self.marker_changed(marker)
        for casualty in state.casualties:
            self.casualty_changed(casualty)

    def stacks(self) -> Iterator[Stack]:
        groups = dict.fromkeys([*self._things, *(key for key in self._casualties if isinstance(key, str))])
        return (stack for stack in map(self.stack, groups) if stack.units or stack.markers or stack.lying)

    def stack(self, group: Group) -> Stack:
        state, things = self._state, self._things.get(group, {})
        units = [state.units[thing.id] for thing in things if thing.kind == "unit"]
        markers = [state.marked[t.id] for t in things if t.kind == "marker" and not self.is_covered(t.id)]
        if isinstance(group, Thing):
            stack = Stack(units[0].place if units else markers[0].place if markers else None, units, [], markers)
        else:
            stack = Stack(group, units, self._men(group, None), markers)
        stack.held = {unit.id: men for unit in units if (men := self._men(Thing("unit", unit.id), unit.id))}
        return stack

    def is_covered(self, marker: str) -> bool:
        """Whether a marker stands in for a unit that is itself in view."""
        return self._covering[marker] > 0

    def group_of(self, thing: Thing) -> set[Group]:
        """Its group, if it is drawn."""
        return {self._groups[thing]} if thing in self._groups else set()

    def unit_changed(self, name: str) -> set[Group]:
        """Note a change, and give the groups that must be drawn again, as the next two methods do."""
        thing, unit = Thing("unit", name), self._state.units.get(name)
        spot = unit_look(unit.traits).spot if unit else None
        place = unit.place if unit else None
        groups = self._file(thing, bool(unit), thing if spot and spot.place == place else place)
        groups.update(filter(None, (self._state.casualties[man].place for man in self._casualties.get(thing, ()))))
        old, new = self._masks.pop(name, ""), unit.traits.text(MASK) if unit else ""
        if new:
            self._masks[name] = new
        if old != new:
            self._covering.update({old: -1, new: 1})
            groups |= self.group_of(Thing("marker", old)) | self.group_of(Thing("marker", new))
        return groups

    def marker_changed(self, name: str) -> set[Group]:
        thing, marked = Thing("marker", name), self._state.marked.get(name)
        place = marked.place if marked and not is_bookkeeping(name) else None
        spot = marker_look(self._state.markers, name).spot if place else None
        return self._file(thing, bool(place), thing if spot and spot.place == place else place)

    def casualty_changed(self, name: str) -> set[Group]:
        man, before = self._state.casualties[name], self._positions.get(name, [])
        holder = _holder(self._state, man)
        after = self._positions[name] = [key for key in (man.place, holder and Thing("unit", holder)) if key]
        for key in before:
            self._casualties[key].remove(name)
        for key in after:
            self._casualties[key].add(name)
        return {group for key in before + after for group in (self.group_of(key) if isinstance(key, Thing) else [key])}

    def _file(self, thing: Thing, drawn: bool, group: Group) -> set[Group]:
        before = self.group_of(thing)
        if before != ({group} if drawn else set()):
            if before:
                del self._things[self._groups.pop(thing)][thing]
            if drawn:
                self._groups[thing], self._things[group][thing] = group, None
        return before | self.group_of(thing)

    def _men(self, position: Group, holder: str | None) -> list[Casualty]:
        men = (self._state.casualties[name] for name in sorted(self._casualties.get(position, ())))
        return [man for man in men if _whereabouts(self._state, man) == (True, holder)]


def grade(state: State, casualty: Casualty) -> str:
    status = state.opening.rulebook.statuses.get(casualty.status)
    return status.grade if status else "down"


def _holder(state: State, casualty: Casualty) -> str:
    return casualty.carrier or (casualty.unit if grade(state, casualty) == "hurt" else "")


def _whereabouts(state: State, casualty: Casualty) -> tuple[bool, str | None]:
    """Whether a casualty is drawn, and on whose counter if he does not lie alone."""
    if grade(state, casualty) == "fit":
        return False, None
    if holder := state.units.get(_holder(state, casualty)):
        return casualty.fate is None, holder.id
    return grade(state, casualty) != "hurt" and casualty.place is not None, None
