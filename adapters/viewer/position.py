"""The named values that display a position, each recomputed only when an event affects it."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from hotwash.adapters.drawing.arrows import Arrow, arrow_for, arrow_svg
from hotwash.adapters.drawing.contents import Contents, Group, Thing
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.drawing.stacks import pieces
from hotwash.adapters.viewer import page_types as page
from hotwash.domain import events as ev
from hotwash.domain.appearance import SPOT, VASSAL, Spot, look_marker, marker_look, marker_of, unit_look
from hotwash.domain.maps.grids import Point
from hotwash.domain.model import is_bookkeeping
from hotwash.domain.state import Casualty, State, Unit
from hotwash.projections.losses import men_lost
from hotwash.projections.phrases import (
    casualty_name,
    fate_name,
    marker_text,
    name_of,
    namesakes,
    phase_name,
    status_name,
    traits_text,
    unit_name,
)
from hotwash.projections.pieces import piece_traits

Change: TypeAlias = tuple[str, page.TrackValue]
"""A name such as `unit/alpha`, and its new value. None means that it is gone."""

MOST_ARROWS = 6


class Drawings:
    """Numbers SVG fragments, so that each is sent to the page once."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.fragments: list[str] = []
        self._numbers: dict[str, int] = {}

    def number(self, fragment: str) -> int:
        if fragment not in self._numbers:
            self._numbers[fragment] = len(self.fragments)
            self.fragments.append(fragment)
        return self._numbers[fragment]


class PositionView:
    """Applies events to a state, and yields the display values that each one changes."""

    def __init__(self, state: State, drawings: Drawings) -> None:
        self.state = state
        self._drawings = drawings
        self._contents = Contents(state)
        self._piece_names: dict[Group, set[str]] = {}
        self._points: dict[str | None, Point | None] = {}
        self._masks: dict[str, Point | None] = {}
        self._losses = Counter[str]()
        self._arrows: list[Arrow] = []
        self._step_over = False
        self._imported: dict[str, Point | None] | None = None
        """In an imported step, where each unit that it changes began. One move may take several events."""

    def apply(self, n: int, event: ev.Event) -> Iterator[Change]:
        """Apply an event, and yield each value that it may have changed."""
        state, renamed = self.state, self._namesakes(event)
        if isinstance(event, ev.CasualtyChanged) and (before := state.casualties.get(event.casualty)):
            self._losses[before.side] -= men_lost(state, before)
        mask = marker_of(event.marker) if isinstance(event, ev.MarkerChanged) else ""
        stood = self._standing(mask)
        state.n = n - 1
        state.apply(event)
        groups = self._regrouped(event)
        yield from self._panel_changes(event)
        for unit in filter(None, map(state.anyone, sorted(renamed | self._namesakes(event)))):
            yield f"unit/{unit.id}", self._unit(unit)
            groups |= self._contents.group_of(Thing("unit", unit.id))
        start = self._points.get(event.unit) if isinstance(event, ev.UnitMoved | ev.DiceRolled) else None
        if self._imported is not None and isinstance(event, ev.UnitMoved | ev.UnitChanged):
            start = self._imported.setdefault(event.unit, self._points.get(event.unit))
        if stood:
            start = self._masks[mask] if self._imported is None else self._imported.setdefault(mask, self._masks[mask])
        if groups:
            yield from self._piece_changes(groups)
        yield from self._arrow_changes(event, start, self._mask_arrow(mask, stood, start))

    def _standing(self, mask: str) -> tuple[str, Spot | None] | None:
        """Where a mask is, if this view draws it in place of its piece."""
        marked = self.state.marked.get(mask)
        if marked and marked.place and mask in self._masks:
            return marked.place, marker_look(self.state.markers, mask).spot
        return None

    def _mask_arrow(self, mask: str, stood: tuple[str, Spot | None] | None, start: Point | None) -> Arrow | None:
        """It has no side's colour, since a mask need not show whose it is."""
        if stood and (stands := self._standing(mask)) and stands != stood:
            return Arrow(mask, "", (stood[0], stands[0]), start=start, end=self._masks[mask])
        return None

    def _namesakes(self, event: ev.Event) -> set[str]:
        """The units that share a name with one that comes, goes out of sight or is renamed, and so are told apart."""
        naming = ev.WholeUnit | ev.UnitConcealed | ev.UnitChanged
        if isinstance(event, naming) and getattr(event, "name", True) and (unit := self.state.anyone(event.unit)):
            return {other.id for other in namesakes(self.state, unit.name) if other is not unit}
        return set()

    def _regrouped(self, event: ev.Event) -> set[Group]:
        """Where the thing that an event has changed was drawn, and where it is drawn now."""
        match event:
            case ev.WholeUnit() | ev.UnitMoved() | ev.UnitChanged() | ev.UnitRemoved() | ev.UnitConcealed():
                return self._contents.unit_changed(event.unit)
            case ev.CasualtyChanged():
                return self._contents.casualty_changed(event.casualty)
            case ev.MarkerChanged():
                return self._contents.marker_changed(marker_of(event.marker))
        return set()

    def _piece_changes(self, groups: set[Group]) -> Iterator[Change]:
        now, before = dict[str, page.Piece](), set[str]()
        for group in sorted(groups, key=str):
            stack, here = self._contents.stack(group), dict[str, page.Piece]()
            for piece in pieces(self._drawings.sheet, self.state, stack):
                shown = here[f"piece/{piece.kind}/{piece.id}"] = {
                    "svg": self._drawings.number(piece.face),
                    "title": piece.title,
                    "at": piece.at and [round(piece.at[0]), round(piece.at[1]), round(piece.scale, 2), piece.layer],
                    "place": stack.place,
                }
                if piece.spot:
                    shown["stack"] = "{:.0f},{:.0f}".format(*piece.spot)
                if piece.kind == "unit":
                    self._points[piece.id] = piece.at
                elif piece.kind == "marker" and look_marker(piece.id) in self.state.markers:
                    self._masks[piece.id] = piece.at
            before |= self._piece_names.get(group, set())
            self._piece_names[group] = set(here)
            now |= here
        for name in sorted(before - now.keys()):
            self._masks.pop(name.removeprefix("piece/marker/"), None)
            yield name, None
        yield from now.items()

    def _panel_changes(self, event: ev.Event) -> Iterator[Change]:
        state = self.state
        match event:
            case ev.GameStarted() | ev.TurnStarted() | ev.PhaseStarted() | ev.GameEnded():
                phase = "" if isinstance(event, ev.TurnStarted) else phase_name(state.opening, state.phase)
                result = state.ending.result if state.ending else None
                yield "clock/now", page.Clock(turn=state.turn, phase=phase, result=result)
            case ev.WholeUnit() | ev.UnitMoved() | ev.UnitChanged() | ev.UnitRemoved() | ev.UnitConcealed():
                unit = state.anyone(event.unit)
                yield f"unit/{event.unit}", self._unit(unit) if unit else None
            case ev.CasualtyChanged():
                casualty = state.casualties[event.casualty]
                self._losses[event.side] += men_lost(state, casualty)
                # The first of a unit is numbered once there is a second.
                first = state.casualties.get(f"{event.unit}-casualty-1") if event.casualty.endswith("-2") else None
                yield from ((f"casualty/{man.id}", self._casualty(man)) for man in (first, casualty) if man)
                yield f"losses/{event.side}", self._losses[event.side]
            case ev.MarkerChanged() if not is_bookkeeping(name := marker_of(event.marker)):
                # One that has a look stands in for a piece, and is not a marker to a player.
                marked = None if look_marker(name) in state.markers else state.marked.get(name)
                listed = marked and marked.value is not False and (marked.value or marked.value == 0)
                yield (
                    f"marker/{name}",
                    marker_text(state, name, marked.value, marked.place) if marked and listed else None,
                )
            case ev.PointsScored():
                yield f"score/{event.side}", state.vp[event.side]

    def _arrow_changes(self, event: ev.Event, start: Point | None, masked: Arrow | None) -> Iterator[Change]:
        """The arrows to show. A step's arrows stay until the next action, so that the last move remains visible."""
        if arrow := arrow_for(event, self.state) or self._shift(event, start):
            aim = event.against if isinstance(event, ev.DiceRolled) else arrow.unit
            arrow = arrow._replace(start=start, end=self._points.get(aim) if aim in self.state.units else None)
        arrow = arrow or masked
        moved_on = isinstance(event, ev.DiceRolled) or (isinstance(event, ev.ChoiceMade) and event.by != ev.FORCED)
        if isinstance(event, ev.StepImported):
            self._imported = {}
        elif isinstance(event, ev.StepEnded):
            self._step_over, self._imported = True, None
        elif arrow or (self._step_over and moved_on):
            replaced = arrow.unit if arrow and self._imported is not None else None
            others = [old for old in self._arrows if old != arrow and old.unit != replaced]
            kept = [] if self._step_over else others[1 - MOST_ARROWS :]
            self._arrows, self._step_over = [*kept, arrow] if arrow else [], False
            fragments = [arrow_svg(self._drawings.sheet, self.state, shown) for shown in self._arrows]
            yield "arrows/now", [self._drawings.number(fragment) for fragment in fragments if fragment]

    def _shift(self, event: ev.Event, start: Point | None) -> Arrow | None:
        """The arrow for a move within one place, which on a map with no grid is every move."""
        if start and isinstance(event, ev.UnitChanged) and SPOT in (event.traits or ()):
            unit = self.state.units[event.unit]
            if (spot := unit_look(unit.traits).spot) and spot.place == unit.place:
                return Arrow(unit.id, unit.side, (spot.place, spot.place))
        return None

    def _unit(self, unit: Unit) -> page.Unit:
        kind = self.state.opening.rulebook.kinds.get(unit.kind)
        return {
            "name": unit_name(self.state, unit),
            "side": unit.side,
            "kind": kind.name if kind else unit.kind,
            "strength": unit.strength,
            "where": unit.fate.replace("-", " ") if unit.fate else self.state.opening.map.name(unit.place),
            "traits": traits_text(
                piece_traits(unit) if self.state.opening.ruleset == VASSAL else unit.traits, self.state
            ),
            "gone": unit.fate is not None,
        }

    def _casualty(self, casualty: Casualty) -> page.Casualty:
        state = self.state
        status = state.opening.rulebook.statuses.get(casualty.status)
        with_whom = f"with {name_of(state, casualty.carrier)}" if casualty.carrier else ""
        lying = f"at {name_of(state, casualty.place)}" if casualty.place and status and status.out else ""
        return {
            "name": casualty_name(state, casualty),
            "cause": f"hit by {name_of(state, casualty.hit_by)}" if casualty.hit_by else "",
            "side": casualty.side,
            "status": status_name(state.opening, casualty.status),
            "grade": status.grade if status else "down",
            "men": casualty.men,
            "where": fate_name(casualty.fate or "") or with_whom or lying,
        }
