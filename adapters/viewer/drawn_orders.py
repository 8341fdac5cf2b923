"""The orders of a review, a hint or a rating, drawn on the position in which they are given."""

from collections.abc import Mapping
from typing import Any, cast

from hotwash.adapters.drawing.arrows import Arrow
from hotwash.adapters.drawing.orders import Intent, Role, badge, draw_order
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.drawing.stacks import all_pieces
from hotwash.adapters.viewer.analysis_types import DrawnOrder
from hotwash.domain.maps.grids import Point
from hotwash.domain.state import State
from hotwash.replays.review.results import ShownOrder
from hotwash.replays.review.wording import first_mover


class OrderDrawer:
    """Draws one side's orders on a position, as its viewer sees it."""

    def __init__(self, sheet: Sheet, state: State, side: str) -> None:
        self._sheet, self._state, self._side = sheet, state, side
        self._counters = {piece.id: piece for piece in all_pieces(sheet, state) if piece.kind == "unit"}

    def draw(self, order: ShownOrder, words: str, role: Role) -> DrawnOrder:
        svg, points = draw_order(self._sheet, self._state, self._counters, self.intent(order, words), role)
        return {"role": role, "words": words, "text": order["text"], "svg": svg, "badge": badge(role), "points": points}

    def intent(self, order: ShownOrder, words: str) -> Intent:
        """The moves and shots of the units that the order names. What others do in reply is no part of it."""
        named = list(dict.fromkeys(filter(None, (order["unit"], *words.split()))))
        units = self._state.units
        places = {name: units[name].place for name in named if name in units and units[name].side == self._side}
        if not places and (mover := first_mover(order, words)) in units and units[mover].side == self._side:
            places = {mover: units[mover].place}
        routes: dict[str, list[str]] = {}
        shots: dict[Arrow, None] = {}
        for event in cast("list[Mapping[str, Any]]", order["events"]):
            if not (place := places.get(unit := event.get("unit", ""))):
                continue
            if event["type"] == "unit_moved" and event.get("place"):
                routes.setdefault(unit, [place]).extend([*event.get("via", ()), event["place"]])
                places[unit] = event["place"]
            elif event["type"] == "dice_rolled" and (aim := event.get("against")):
                start = None if unit in routes else self._point(unit)
                target = (units[aim].place or "") if aim in units else aim
                shots[Arrow(unit, self._side, (place, target), shot=True, start=start, end=self._point(aim))] = None
        moves = [Arrow(unit, self._side, tuple(route), start=self._point(unit)) for unit, route in routes.items()]
        return Intent([*moves, *shots], named)

    def _point(self, unit: str) -> Point | None:
        return self._counters[unit].at if unit in self._counters else None
