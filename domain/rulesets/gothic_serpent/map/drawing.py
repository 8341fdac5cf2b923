"""From the scenario's plan to a chart: every street, building and room with its shape and its neighbours."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from string import ascii_uppercase

from hotwash.domain.kit import Chart, Label, Line, Place, grids
from hotwash.domain.rulesets.gothic_serpent.map.schema import Door, Lot, Plan, Road, Street

COUNTER = 1.0
ALLEY = 0.16
"""The gap that is drawn between buildings."""
MAIN_ROAD = 1.5
"""A road this wide is drawn as a main road."""


def draw(plan: Plan) -> Chart:
    layout = Layout(plan)
    return Chart(
        terrains=plan.terrains,
        places=(*map(layout.street, plan.streets), *map(layout.building, plan.lots)),
        lines=(*layout.bends(), *layout.house_walls(), *map(layout.door, (plan.front, plan.back))),
        labels=(*layout.margins(), *map(layout.street_sign, plan.streets), *layout.house_numbers()),
        counter=COUNTER,
        credit=plan.credit,
    )


class Layout:
    """The coordinates of everything on the map. A character of the plan is one unit across, before the roads lean."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        columns, rows = len(plan.north_south) + 1, len(plan.east_west) + 1
        self.widths = [0, *(road.width for road in plan.north_south), 0]
        self.heights = [0, *(road.width for road in plan.east_west), 0]
        self.eastings = _centre_lines([plan.size((x, 0))[0] for x in range(columns)], self.widths)
        self.southings = _centre_lines([plan.size((0, y))[1] for y in range(rows)], self.heights)
        self.drift_east = [_drift(road, rows) for road in (None, *plan.north_south, None)]
        self.drift_south = [_drift(road, columns) for road in (None, *plan.east_west, None)]

    def junction(self, junction: grids.Cell, east: int = 0, south: int = 0) -> grids.Point:
        """The middle of a junction, or with 1 or -1 each way, one of its corners."""
        x, y = junction
        return (
            round(self.eastings[x] + self.drift_east[x][y] + east * self.widths[x] / 2, 2),
            round(self.southings[y] + self.drift_south[y][x] + south * self.heights[y] / 2, 2),
        )

    def within(self, block: grids.Cell, column: float, row: float) -> grids.Point:
        (x, y), (width, height) = block, self.plan.size(block)
        top = _along(self.junction((x, y), 1, 1), self.junction((x + 1, y), -1, 1), column / width)
        bottom = _along(self.junction((x, y + 1), 1, -1), self.junction((x + 1, y + 1), -1, -1), column / width)
        return _along(top, bottom, row / height)

    def street(self, street: Street) -> Place:
        a, b, at = street.start, street.end, self.junction
        if a[0] == b[0]:
            shape = (at(a), at(a, 1, 1), at(b, 1, -1), at(b), at(b, -1, -1), at(a, -1, 1))
        else:
            shape = (at(a), at(a, 1, -1), at(b, -1, -1), at(b), at(b, -1, 1), at(a, 1, 1))
        ordinary = "main-road" if street.road.width >= MAIN_ROAD else "street"
        return Place(
            id=street.id,
            name=f"{street.road.name} {street.suffix}",
            terrain="exit" if street.id == self.plan.exit else ordinary,
            shape=shape,
            neighbours=tuple(s.id for s in self.plan.streets if s.id > street.id and {s.start, s.end} & {a, b}),
        )

    def building(self, lot: Lot) -> Place:
        plan = self.plan
        next_door = [o.id for o in plan.lots if o.block == lot.block and o.is_room == lot.is_room and lot.touches(o)]
        if lot.is_room:
            name = next(room.name for room in plan.rooms.values() if room.id == lot.id)
            terrain, streets = "target-house", [door.street for door in (plan.front, plan.back) if door.room == lot.id]
        else:
            name, terrain, streets = f"building {lot.id}", "building", plan.beside(lot)
        label = lot.id if lot.is_room else None
        if landmark := plan.landmarks.get(lot.id):
            name, terrain, label = f"{landmark.name} ({lot.id})", landmark.terrain, f"{landmark.name} {lot.id}"
        shape = tuple(self.within(lot.block, *corner) for corner in _corners(lot, 0 if lot.is_room else ALLEY / 2))
        return Place(id=lot.id, name=name, label=label, terrain=terrain, shape=shape, neighbours=(*streets, *next_door))

    def house_walls(self) -> Iterator[Line]:
        """The sides of rooms that are not shared with another room."""
        rooms = [lot for lot in self.plan.lots if lot.is_room]
        for room in rooms:
            corners = _corners(room)
            for a, b in zip(corners, (*corners[1:], corners[0]), strict=True):
                x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
                if sum(o.left <= x <= o.right and o.top <= y <= o.bottom for o in rooms) == 1:
                    ends = self.within(room.block, *a), self.within(room.block, *b)
                    yield Line(terrain="wall", points=ends, width=0.14)

    def door(self, door: Door) -> Line:
        room = next(lot for lot in self.plan.lots if lot.id == door.room)
        side = next(side for side, street in self.plan.around(room.block).items() if street == door.street)
        first = ("north", "east", "south", "west").index(side)
        a, b = (self.within(room.block, *_corners(room)[corner % 4]) for corner in (first, first + 1))
        return Line(terrain="door", points=(_along(a, b, 0.3), _along(a, b, 0.7)), width=0.26)

    def street_sign(self, street: Street) -> Label:
        a, b = self.junction(street.start), self.junction(street.end)
        angle = round(math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])))
        text = f"{street.road.id.title()} {street.suffix}"
        return Label(text=text, at=_along(a, b, 0.5), size=0.42, angle=angle - 180 if angle > 45 else angle)

    def house_numbers(self) -> Iterator[Label]:
        for lot in self.plan.lots:
            if not lot.is_room and lot.id not in self.plan.landmarks:
                middle = self.within(lot.block, (lot.left + lot.right) / 2, (lot.top + lot.bottom) / 2)
                yield Label(text=lot.id, at=middle, size=0.38)

    def bends(self) -> Iterator[Line]:
        """A bar across the mouth of each street that begins at a bend."""
        for street in self.plan.streets:
            (x, y), southward = street.start, street.start[0] == street.end[0]
            if (y if southward else x) in street.road.bends:
                ends = self.junction((x, y), 1, 1), self.junction((x, y), *((-1, 1) if southward else (1, -1)))
                yield Line(terrain="bend", points=ends, width=0.09, style="dashed")

    def margins(self) -> Iterator[Label]:
        for x, road in enumerate(self.plan.north_south, 1):
            yield Label(text=road.id.title(), at=(self.junction((x, 0))[0], -0.45), size=0.42)
        for x in range(len(self.eastings) - 1):
            east, _ = _along(self.junction((x, 0)), self.junction((x + 1, 0)), 0.5)
            yield Label(text=ascii_uppercase[x], at=(east, -0.6), size=0.7)
        for y in range(len(self.southings) - 1):
            _, south = _along(self.junction((0, y)), self.junction((0, y + 1)), 0.5)
            yield Label(text=str(y + 1), at=(-0.6, south), size=0.7)


def _centre_lines(blocks: Sequence[int], roads: Sequence[float]) -> list[float]:
    return list(accumulate((size + (roads[k] + roads[k + 1]) / 2 for k, size in enumerate(blocks)), initial=0.0))


def _drift(road: Road | None, blocks: int) -> list[float]:
    """How far a road is off its line at each junction. The map's edges are straight."""
    if road is None:
        return [0.0] * (blocks + 1)
    leans = (road.lean * (-1) ** sum(bend <= block for bend in road.bends) for block in range(blocks))
    drift = list(accumulate(leans, initial=0.0))
    middle = (min(drift) + max(drift)) / 2
    return [offset - middle for offset in drift]


def _corners(lot: Lot, inset: float = 0) -> tuple[grids.Point, ...]:
    left, top, right, bottom = lot.left + inset, lot.top + inset, lot.right - inset, lot.bottom - inset
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _along(a: grids.Point, b: grids.Point, part: float) -> grids.Point:
    return round(a[0] + (b[0] - a[0]) * part, 2), round(a[1] + (b[1] - a[1]) * part, 2)
