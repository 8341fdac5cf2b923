"""What stands in each place, and how it is spread out so that every piece can be read."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.counters import Livery
from hotwash.adapters.drawing.sheet import COUNTER, Box, Sheet
from hotwash.domain.grids import Point
from hotwash.domain.model import Value, is_bookkeeping, titled
from hotwash.domain.state import Casualty, Mark, State, Unit

SMALLEST = 0.56
"""Counters shrink this far to lie side by side. After that they overlap."""

_PITCH = COUNTER * 1.07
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
    units: list[Unit] = field(default_factory=list)
    lying: list[Casualty] = field(default_factory=list)
    markers: list[Mark] = field(default_factory=list)
    wounded: Counter[str] = field(default_factory=Counter)
    """How many casualties each unit has with it."""


def stacks(state: State, only: set[str | None] | None = None) -> dict[str | None, Stack]:
    """The contents of every place that has any, or of `only` these. None stands for off the map."""
    found: dict[str | None, Stack] = defaultdict(Stack)
    for unit in state.units.values():
        if only is None or unit.place in only:
            found[unit.place].units.append(unit)
    for casualty in state.casualties.values():
        shown, place, holder = whereabouts(state, casualty)
        if shown and (only is None or place in only):
            if holder:
                found[place].wounded[holder] += 1
            else:
                found[place].lying.append(casualty)
    for name, marked in state.marked.items():
        if marked.place and not is_bookkeeping(name) and (only is None or marked.place in only):
            found[marked.place].markers.append(marked)
    return found


def whereabouts(state: State, casualty: Casualty) -> tuple[bool, str | None, str | None]:
    """Whether a casualty is drawn, in which place, and on whose counter if he does not lie alone."""
    status = state.opening.rulebook.statuses.get(casualty.status)
    grade = status.grade if status else "down"
    if grade == "fit":
        return False, None, None
    holder = state.units.get(casualty.carrier or (casualty.unit if grade == "hurt" else ""))
    if holder:
        return casualty.fate is None, holder.place, holder.id
    return grade != "hurt" and casualty.place is not None, casualty.place, None


def pieces(sheet: Sheet, state: State, place: str | None, stack: Stack) -> Iterator[Piece]:
    order = list(state.opening.rulebook.sides)
    units = sorted(stack.units, key=lambda unit: (order.index(unit.side) if unit.side in order else 0, unit.id))
    if place is None or place not in sheet.shapes:
        yield from (unit_piece(state, unit, stack.wounded[unit.id]) for unit in units)
        return
    room, at = sheet.room(place), sheet.at(place)
    spot, heading = sheet.board.places[place], sheet.type_size * 1.4
    if spot.label and not spot.cell and room.height - heading >= COUNTER * 0.8:
        room = Box(room.x, room.y + heading, room.width, room.height - heading)
        at = at[0], max(at[1], room.y + min(COUNTER, room.height) / 2)
    points, scale, piled = _spread(room, at, len(units))
    for layer, (unit, point) in enumerate(zip(units, points, strict=True), 1):
        yield unit_piece(state, unit, stack.wounded[unit.id])._replace(at=point, scale=scale, layer=layer)
    if piled:
        corner = Box.around(points).grown(COUNTER * scale * 0.42)
        title = f"{len(units)} units in {sheet.board.name(place)}"
        yield Piece("tally", place, counters.tally(len(units)), title, (corner.x + corner.width, corner.y), 0.3, 999)

    tokens = [*_casualty_tokens(state, place, stack.lying), *map(_marker_token, stack.markers)]
    if units:
        below = min(max(y for _, y in points) + COUNTER * (scale + _TOKEN) / 2, room.y + room.height - 10)
        room = Box(room.x, below - COUNTER * _TOKEN / 2, room.width, COUNTER * _TOKEN)
        at = (min(x for x, _ in points) - COUNTER * scale * 0.4, below)
    size = _TOKEN if units else max(_TOKEN, min(0.8, room.width / _PITCH / (len(tokens) + 0.5)))
    for token, point in zip(tokens, _row(room, at, len(tokens), COUNTER * size), strict=True):
        yield token._replace(at=point, scale=size, layer=998)


def unit_piece(state: State, unit: Unit, wounded: int = 0) -> Piece:
    book = state.opening.rulebook
    kind = book.kinds.get(unit.kind)
    single = kind is not None and kind.strength <= 1 and unit.strength == kind.strength
    face = counters.counter(
        Livery.of(book, unit.side),
        kind.symbol if kind else "object",
        unit.traits.text("_counter", unit.name),
        None if single else unit.strength,
        hidden=unit.seen_by is not None,
        wounded=wounded,
    )
    return Piece("unit", unit.id, face, unit.name)


def spoken(value: Value | None) -> str:
    """A trait's or a marker's value in words. A plain yes needs none."""
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return "" if value is True or value is None else "no" if value is False else str(value)


def _casualty_tokens(state: State, place: str, lying: list[Casualty]) -> Iterator[Piece]:
    book = state.opening.rulebook
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for man in lying:
        status = book.statuses.get(man.status)
        groups[man.side, status.grade if status else "down"].append(f"{man.name}: {status.name if status else ''}")
    for (side, grade), men in sorted(groups.items()):
        face = counters.casualty(grade, len(men), Livery.of(book, side).colour)
        title = "; ".join(man if k == 1 else f"{man} ({k})" for man, k in Counter(men).items())
        yield Piece("casualty", f"{place}/{side}/{grade}", face, title)


def _marker_token(marked: Mark) -> Piece:
    name, value = titled(marked.marker), spoken(marked.value)
    # A marker that is one of many is often named after its place, which its position already says.
    printed = titled(marked.marker.removesuffix(f"-{marked.place}").removeprefix(f"{marked.place}-"))
    face = counters.marker(printed, str(len(marked.value)) if isinstance(marked.value, tuple) else value)
    return Piece("marker", marked.marker, face, f"{name}: {value}" if value else name)


@lru_cache(maxsize=4096)
def _spread(room: Box, at: Point, count: int) -> tuple[list[Point], float, bool]:
    """Where each of some counters stands, their scale, and whether they overlap."""
    if count < 2:
        return [at] * count, max(min(1, min(room.width, room.height) / COUNTER), 0.8), False

    def fit(columns: int) -> float:
        return min(1, room.width / (columns * _PITCH), room.height / (math.ceil(count / columns) * _PITCH))

    columns = max(range(1, count + 1), key=lambda k: (fit(k), -abs(k - math.sqrt(count) - 0.4)))
    rows, scale = math.ceil(count / columns), max(fit(columns), SMALLEST)
    pitch = _PITCH * scale
    if count == 2 and fit(columns) < 0.72:  # two counters are clearest one askew on the other
        shift = max(min(room.width, room.height) - COUNTER * 0.72, 36) / 2
        return [(at[0] - shift, at[1] - shift), (at[0] + shift, at[1] + shift)], 0.72, False
    across = _row(room, at, columns, pitch)
    down = _row(Box(room.y, room.x, room.height, room.width), at[::-1], rows, pitch)
    points = [(across[k % columns][0], down[k // columns][0]) for k in range(count)]
    return points, scale, fit(columns) < SMALLEST * 0.8


def _row(room: Box, at: Point, count: int, pitch: float) -> list[Point]:
    """Points in a level row about a point, squeezed and shifted to stay within a room."""
    step = min(pitch, max(room.width - pitch, pitch * 0.6) / (count - 1)) if count > 1 else 0
    length = step * (count - 1)
    least, most = room.x + pitch / 2, room.x + room.width - pitch / 2 - length
    first = min(max(at[0] - length / 2, least), most) if least <= most else (least + most) / 2
    return [(first + step * k, at[1]) for k in range(count)]
