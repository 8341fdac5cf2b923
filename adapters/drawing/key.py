"""The map's key: a small picture and a name for each terrain, line, side and sign."""

from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.arrows import arrow_shape
from hotwash.adapters.drawing.counters import SideStyle
from hotwash.adapters.drawing.ground import stroke
from hotwash.adapters.drawing.patterns import painted
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.drawing.svg import INK, RED, placed
from hotwash.domain.rulebook import Rulebook
from hotwash.domain.state import State


class Entry(NamedTuple):
    """A picture 100 across, centred on the origin, and what it stands for."""

    face: Markup
    name: str


def key(sheet: Sheet, rulebook: Rulebook, state: State | None = None) -> list[Entry]:
    """The key's entries. Given a state, it omits the rarer signs that the game has not used."""
    used, lines = set(sheet.board.terrain.values()), {line.terrain: line for line in sheet.board.lines}
    entries = []
    for name, terrain in sheet.chart.terrains.items() if sheet.painted else ():
        if name in used:
            patch = placed(0, 0, painted(name, terrain, "M-30-27H30V27H-30Z", INK), scale=1.6)
            entries.append(Entry(patch, terrain.name))
        elif name in lines:
            entries.append(Entry(stroke(sheet, lines[name], "M-42 0H42", widest=24), terrain.name))
    for side, about in rulebook.sides.items():
        entries.append(Entry(placed(0, 0, counters.swatch(SideStyle.of(rulebook, side)), scale=0.85), about.name))
    grades, neutral = {status.grade for status in rulebook.statuses.values()}, SideStyle.of(rulebook, "")
    signs = (
        ("Hidden unit", counters.swatch(neutral) + counters.hidden_rim(neutral), state is None or _has_hidden(state)),
        ("Wounded", counters.casualty("down", 1), bool(grades & {"hurt", "down"})),
        ("Dead", counters.casualty("dead", 1, INK), "dead" in grades),
        ("Prisoner", counters.prisoner(1, INK), state is None or _has_prisoners(state)),
    )
    return [
        *entries,
        *(Entry(placed(0, 0, face, scale=0.85), name) for name, face, wanted in signs if wanted),
        Entry(arrow_shape([(-40, 0), (100, 0)], INK, 13, shot=False), "Move"),
        Entry(arrow_shape([(-85, 0), (100, 0)], RED, 13, shot=True), "Fire or other roll"),
    ]


def _has_hidden(state: State) -> bool:
    return any(unit.seen_by is not None for unit in (*state.units.values(), *state.gone.values()))


def _has_prisoners(state: State) -> bool:
    return any((holder := state.anyone(man.carrier)) and holder.side != man.side for man in state.casualties.values())
