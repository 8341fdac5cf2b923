"""What stands in each place: counters, casualties and markers, each with its face and its point."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.counters import SideStyle
from hotwash.adapters.drawing.sheet import COUNTER, Box, Sheet
from hotwash.adapters.drawing.signs import Details, Sign
from hotwash.adapters.drawing.spacing import PITCH, row, spread
from hotwash.adapters.drawing.svg import RED, WHITE, placed
from hotwash.domain.maps.grids import Point
from hotwash.domain.model import is_bookkeeping, titled
from hotwash.domain.rulebook import PICTURE
from hotwash.domain.state import Casualty, Mark, State, Unit
from hotwash.projections.phrases import casualty_name, fate_name, marker_text, status_name, unit_name, value_name

_TOKEN = 0.48


class Piece(NamedTuple):
    """One thing to draw. Off the map it has no point."""

    kind: Literal["unit", "casualty", "marker", "tally"]
    id: str
    face: Markup
    title: str
    at: Point | None = None
    scale: float = 1
    layer: int = 0


@dataclass
class Stack:
    """The units, casualties and markers in one place."""

    units: list[Unit] = field(default_factory=list)
    lying: list[Casualty] = field(default_factory=list)
    markers: list[Mark] = field(default_factory=list)
    held: dict[str, list[Casualty]] = field(default_factory=dict)
    """The casualties that each unit has with it."""


def stacks(state: State, only: set[str | None] | None = None) -> dict[str | None, Stack]:
    """The contents of every place that has any, or of `only` these. None stands for off the map."""
    found: dict[str | None, Stack] = defaultdict(Stack)
    for unit in state.units.values():
        if only is None or unit.place in only:
            found[unit.place].units.append(unit)
    here = {unit.id for stack in found.values() for unit in stack.units}
    for casualty in state.casualties.values():
        if only is not None and casualty.place not in only and (casualty.carrier or casualty.unit) not in here:
            continue
        shown, place, holder = whereabouts(state, casualty)
        if shown and (only is None or place in only):
            if holder:
                found[place].held.setdefault(holder, []).append(casualty)
            else:
                found[place].lying.append(casualty)
    for name, marked in state.marked.items():
        if marked.place and not is_bookkeeping(name) and (only is None or marked.place in only):
            found[marked.place].markers.append(marked)
    return found


def whereabouts(state: State, casualty: Casualty) -> tuple[bool, str | None, str | None]:
    """Whether a casualty is drawn, in which place, and on whose counter if he does not lie alone."""
    grade = _grade(state, casualty)
    if grade == "fit":
        return False, None, None
    holder = state.units.get(casualty.carrier or (casualty.unit if grade == "hurt" else ""))
    if holder:
        return casualty.fate is None, holder.place, holder.id
    return grade != "hurt" and casualty.place is not None, casualty.place, None


def pieces(sheet: Sheet, state: State, place: str | None, stack: Stack) -> Iterator[Piece]:
    """The pieces that draw a stack, laid out within its place."""
    order = list(state.opening.rulebook.sides)
    units = sorted(stack.units, key=lambda unit: (order.index(unit.side) if unit.side in order else 0, unit.id))
    if place is None or place not in sheet.shapes:
        yield from (unit_piece(sheet, state, unit, stack.held.get(unit.id, ())) for unit in units)
        return
    room, at = sheet.room(place), sheet.at(place)
    spot, heading = sheet.board.places[place], sheet.type_size * 1.4
    if spot.label and not spot.cell and room.height - heading >= COUNTER * 0.8:
        room = Box(room.x, room.y + heading, room.width, room.height - heading)
        at = at[0], max(at[1], room.y + min(COUNTER, room.height) / 2)
    points, scale, piled = spread(room, at, len(units))
    for layer, (unit, point) in enumerate(zip(units, points, strict=True), 1):
        yield unit_piece(sheet, state, unit, stack.held.get(unit.id, ()))._replace(at=point, scale=scale, layer=layer)
    if piled:
        corner = Box.around(points).grown(COUNTER * scale * 0.42)
        title = f"{len(units)} units in {sheet.board.name(place)}"
        yield Piece(
            "tally", place, Sign.PILE.draw(Details(len(units))), title, (corner.x + corner.width, corner.y), 0.3, 999
        )

    tokens = [*_casualty_tokens(state, stack.lying), *(_marker_token(state, marked) for marked in stack.markers)]
    if tokens:
        yield from _laid_out(tokens, room, at, Box.around(points).grown(COUNTER * scale / 2) if units else None)


def _laid_out(tokens: list[Piece], room: Box, at: Point, counters_in: Box | None) -> Iterator[Piece]:
    """Tokens lie in a row, under any counters, and are as large as the room left allows."""
    floor = room.y + room.height
    top = counters_in.y + counters_in.height if counters_in else room.y
    size = max(_TOKEN, min(1, min(room.width / (len(tokens) + 0.4), floor - top) / PITCH))
    if counters_in:
        at = (at[0] if size > _TOKEN else counters_in.x), min(top + COUNTER * size * 0.55, floor - 10)
    for token, point in zip(tokens, row(room, at, len(tokens), COUNTER * size), strict=True):
        yield token._replace(at=point, scale=size, layer=998)


def unit_piece(sheet: Sheet, state: State, unit: Unit, held: Sequence[Casualty]) -> Piece:
    book = state.opening.rulebook
    kind = book.kinds.get(unit.kind)
    single = kind is not None and kind.strength <= 1 and unit.strength == kind.strength
    style, name = SideStyle.of(book, unit.side), unit.traits.text("_counter", unit.name)
    strength, hidden = None if single else unit.strength, unit.seen_by is not None
    if image := sheet.faces.get(unit.traits.text(PICTURE)):  # its own picture says who it is
        face = counters.pictured(style, image.id, "", strength, hidden=hidden)
    elif kind and (image := sheet.faces.get(kind.picture or "")):
        face = counters.pictured(style, image.id, name, strength, hidden=hidden)
    else:
        face = counters.counter(style, kind.symbol if kind else "object", name, strength, hidden=hidden)
    own, taken = ([man for man in held if (man.side == unit.side) == ours] for ours in (True, False))
    corner = -41 if single else 39
    if own:
        sign, colour = (Sign.DEAD, WHITE) if all(_grade(state, man) == "dead" for man in own) else (Sign.WOUNDED, RED)
        face += placed(41, corner, sign.draw(Details(len(own), colour)), scale=0.4)
    if taken:
        colour = SideStyle.of(book, taken[0].side).colour
        face += placed(-41, corner, Sign.PRISONER.draw(Details(len(taken), colour)), scale=0.4)
    return Piece("unit", unit.id, face, unit_name(state, unit))


def _grade(state: State, casualty: Casualty) -> str:
    status = state.opening.rulebook.statuses.get(casualty.status)
    return status.grade if status else "down"


def _casualty_tokens(state: State, lying: list[Casualty]) -> Iterator[Piece]:
    """A token for each side's dead, and one for its living. Each has the id of the first man that it stands for."""
    groups: dict[tuple[str, bool], list[Casualty]] = defaultdict(list)
    for man in sorted(lying, key=lambda man: man.id):
        groups[man.side, _grade(state, man) != "dead"].append(man)
    for (side, alive), men in sorted(groups.items()):
        details = Details(len(men), SideStyle.of(state.opening.rulebook, side).colour)
        face = (Sign.LYING if alive else Sign.DEAD).draw(details)
        yield Piece("casualty", men[0].id, face, "; ".join(_condition(state, man) for man in men))


def _condition(state: State, man: Casualty) -> str:
    fate = f", {fate_name(man.fate)}" if man.fate else ""
    return f"{casualty_name(state, man)}: {status_name(state.opening, man.status)}{fate}"


def _marker_token(state: State, marked: Mark) -> Piece:
    value = str(len(marked.value)) if isinstance(marked.value, tuple) else value_name(state, marked.value)
    # A marker that is one of many is often named after its place, which its position already says.
    printed = titled(marked.marker.removesuffix(f"-{marked.place}").removeprefix(f"{marked.place}-"))
    face = Sign.MARKER.draw(Details(name=printed, value="" if marked.value is True else value))
    return Piece("marker", marked.marker, face, marker_text(state, marked.marker, marked.value, marked.place))
