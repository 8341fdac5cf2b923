"""The map's key: a small picture and a name for each terrain, line, side, kind of unit and sign."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.arrows import arrow_shape
from hotwash.adapters.drawing.contents import grade
from hotwash.adapters.drawing.counters import SideStyle
from hotwash.adapters.drawing.ground import drawn_lines, stroke
from hotwash.adapters.drawing.patterns import painted
from hotwash.adapters.drawing.sheet import COUNTER, Sheet
from hotwash.adapters.drawing.signs import Details, Sign
from hotwash.adapters.drawing.svg import INK, RED, placed
from hotwash.domain.appearance import MASK, VASSAL, look_marker, unit_look
from hotwash.domain.rulebook import Rulebook, Symbol
from hotwash.domain.state import State, Unit


class Entry(NamedTuple):
    """A picture 100 across, centred on the origin, and what it stands for."""

    face: Markup
    name: str


def key(sheet: Sheet, rulebook: Rulebook, state: State | None = None) -> list[Entry]:
    """The key's entries. Given a state, it omits the kinds of unit and the rarer signs that the game has not used."""
    neutral = SideStyle.of(rulebook, "")
    faces = [(counters.swatch(SideStyle.of(rulebook, side)), about.name) for side, about in rulebook.sides.items()]
    faces += _kinds(sheet, rulebook, state)
    if state is None or any(unit.seen_by is not None and MASK not in unit.traits for unit in _units(state)):
        faces.append((counters.swatch(neutral) + counters.hidden_rim(neutral), "Hidden unit"))
    if state and any(unit.traits.text("facing") in sheet.board.compass for unit in _units(state)):
        facing = counters.swatch(neutral) + counters.pointer(90, COUNTER, COUNTER)
        faces.append((placed(-8, 0, facing, scale=0.85), "The way a unit faces"))
    for sign in Sign:
        if _can_appear(sign, sheet, rulebook, state):
            face = sign.draw(Details(3 if sign is Sign.PILE else 1, name="Abc"))
            faces.append((placed(0, 0, face, scale=0.7) if sign is Sign.LYING else face, sign.meaning))
    shot = Entry(arrow_shape([(-85, 0), (100, 0)], RED, 13, shot=True), "Fire or other roll")
    return [
        *_ground(sheet),
        *(Entry(placed(0, 0, face, scale=0.85), name) for face, name in faces),
        Entry(arrow_shape([(-40, 0), (100, 0)], INK, 13, shot=False), "Move"),
        *([] if state and state.opening.ruleset == VASSAL else [shot]),
    ]


def _ground(sheet: Sheet) -> Iterator[Entry]:
    """Each terrain that is painted, and each line that is drawn. A terrain may be both."""
    areas = set(sheet.board.terrain.values()) if sheet.painted else set()
    lines = {line.terrain: line for line in drawn_lines(sheet)}
    for name, terrain in sheet.chart.terrains.items():
        patch = placed(0, 0, painted(name, terrain, "M-30-27H30V27H-30Z", INK), scale=1.6)
        if name in areas:
            yield Entry(patch, terrain.name)
        if name in lines:
            yield Entry(stroke(sheet, lines[name], "M-42 0H42", widest=24), terrain.name)


def _kinds(sheet: Sheet, rulebook: Rulebook, state: State | None) -> Iterator[tuple[Markup, str]]:
    """A counter for each symbol, named after the kinds that share it. A picture speaks for itself."""
    used = {unit.kind for unit in _units(state) if not unit_look(unit.traits).layers} if state else rulebook.kinds
    named: dict[Symbol, list[str]] = defaultdict(list)
    for name, kind in rulebook.kinds.items():
        if name in used and not sheet.windows and not sheet.faces.get(kind.picture):
            named[kind.symbol].append(kind.name)
    for symbol, names in named.items():
        yield counters.counter(SideStyle.of(rulebook, ""), symbol, "", None), ", ".join(names)


def _can_appear(sign: Sign, sheet: Sheet, rulebook: Rulebook, state: State | None) -> bool:
    """A sign is in the key unless there is a reason here to leave it out."""
    grades: set[str] = {status.grade for status in rulebook.statuses.values()}
    if state and sheet.windows and state.opening.ruleset == VASSAL:  # the other signs come only from play by hand
        plain = any(mark.place and look_marker(name) not in state.markers for name, mark in state.marked.items())
        used = {Sign.MASKED: any(MASK in unit.traits for unit in _units(state)), Sign.MARKER: plain, Sign.PILE: False}
        return used.get(sign, bool(state.casualties))
    if rulebook.strength == "points":  # a lost step leaves no token, unless the umpire lays one down
        graded = [(man, grade(state, man)) for man in state.casualties.values()] if state else []
        grades = {its for man, its in graded if man.place or man.carrier or its == "hurt"}
    match sign:
        case Sign.WOUNDED:
            return bool(grades & {"hurt", "down"})
        case Sign.LYING:
            return "down" in grades
        case Sign.DEAD:
            return "dead" in grades
        case Sign.MASKED:
            return (
                bool(sheet.windows)
                if state is None or state.opening.ruleset == VASSAL
                else any(MASK in unit.traits for unit in _units(state))
            )
        case Sign.PRISONER if state:
            return any((by := state.anyone(man.carrier)) and by.side != man.side for man in state.casualties.values())
    return True


def _units(state: State) -> list[Unit]:
    return [*state.units.values(), *state.gone.values()]
