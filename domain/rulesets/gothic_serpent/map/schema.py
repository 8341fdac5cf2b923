"""The city as a scenario writes it: blocks drawn in text, the roads between them, and the target house."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from string import ascii_lowercase, digits
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Model, Terrain, Word, grids, listing

MOST_BLOCKS = 26
"""Along either edge. A street is named for its column's letter."""


class Road(Model):
    """A road right across the map. Each block's length of it is one street."""

    id: Word = Field(max_length=40)
    name: str
    width: float = Field(default=1.2, gt=0, le=5)
    bends: tuple[int, ...] = Field(default=(), description="Sight stops after this many blocks.")
    lean: float = Field(default=0, ge=-1, le=1, description="How far it drifts in a block. A bend reverses it.")


class Room(Model):
    id: Word
    name: str


class Landmark(Model):
    name: str
    terrain: Word


class Lot(NamedTuple):
    """A building or a room, as a rectangle of characters in its block."""

    id: str
    block: grids.Cell
    left: int
    top: int
    right: int
    bottom: int
    is_room: bool

    def touches(self, other: "Lot") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return self.block == other.block and min(across, down) == 0 < max(across, down)


class Street(NamedTuple):
    """One block's length of a road, between two junctions. Junction (0, 0) is the map's north-west corner."""

    id: str
    road: Road
    suffix: str
    start: grids.Cell
    end: grids.Cell
    stretch: int
    """The number of bends before it. Streets of one stretch are in sight of each other."""


class Door(Model):
    room: Word
    street: Word


class Plan(Model):
    blocks: str
    north_south: tuple[Road, ...] = Field(min_length=1)
    east_west: tuple[Road, ...] = Field(min_length=1)
    rooms: dict[str, Room] = Field(min_length=1)
    front: Door
    back: Door
    exit: Word
    landmarks: dict[Word, Landmark] = {}
    terrains: dict[Word, Terrain]
    credit: str = ""

    @cached_property
    def drawn(self) -> dict[grids.Cell, tuple[str, ...]]:
        """Each block's rows of characters."""
        bands: list[list[list[str]]] = [[]]
        for line in self.blocks.strip().splitlines():
            if line.strip():
                bands[-1].append(line.split())
            elif bands[-1]:
                bands.append([])
        columns, rows = len(self.north_south) + 1, len(self.east_west) + 1
        if max(columns, rows) > MOST_BLOCKS:
            raise BadKey("blocks", f"the city may be {MOST_BLOCKS} blocks across at most")
        if len(bands) != rows or not bands[0]:
            raise BadKey("blocks", f"{rows - 1} east-west roads need {rows} rows of blocks, with blank lines between")
        widths = [len(word) for word in bands[0][0]]
        for line_of_blocks in (line for band in bands for line in band):
            if len(line_of_blocks) != columns or [len(word) for word in line_of_blocks] != widths:
                raise BadKey(
                    "blocks", f"'{' '.join(line_of_blocks)}' must have {columns} blocks, each as wide as the top one"
                )
        return {(x, y): tuple(line[x] for line in band) for y, band in enumerate(bands) for x in range(columns)}

    @cached_property
    def lots(self) -> tuple[Lot, ...]:
        return tuple(self._lot(block, mark) for block, rows in self.drawn.items() for mark in sorted({*"".join(rows)}))

    @cached_property
    def streets(self) -> tuple[Street, ...]:
        return tuple(self._streets())

    def size(self, block: grids.Cell) -> tuple[int, int]:
        return len(self.drawn[block][0]), len(self.drawn[block])

    def around(self, block: grids.Cell) -> dict[str, str]:
        """The street on each side of a block that has one."""
        x, y = block
        sides = {
            "north": ((x, y), (x + 1, y)),
            "east": ((x + 1, y), (x + 1, y + 1)),
            "south": ((x, y + 1), (x + 1, y + 1)),
            "west": ((x, y), (x, y + 1)),
        }
        return {side: self._between[ends] for side, ends in sides.items() if ends in self._between}

    def beside(self, lot: Lot) -> list[str]:
        """The streets that a lot has a wall on."""
        width, height = self.size(lot.block)
        on = {"north": lot.top == 0, "east": lot.right == width, "south": lot.bottom == height, "west": lot.left == 0}
        return [street for side, street in self.around(lot.block).items() if on[side]]

    @cached_property
    def _between(self) -> dict[tuple[grids.Cell, grids.Cell], str]:
        return {(street.start, street.end): street.id for street in self.streets}

    def _lot(self, block: grids.Cell, mark: str) -> Lot:
        if mark not in ascii_lowercase and not (mark in digits and mark in self.rooms):
            raise BadKey(
                "blocks", f"{mark!r} in block {grids.cell_id(block)} is neither a small letter nor a room's digit"
            )
        cells = [(x, y) for y, row in enumerate(self.drawn[block]) for x, found in enumerate(row) if found == mark]
        (left, top), (right, bottom) = cells[0], cells[-1]
        if cells != [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]:
            raise BadKey("blocks", f"{mark!r} in block {grids.cell_id(block)} is not a rectangle")
        name = self.rooms[mark].id if mark in digits else grids.cell_id(block) + mark
        return Lot(name, block, left, top, right + 1, bottom + 1, mark in digits)

    def _streets(self) -> Iterator[Street]:
        for x, road in enumerate(self.north_south, 1):
            for y in range(len(self.east_west) + 1):
                stretch = sum(bend <= y for bend in road.bends)
                yield Street(f"{road.id}-{y + 1}", road, str(y + 1), (x, y), (x, y + 1), stretch)
        for y, road in enumerate(self.east_west, 1):
            for x, letter in enumerate(ascii_lowercase[: len(self.north_south) + 1]):
                stretch = sum(bend <= x for bend in road.bends)
                yield Street(f"{road.id}-{letter}", road, letter.upper(), (x, y), (x + 1, y), stretch)

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        lots = {lot.id: lot for lot in self.lots}
        ids = Counter([lot.id for lot in self.lots] + [street.id for street in self.streets])
        if twice := [place for place, times in ids.items() if times > 1]:
            raise BadKey("blocks", f"more than one place is called {listing(twice)}")
        for key, roads, crossed in (
            ("north_south", self.north_south, self.east_west),
            ("east_west", self.east_west, self.north_south),
        ):
            for road in roads:
                if not all(1 <= bend <= len(crossed) for bend in road.bends):
                    raise BadKey(f"{key}.{road.id}.bends", f"a road bends after 1 to {len(crossed)} blocks")
        for mark, room in self.rooms.items():
            if room.id not in lots or not lots[room.id].is_room:
                raise BadKey(f"rooms.{mark}", "no block has a room with this digit")
        for key, door in (("front", self.front), ("back", self.back)):
            if door.room not in lots or not lots[door.room].is_room:
                raise BadKey(f"{key}.room", f"there is no room {door.room}")
            if door.street not in self.beside(lots[door.room]):
                raise BadKey(f"{key}.street", f"{door.room} has no wall on {door.street}")
        if self.exit not in (street.id for street in self.streets):
            raise BadKey("exit", f"there is no street {self.exit}")
        if unknown := [place for place in self.landmarks if place not in lots]:
            raise BadKey("landmarks", f"there is no building {listing(unknown)}")
        return self
