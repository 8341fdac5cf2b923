"""Brings a game's units into line with VASSAL's pieces, by the fewest events."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hotwash.adapters.vassal.ids import Ids, slug
from hotwash.adapters.vassal.places import Places
from hotwash.adapters.vassal.reading.pieces import Piece
from hotwash.adapters.vassal.reading.table import Change
from hotwash.adapters.vassal.sides import UNCLAIMED, Sides
from hotwash.domain import events as ev
from hotwash.domain.appearance import MASK, Layer, Look, Spot, look_marker
from hotwash.domain.engine.emitter import Emitter
from hotwash.domain.model import Audience, Value
from hotwash.domain.state import State, Unit

KIND = "piece"
_PIECE = "_piece"
"""The trait that holds VASSAL's id for a unit."""

_INFERRED = "_inferred"
"""The trait that holds the side which the importer gave a unit. If it has another, the umpire gave it that."""

_OURS = ("_layers", "_spot", "_height", "called", "location", "masked", "hidden", "deck", "layer")
"""How the traits that the importer keeps begin. Any other is the umpire's, and is left alone."""


class _Wanted(NamedTuple):
    name: str
    place: str | None
    traits: dict[str, Value]
    seen_by: Audience
    mask: tuple[str, Look] | None
    """The name and look of what everyone sees in its place."""


def piece_name(piece: Piece) -> str:
    """The name that lasts when a piece is flipped or labelled. Some have only the one that their layers give."""
    return piece.basic_name.strip() or piece.name.strip() or "Piece"


def corrections(state: State) -> dict[str, str]:
    """The sides that the umpire has given pieces, by VASSAL's ids."""
    units = (unit for unit in (*state.units.values(), *state.gone.values()) if _PIECE in unit.traits)
    return {unit.traits.text(_PIECE): unit.side for unit in units if unit.side != unit.traits.text(_INFERRED)}


class Units:
    def __init__(self, out: Emitter, places: Places, sides: Sides, owners: Mapping[str, str]) -> None:
        self._out, self._state, self._places, self._sides, self._owners = out, out.state, places, sides, owners
        known = {**self._state.gone, **self._state.units}
        self._units = {unit.traits.text(_PIECE): key for key, unit in known.items() if _PIECE in unit.traits}
        masks = (unit.traits.text(MASK) for unit in known.values())
        self._ids = Ids([*known, *sides.all, *self._state.opening.map.places, *masks, "masked"])
        self._private = {window.id: window.window.seen_by for window in places.layout.windows}
        self.pictures: set[str] = set()
        """Those that the events so far have named."""

    def unit(self, piece: str) -> Unit | None:
        return self._state.units.get(self._units.get(piece, ""))

    def set_out(self, pieces: Mapping[str, Piece], fixed: Mapping[str, str]) -> None:
        """Make the whole position this one. `fixed` are sides that the umpire gave on another line."""
        for key in [key for key in self._units if key not in pieces]:
            self._remove(key)
        for piece in pieces.values():
            self._update(piece)
            self._reconsider(piece.id, fixed.get(piece.id))

    def follow(self, changes: Iterable[Change]) -> None:
        for before, after in changes:
            if after:
                self._update(after)
            elif before:
                self._remove(before.id)

    def _remove(self, piece: str) -> None:
        if unit := self.unit(piece):
            self._emit(ev.UnitRemoved, unit, fate="removed")
            self._clear_mask(unit)

    def _update(self, piece: Piece) -> None:
        wanted, unit = self._wanted(piece), self.unit(piece.id)
        if unit is None:
            unit = self._place(piece.id, wanted)
        else:
            self._change(unit, wanted)
        if wanted.mask:
            self._mark(look_marker(unit.traits.text(MASK)), wanted.mask[1].model_dump_json(exclude_defaults=True))
            self._mark(unit.traits.text(MASK), wanted.mask[0], unit.place)

    def audience(self, piece: Piece) -> Audience:
        """Those who may look in its window, and of those, the side of whoever masked or hid it."""
        private = self._private.get(piece.window or "")
        seen_by = None if private is None else tuple(sorted(map(self._sides.named, private)))
        if hider := piece.hidden_by or piece.masked_by:
            side = self._sides.of(hider)
            return both(seen_by, (side,) if side else ())
        return seen_by

    def _wanted(self, piece: Piece) -> _Wanted:
        located = self._places.locate(piece.window, piece.x, piece.y)
        spot = Spot(place=located.place.id, at=located.at) if located and located.at != located.place.at else None
        name = piece_name(piece)
        traits = self._look(piece.layers, spot, piece.height).traits()
        shown: dict[str, Value | None] = {
            "called": piece.name if piece.name.strip() != name else None,
            "location": located.name if located and located.name != located.place.name else None,
            "masked": bool(piece.masked_by),
            "hidden": bool(piece.hidden_by),
            "deck": piece.deck,
        }
        for number, level in enumerate(piece.levels, 1):
            shown["layer" if number == 1 else f"layer-{number}"] = level if level > 1 else None
        traits |= {trait: value for trait, value in shown.items() if value}
        mask = None
        if piece.masked_by and not piece.hidden_by and located and self._private[piece.window or ""] is None:
            mask = piece.mask_name or "A masked piece", self._look(piece.mask_layers, spot, piece.height)
        return _Wanted(name, located.place.id if located else None, traits, self.audience(piece), mask)

    def _look(self, layers: tuple[Layer, ...], spot: Spot | None, height: int) -> Look:
        self.pictures.update(layer.picture for layer in layers if layer.picture)
        return Look(layers=layers, spot=spot, height=height)

    def _place(self, piece: str, wanted: _Wanted) -> Unit:
        key = self._units[piece] = self._units.get(piece) or self._ids.fresh(slug(wanted.name, "the"))
        side, old = self._owners.get(piece) or self._sides.named(UNCLAIMED), self._state.gone.get(key)
        traits = wanted.traits | {_PIECE: piece, _INFERRED: old.traits.text(_INFERRED) if old else side}
        if wanted.mask:
            traits[MASK] = self._ids.fresh("masked")
        out = self._out
        out.emit(
            ev.UnitPlaced(
                cause=out.cause, rule=out.rule, seen_by=wanted.seen_by, unit=key, side=old.side if old else side,
                kind=KIND, name=wanted.name, place=wanted.place, strength=1, traits=traits,
            )
        )  # fmt: skip
        return self._state.units[key]

    def _change(self, unit: Unit, wanted: _Wanted) -> None:
        """It changes while only those see it who see it both before and after."""
        if (narrowed := both(unit.seen_by, wanted.seen_by)) != unit.seen_by:
            self._emit(ev.UnitConcealed, unit, known_to=narrowed)
        traits: dict[str, Value | None] = {
            name: None for name in unit.traits if name.startswith(_OURS) and name not in wanted.traits
        }
        traits |= {name: value for name, value in wanted.traits.items() if unit.traits.get(name) != value}
        if wanted.mask and MASK not in unit.traits:
            traits[MASK] = self._ids.fresh("masked")
        if wanted.name != unit.name:
            self._emit(ev.UnitChanged, unit, name=wanted.name)
        if traits:
            self._set_traits(unit, traits)
        if wanted.place != unit.place:
            self._emit(ev.UnitMoved, unit, origin=unit.place, place=wanted.place)
        if wanted.seen_by != unit.seen_by:
            whole = {key: getattr(unit, key) for key in ("side", "kind", "name", "place", "strength")}
            self._emit(ev.UnitRevealed, unit, seen_by=wanted.seen_by, traits=dict(unit.traits), **whole)
        if not wanted.mask and MASK in unit.traits:
            self._clear_mask(unit)
            self._emit(ev.UnitChanged, unit, traits={MASK: None})

    def _set_traits(self, unit: Unit, traits: dict[str, Value | None]) -> None:
        """A flip is told in the module's words where it has any, and else in ours."""
        text = None
        if "called" in traits:
            text = f"{unit.traits.text('called', unit.name)} is now {traits['called'] or unit.name}."
        elif any(name.startswith("layer") for name in traits):
            text = f"{unit.name} shows another face."
        cause = self._emit(ev.RuleApplied, unit, result="changed", text=text) if text else self._out.cause
        self._emit(ev.UnitChanged, unit, cause=cause, traits=traits)

    def _reconsider(self, piece: str, fixed: str | None) -> None:
        """Later logs may show whose a piece is. A side that the umpire gave it stands."""
        unit = self.unit(piece)
        assert unit is not None
        inferred = unit.traits.text(_INFERRED)
        if fixed and fixed != unit.side:
            self._emit(ev.UnitChanged, unit, rule="owner", side=fixed)
        elif not fixed and unit.side == inferred != (side := self._owners.get(piece, inferred)):
            self._emit(ev.UnitChanged, unit, rule="owner", side=side, traits={_INFERRED: side})

    def _clear_mask(self, unit: Unit) -> None:
        if marker := unit.traits.text(MASK):
            self._mark(marker, None)
            self._mark(look_marker(marker), None)

    def _mark(self, marker: str, value: str | None, place: str | None = None) -> None:
        old, out = self._state.marked.get(marker), self._out
        if (value, place) != ((old.value, old.place) if old else (None, None)):
            out.emit(ev.MarkerChanged(cause=out.cause, rule=out.rule, marker=marker, value=value, place=place))

    def _emit(self, shape: type[ev.Event], unit: Unit, **fields: object) -> int:
        usual = {"cause": self._out.cause, "rule": self._out.rule, "seen_by": unit.seen_by, "unit": unit.id}
        return self._out.emit(shape.model_validate(usual | fields))


def both(a: Audience, b: Audience) -> Audience:
    """Those who are in two audiences."""
    return b if a is None else a if b is None else tuple(side for side in a if side in b)
