"""The map as a scenario gives it: land areas joined by movement lines, and the waters around them."""

from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Label, Model, Terrain, Word, grids, must_exist, reach

SINGLE, DOUBLE = 1, 2
"""What a movement line costs."""

LINE_TERRAINS = {SINGLE: "single-line", DOUBLE: "double-line"}


class Region(Model):
    terrain: Word
    shape: tuple[grids.Point, ...] = Field(min_length=3)
    at: grids.Point
    name: str | None = None


class Area(Region):
    single: tuple[Word, ...] = ()
    double: tuple[Word, ...] = ()


class Water(Region):
    joins: tuple[Word, ...] = ()


class Harbour(Model):
    start: Word
    open_sea: Word
    landings: dict[Word, Word] = Field(min_length=1, description="Each landing place, and the zone that it is on.")
    exits: tuple[Word, ...]
    french_zone: tuple[Word, ...]
    counter: float = Field(gt=0)
    labels: tuple[Label, ...] = ()
    terrains: dict[Word, Terrain]
    waters: dict[Word, Water]
    areas: dict[Word, Area]
    scenery: dict[Word, Region] = {}

    @cached_property
    def lines(self) -> dict[str, dict[str, int]]:
        """Each area's adjacent areas, with the movement factors that it costs to get there."""
        lines: dict[str, dict[str, int]] = {area: {} for area in self.areas}
        for here, area in self.areas.items():
            for cost, ends in ((SINGLE, area.single), (DOUBLE, area.double)):
                for there in ends:
                    lines[here][there] = lines[there][here] = cost
        return lines

    @cached_property
    def channels(self) -> dict[str, dict[str, int]]:
        """Each zone's adjacent zones, at a movement point each."""
        joined: dict[str, dict[str, int]] = {zone: {} for zone in self.waters}
        for here, water in self.waters.items():
            for there in water.joins:
                joined[here][there] = joined[there][here] = 1
        return joined

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        must_exist("terrains", "terrain", LINE_TERRAINS.values(), self.terrains)
        seen: set[str] = set()
        for table, places in (("waters", self.waters), ("areas", self.areas), ("scenery", self.scenery)):
            for place, region in places.items():
                must_exist(f"{table}.{place}.terrain", "terrain", [region.terrain], self.terrains)
                if place in seen:
                    raise BadKey(f"{table}.{place}", "two places have this id")
                seen.add(place)
        for place, area in self.areas.items():
            must_exist(f"areas.{place}.single", "area", area.single, self.areas)
            must_exist(f"areas.{place}.double", "area", area.double, self.areas)
        for place, water in self.waters.items():
            must_exist(f"waters.{place}.joins", "zone", water.joins, self.waters)
        must_exist("start", "zone", [self.start], self.waters)
        must_exist("open_sea", "zone", [self.open_sea], self.waters)
        must_exist("landings", "area", self.landings, self.areas)
        must_exist("landings", "zone", self.landings.values(), self.waters)
        must_exist("exits", "area", self.exits, self.areas)
        must_exist("french_zone", "area", self.french_zone, self.areas)
        return self

    @model_validator(mode="after")
    def _everywhere_can_be_reached(self) -> Self:
        if self.start == self.open_sea:
            raise BadKey("start", "the boats cannot start in the open sea, where they leave the game")
        for place, area in self.areas.items():
            for there in area.double:
                if there in area.single or place in self.areas[there].single:
                    raise BadKey(f"areas.{place}.double", f"the line to {there} is also given as single")
        on_foot = reach(self.landings, lambda here: self.lines[here].items()).costs
        for place in self.areas:
            if place not in on_foot:
                raise BadKey(f"areas.{place}", "no movement line leads here from a landing place")
        by_water = reach(self.start, lambda here: self.channels[here].items()).costs
        for zone in self.waters:
            if zone not in by_water:
                raise BadKey(f"waters.{zone}", f"no boat can sail here from {self.start}")
        return self
