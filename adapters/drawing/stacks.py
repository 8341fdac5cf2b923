"""What stands in each place: counters, casualties and markers, each with its face and its point."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.contents import Contents, Stack, grade
from hotwash.adapters.drawing.counters import SideStyle
from hotwash.adapters.drawing.sheet import COUNTER, Box, Sheet
from hotwash.adapters.drawing.signs import Details, Sign
from hotwash.adapters.drawing.spacing import PITCH, row, spread
from hotwash.adapters.drawing.svg import RED, WHITE, placed
from hotwash.domain.appearance import MASK, VASSAL, look_marker, marker_look, unit_look
from hotwash.domain.maps.grids import Point
from hotwash.domain.model import titled
from hotwash.domain.rulebook import PICTURE
from hotwash.domain.state import Casualty, Mark, State, Unit
from hotwash.projections.phrases import casualty_name, fate_name, marker_text, status_name, unit_name, value_name

_RISE = (2, -4)
"""How far a piece is set off from the one under it, in the map's units, as VASSAL draws a stack."""

_OVERLAY = 2
"""A piece that is more counters wide than this is terrain or a card, and lies under the others."""

_TOP = 999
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
    spot: Point | None = None
    """Where the foot of its stack is, if it is not spread out within its place."""


def all_pieces(sheet: Sheet, state: State) -> list[Piece]:
    """Every piece of a position, lowest first."""
    every = (piece for stack in Contents(state).stacks() for piece in pieces(sheet, state, stack))
    return sorted(every, key=lambda piece: piece.layer)


def pieces(sheet: Sheet, state: State, stack: Stack) -> Iterator[Piece]:
    """The pieces that draw a stack: each at its exact spot, or else laid out within its place."""
    order, place = list(state.opening.rulebook.sides), stack.place
    units = sorted(stack.units, key=lambda unit: (order.index(unit.side) if unit.side in order else 0, unit.id))
    drawn = [unit_piece(sheet, state, unit, stack.held.get(unit.id, ())) for unit in units]
    if place is None or place not in sheet.shapes:
        yield from drawn
        return
    markers = sorted(stack.markers, key=lambda marked: marked.marker)
    masks = [marked for marked in markers if look_marker(marked.marker) in state.markers]
    drawn += [_mask_piece(sheet, state, marked) for marked in masks]
    looks = [unit_look(unit.traits) for unit in units] + [marker_look(state.markers, mask.marker) for mask in masks]
    if looks and (spot := looks[0].spot) and spot.place == place:
        yield _in_a_stack(sheet, drawn[0], spot.at, looks[0].height)
        return
    if sheet.windows and state.opening.ruleset == VASSAL:
        # One that was moved here by hand has the height that it had elsewhere, and must not hide another exactly.
        height = -1
        for piece, look in sorted(zip(drawn, looks, strict=True), key=lambda pair: pair[1].height):
            own = look.height
            if piece.scale <= _OVERLAY:
                own = height = max(own, height + 1)
            yield _in_a_stack(sheet, piece, sheet.board.places[place].at, own)
        drawn = []
    tokens = [*_casualty_tokens(state, stack.lying), *(_marker_token(state, m) for m in markers if m not in masks)]
    if drawn or tokens:
        yield from _within(sheet, place, drawn, tokens)


def _in_a_stack(sheet: Sheet, piece: Piece, spot: Point, height: int) -> Piece:
    height = min(max(height, 0), _TOP - 1)
    at = sheet.point((spot[0] + _RISE[0] * height, spot[1] + _RISE[1] * height))
    return piece._replace(at=at, layer=height + 1 - (_TOP + 1) * (piece.scale > _OVERLAY), spot=spot)


def _within(sheet: Sheet, place: str, drawn: list[Piece], tokens: list[Piece]) -> Iterator[Piece]:
    room, at = sheet.room(place), sheet.at(place)
    spot, heading = sheet.board.places[place], sheet.type_size * 1.4
    if spot.label and not spot.cell and room.height - heading >= COUNTER * 0.8:
        room = Box(room.x, room.y + heading, room.width, room.height - heading)
        at = at[0], max(at[1], room.y + min(COUNTER, room.height) / 2)
    points, scale, piled = spread(room, at, len(drawn))
    for layer, (piece, point) in enumerate(zip(drawn, points, strict=True), 1):
        yield piece._replace(at=point, scale=scale * piece.scale, layer=layer)
    if piled:
        corner = Box.around(points).grown(COUNTER * scale * 0.42)
        face, title = Sign.PILE.draw(Details(len(drawn))), f"{len(drawn)} units in {sheet.board.name(place)}"
        yield Piece("tally", place, face, title, (corner.x + corner.width, corner.y), 0.3, _TOP)
    if tokens:
        yield from _laid_out(tokens, room, at, Box.around(points).grown(COUNTER * scale / 2) if drawn else None)


def _laid_out(tokens: list[Piece], room: Box, at: Point, counters_in: Box | None) -> Iterator[Piece]:
    """Tokens lie in a row, under any counters, and are as large as the room left allows."""
    floor = room.y + room.height
    top = counters_in.y + counters_in.height if counters_in else room.y
    size = max(_TOKEN, min(1, min(room.width / (len(tokens) + 0.4), floor - top) / PITCH))
    if counters_in:
        at = (at[0] if size > _TOKEN else counters_in.x), min(top + COUNTER * size * 0.55, floor - 10)
    for token, point in zip(tokens, row(room, at, len(tokens), COUNTER * size), strict=True):
        yield token._replace(at=point, scale=size, layer=_TOP - 1)


def unit_piece(sheet: Sheet, state: State, unit: Unit, held: Sequence[Casualty]) -> Piece:
    book = state.opening.rulebook
    kind = book.kinds.get(unit.kind)
    single = kind is not None and kind.strength <= 1 and unit.strength == kind.strength
    style, name = SideStyle.of(book, unit.side), unit.traits.text("_counter", unit.name)
    masked, scale = MASK in unit.traits, 1.0
    strength, hidden = None if single else unit.strength, unit.seen_by is not None and not masked
    if layers := sheet.layered(unit_look(unit.traits).layers):
        face, scale = layers.face + (layers.hidden_rim() if hidden else ""), layers.across / sheet.chart.counter
    elif image := sheet.faces.get(unit.traits.text(PICTURE)):  # its own picture says who it is
        face = counters.pictured(style, image.id, "", strength, hidden=hidden)
    elif kind and (image := sheet.faces.get(kind.picture)):
        face = counters.pictured(style, image.id, name, strength, hidden=hidden)
    else:
        face = counters.counter(style, kind.symbol if kind else "object", name, strength, hidden=hidden)
    width, height = (layers.width, layers.height) if layers else (COUNTER, COUNTER)
    if (course := sheet.board.compass.get(unit.traits.text("facing"))) is not None:
        face += counters.pointer(course, width, height)
    if masked:
        face += placed(16 - width / 2, 16 - height / 2, Sign.MASKED.draw(Details()), scale=0.38)
    own, taken = ([man for man in held if (man.side == unit.side) == ours] for ours in (True, False))
    corner = -41 if single else 39
    if own:
        sign, colour = (Sign.DEAD, WHITE) if all(grade(state, man) == "dead" for man in own) else (Sign.WOUNDED, RED)
        face += placed(41, corner, sign.draw(Details(len(own), colour)), scale=0.4)
    if taken:
        colour = SideStyle.of(book, taken[0].side).colour
        face += placed(-41, corner, Sign.PRISONER.draw(Details(len(taken), colour)), scale=0.4)
    return Piece("unit", unit.id, face, unit_name(state, unit), scale=scale)


def _mask_piece(sheet: Sheet, state: State, marked: Mark) -> Piece:
    """What the other sides see of a masked unit."""
    title = marked.value if isinstance(marked.value, str) else "A masked piece"
    if own := sheet.layered(marker_look(state.markers, marked.marker).layers):
        return Piece("marker", marked.marker, own.face, title, scale=own.across / sheet.chart.counter)
    return Piece("marker", marked.marker, Sign.MASKED.draw(Details()), title)


def _casualty_tokens(state: State, lying: list[Casualty]) -> Iterator[Piece]:
    """A token for each side's dead, and one for its living. Each has the id of the first man that it stands for."""
    groups: dict[tuple[str, bool], list[Casualty]] = defaultdict(list)
    for man in sorted(lying, key=lambda man: man.id):
        groups[man.side, grade(state, man) != "dead"].append(man)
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
