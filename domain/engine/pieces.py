"""What rules do to the pieces. Each method emits the events that say so."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, TypeAlias, TypedDict, Unpack

from hotwash.domain import events as ev
from hotwash.domain.engine.emitter import Emitter
from hotwash.domain.engine.fast_events import unchecked
from hotwash.domain.errors import Impossible
from hotwash.domain.model import Audience, Value, titled
from hotwash.domain.state import ALLOWED, Casualty, Unit

_unit_changed: Final = unchecked(ev.UnitChanged)
_unit_moved: Final = unchecked(ev.UnitMoved)
_unit_placed: Final = unchecked(ev.UnitPlaced)
_casualty_changed: Final = unchecked(ev.CasualtyChanged)
_marker_changed: Final = unchecked(ev.MarkerChanged)
_phase_ended: Final = unchecked(ev.PhaseEnded)
_unit_removed: Final = unchecked(ev.UnitRemoved)
_unit_revealed: Final = unchecked(ev.UnitRevealed)
_unit_concealed: Final = unchecked(ev.UnitConcealed)

Edited: TypeAlias = tuple[Literal["moved", "removed", "casualty", "marker"], str]


class CasualtyChanges(TypedDict, total=False):
    men: int
    hit_by: str | None
    weapon: str | None
    place: str | None
    carrier: str | None
    fate: str | None
    seen_by: Audience


class Pieces(Emitter):
    def place(
        self,
        unit: str,
        side: str,
        kind: str,
        place: str | None,
        *,
        strength: int | None = None,
        name: str | None = None,
        traits: Mapping[str, Value] | None = None,
    ) -> Unit:
        """Bring a unit into the game, with its kind's strength and traits unless given others."""
        if unit in self.state.units:
            raise Impossible(f"{unit} is already in play")
        fresh = self.state.opening.rulebook.kinds[kind]
        self.emit(
            _unit_placed(
                cause=self.cause,
                rule=self.rule,
                seen_by=self.audience,
                unit=unit,
                side=side,
                kind=kind,
                name=name or titled(unit),
                place=place,
                strength=fresh.strength if strength is None else strength,
                traits={**fresh.traits, **(traits or {})} or None,
            )
        )
        return self.state.units[unit]

    def move(self, unit: Unit, place: str | None, *, via: Sequence[str] = (), how: str | None = None) -> int:
        return self.emit(
            _unit_moved(
                cause=self.cause,
                rule=self.rule,
                seen_by=unit.seen_by,
                unit=unit.id,
                origin=unit.place,
                place=place,
                via=tuple(via) or None,
                how=how,
            )
        )

    def change(
        self, unit: Unit, /, *, strength: int | None = None, name: str | None = None, **traits: Value | None
    ) -> None:
        """Set a unit's strength, name or traits. None drops a trait. Changing nothing logs nothing."""
        changed = {trait: value for trait, value in traits.items() if unit.traits.get(trait) != value} if traits else {}
        strength = None if strength == unit.strength else strength
        if changed or strength is not None or name is not None:
            self.emit(
                _unit_changed(
                    cause=self.cause,
                    rule=self.rule,
                    seen_by=unit.seen_by,
                    unit=unit.id,
                    strength=strength,
                    name=name,
                    traits=changed or None,
                )
            )

    def set_allowed(self, unit: Unit, targets: Sequence[str]) -> None:
        self.change(unit, strength=None, name=None, **{ALLOWED: tuple(targets) or None})

    def give(self, unit: Unit, side: str) -> None:
        """Make a unit another side's. Who sees it does not change."""
        self.emit(ev.UnitChanged(cause=self.cause, rule=self.rule, seen_by=unit.seen_by, unit=unit.id, side=side))

    def remove(self, unit: Unit, fate: str) -> int:
        """Take a unit out of the game. The fate follows "is" in the story: `wiped out`, `extracted`."""
        return self.emit(_unit_removed(cause=self.cause, rule=self.rule, seen_by=unit.seen_by, unit=unit.id, fate=fate))

    def reveal(self, unit: Unit, *sides: str) -> None:
        """Show a hidden unit to these sides as well, or with none named, to everyone."""
        if unit.seen_by is None or (sides and set(sides) <= set(unit.seen_by)):
            return
        self.emit(
            _unit_revealed(
                cause=self.cause,
                rule=self.rule,
                seen_by=tuple(sorted({*unit.seen_by, *sides})) if sides else None,
                unit=unit.id,
                side=unit.side,
                kind=unit.kind,
                name=unit.name,
                place=unit.place,
                strength=unit.strength,
                traits=dict(unit.traits) or None,
            )
        )

    def conceal(self, unit: Unit) -> None:
        """Hide a unit from all but its own side."""
        known_to = (unit.side,)
        if unit.seen_by != known_to:
            self.emit(
                _unit_concealed(cause=self.cause, rule=self.rule, seen_by=unit.seen_by, unit=unit.id, known_to=known_to)
            )

    def casualty(
        self,
        unit: Unit,
        status: str,
        *,
        men: int = 1,
        hit_by: Unit | str | None = None,
        weapon: str | None = None,
        carrier: str | None = None,
        name: str | None = None,
        lies: bool = True,
    ) -> Casualty:
        """Open a casualty's record, and take its `men` out of the unit. One who fights on has `men=0`.

        With no carrier he `lies` on the map where he fell, unless the rules have no further use for him.
        """
        known = self.state.casualties
        number = 1
        while f"{unit.id}-casualty-{number}" in known:
            number += 1
        firer = hit_by.id if isinstance(hit_by, Unit) else hit_by
        place = unit.place if lies and not carrier else None
        record = Casualty(
            f"{unit.id}-casualty-{number}", unit.id, unit.side, name or unit.name, status, men,
            firer, weapon, place, carrier, None, unit.seen_by,
        )  # fmt: skip
        self._write(record, men)
        return record

    def set_casualty(
        self, casualty: Casualty, status: str | None = None, **changes: Unpack[CasualtyChanges]
    ) -> Casualty:
        """Update a casualty's record. A change in its `men` comes out of his unit, or goes back to it."""
        before = self.state.casualties[casualty.id]
        after = before._replace(status=status or before.status, **changes)
        if after != before:
            self._write(after, after.men - before.men)
        return after

    def _write(self, casualty: Casualty, men_out: int) -> None:
        self.emit(
            _casualty_changed(
                cause=self.cause,
                rule=self.rule,
                seen_by=casualty.seen_by,
                casualty=casualty.id,
                unit=casualty.unit,
                side=casualty.side,
                name=casualty.name,
                status=casualty.status,
                men=casualty.men,
                hit_by=casualty.hit_by,
                weapon=casualty.weapon,
                place=casualty.place,
                carrier=casualty.carrier,
                fate=casualty.fate,
            )
        )
        if men_out and (unit := self.state.units.get(casualty.unit)):
            self.change(unit, strength=unit.strength - men_out)

    def mark(self, marker: str, value: Value | None, *, place: str | None = None) -> None:
        """Set a marker, or clear it with None. Inside `secretly`, it is a secret."""
        old = self.state.marked.get(marker)
        if old and (value is None or (self.audience is not None and self.audience != old.seen_by)):
            # Whoever saw the old value must not go on believing it.
            self.emit(_marker_changed(cause=self.cause, rule=self.rule, seen_by=old.seen_by, marker=marker))
            old = None
        if value is not None and (not old or (old.value, old.place, old.seen_by) != (value, place, self.audience)):
            self.emit(
                _marker_changed(
                    cause=self.cause, rule=self.rule, seen_by=self.audience, marker=marker, value=value, place=place
                )
            )

    def score(self, side: str, points: int, rule: str | None, reason: str, *, unit: str | None = None) -> None:
        """Add a line to the ledger. Everyone sees the score."""
        if points:
            self.emit(ev.PointsScored(cause=self.cause, rule=rule, side=side, points=points, reason=reason, unit=unit))

    def edited(self) -> list[Edited]:
        """For `settle`: what the umpire's edit has just done, each with the id of its unit, casualty or marker."""
        done: list[Edited] = []
        for event in self.events[self.step_start :]:
            match event if event.cause == self.cause else None:
                case ev.UnitMoved(unit=unit):
                    done.append(("moved", unit))
                case ev.UnitRemoved(unit=unit):
                    done.append(("removed", unit))
                case ev.CasualtyChanged(casualty=casualty):
                    done.append(("casualty", casualty))
                case ev.MarkerChanged(marker=marker):
                    done.append(("marker", marker))
        return done

    def end_phase(self) -> None:
        self.emit(_phase_ended(cause=self.cause))
