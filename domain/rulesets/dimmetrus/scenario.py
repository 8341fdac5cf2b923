"""A Dimmetrus scenario, and the checks that it can be played."""

from functools import cached_property
from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Chart, Rulebook, Scenario, Table, Word, grids, listing, must_exist
from hotwash.domain.rulesets.dimmetrus import forces, tables
from hotwash.domain.rulesets.dimmetrus.map.drawing import BUILT, draw
from hotwash.domain.rulesets.dimmetrus.map.ground import OFF_BOARD, Ground
from hotwash.domain.rulesets.dimmetrus.map.schema import UPSTAIRS, Building, House, MapSchema, read_houses

Armed: TypeAlias = Literal["rifleman", "officer", "humvee", "insurgent", "machine-gunner", "rpg-gunner"]
FACES = tuple(str(face) for face in range(1, 21))
_ORDERS = ("civilian", "done", "hold", "insurgent", "melee", "split", "stay", OFF_BOARD)


class Dimmetrus(Scenario):
    deck_sets: int = Field(ge=1, le=100)
    insurgent_players: Literal[1, 2]
    squads: dict[Word, forces.Squad] = Field(min_length=1)
    movement: tables.Movement
    shooting: tables.Shooting
    weapons: dict[Word, tables.Weapon]
    arms: dict[Armed, tuple[Word, ...]]
    wounds: tables.Wounds
    morale: tables.Morale
    traps: tables.Traps
    assault: tables.Assault
    near: tables.Near
    points: tables.Points
    occupation: dict[str, tables.Occupants]
    buildings: dict[Word, Building] = Field(min_length=1)
    map: MapSchema

    @cached_property
    def houses(self) -> dict[str, House]:
        return read_houses(self.map, self.buildings)

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.board, self.map, self.houses, self.movement)

    @cached_property
    def weapons_of(self) -> dict[str, tuple[str, ...]]:
        """The weapons of each kind of figure."""
        return {kind: tuple(dict.fromkeys(weapons)) for kind, weapons in self.arms.items()}

    def chart(self) -> Chart:
        return draw(self.map, self.houses)

    def fixed_keys(self) -> tuple[str, ...]:
        return ("buildings",)

    def rulebook(self, printed: Rulebook) -> Rulebook:
        rows = {face: self.occupation[face].describe() for face in FACES}
        occupation = printed.rules["occupation"].model_copy(update={"rows": rows})
        return printed.model_copy(update={"rules": printed.rules | {"occupation": occupation}})

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        self._check_chart()
        self._check_names()
        self._check_entrances()
        self._check_doors()
        return self

    def _check_chart(self) -> None:
        for row in self.occupation:
            if row not in FACES:
                raise BadKey(f"occupation.{row}", "the rows are the faces of a d20, 1 to 20")
        if missing := [face for face in FACES if face not in self.occupation]:
            raise BadKey("occupation", f"the chart has no row for {listing(missing)}; an empty house is written {{}}")

    def _check_names(self) -> None:
        for kind, weapons in self.arms.items():
            must_exist(f"arms.{kind}", "weapon", weapons, self.weapons)
        places = {*map(grids.cell_id, self.map.squares()), *(name + end for name in self.buildings for end in UPSTAIRS)}
        for key, names, taken in (
            ("weapons", self.weapons.keys(), {*_ORDERS}),
            ("squads", self.squads.keys(), {*_ORDERS, *self.buildings}),
            ("buildings", self.buildings.keys(), {*_ORDERS, *places}),
            ("map.entrances", self.map.entrances.keys(), {*_ORDERS, *places, *self.buildings}),
            ("map.ground", self.map.ground.keys(), {*BUILT}),
        ):
            if clashes := sorted(names & taken):
                raise BadKey(f"{key}.{clashes[0]}", "this id already means something else; choose another")

    def _check_entrances(self) -> None:
        glyphs = {terrain.glyph for terrain in self.map.ground.values() if terrain.vehicles and not terrain.height}
        outside = {grids.cell_id(cell) for cell, mark in self.map.squares().items() if mark in glyphs}
        for entrance, square in self.map.entrances.items():
            if square not in outside:
                raise BadKey(f"map.entrances.{entrance}", f"{square} is not a square that a Humvee can stand on")
        used: dict[str, str] = {}
        for name, squad in self.squads.items():
            key = f"squads.{name}.entrance"
            must_exist(key, "entrance", [squad.entrance], self.map.entrances)
            if used.setdefault(squad.entrance, name) != name:
                raise BadKey(key, f"{used[squad.entrance]} comes in there, and each squad needs its own")

    def _check_doors(self) -> None:
        ground = self.ground
        first, *_ = self.map.entrances
        streets = ground.moves.within(self.map.entrances[first], stops=ground.house_of).costs
        for entrance, square in self.map.entrances.items():
            if square not in streets:
                raise BadKey(f"map.entrances.{entrance}", f"{square} cannot be reached from {first}")
        for house in self.houses.values():
            key, ways = f"buildings.{house.id}", [way for way in house.openings.values() if way.kind != "mouse-hole"]
            if not any(way.kind == "door" for way in ways):
                raise BadKey(key, "it has no door; put a + in its outer wall")
            for way in ways:
                if way.outside not in streets or not ground.is_level(way.outside):
                    raise BadKey(key, f"the {way.kind} at {grids.cell_id(way.wall)} cannot be reached from {first}")


Game: TypeAlias = Table[Dimmetrus]
