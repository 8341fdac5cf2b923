"""The arrows that show what moved between two positions."""

from collections import defaultdict

from hotwash.adapters.drawing.arrows import Arrow
from hotwash.adapters.drawing.sheet import COUNTER
from hotwash.domain.appearance import VASSAL, unit_look
from hotwash.domain.events import MarkerChanged, UnitMoved
from hotwash.domain.maps.grids import Point
from hotwash.domain.state import State
from hotwash.projections.sentences import is_minor
from hotwash.projections.views import seen
from hotwash.replays.log.lines import Line


def routes(line: Line, before: State, after: State) -> list[Arrow]:
    """An arrow for each route that the viewer saw taken. Units that took the same route share one."""
    taken: dict[str, list[str]] = defaultdict(list)
    for _, move in seen(line.events, after.viewer, before.n, after.n):
        if isinstance(move, UnitMoved) and move.origin and move.place:
            taken[move.unit] += [move.origin, *(move.via or ()), move.place]
    ways = {
        Arrow("", unit.side, tuple(route), start=_spot(before, name), end=_spot(after, name))
        for name, route in taken.items()
        if (unit := after.units.get(name))
    }
    masked = _masked_routes(line, before, after)
    ways |= {Arrow("", "", tuple(route)) for mask, route in masked.items() if len(route) > 1 and mask in after.marked}
    return sorted(ways, key=lambda way: (way.side, way.places, way.start or (), way.end or ()))


def _masked_routes(line: Line, before: State, after: State) -> dict[str, list[str]]:
    """The places that each mask has stood in, of those whose pieces this view cannot see."""
    taken: dict[str, list[str]] = {}
    for _, event in seen(line.events, after.viewer, before.n, after.n) if after.opening.ruleset == VASSAL else ():
        if isinstance(event, MarkerChanged) and event.place and event.rule == VASSAL and not is_minor(event, after):
            was = before.marked.get(event.marker)
            route = taken.setdefault(event.marker, [(was and was.place) or event.place])
            route += [event.place] * (event.place != route[-1])
    return taken


def _spot(state: State, name: str) -> Point | None:
    """Where a unit stands in a drawing, if it has an exact spot."""
    unit = state.units.get(name)
    if unit and (spot := unit_look(unit.traits).spot) and spot.place == unit.place:
        scale = COUNTER / state.opening.chart.counter
        return spot.at[0] * scale, spot.at[1] * scale
    return None
