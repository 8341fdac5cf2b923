"""A Space Marines scenario, and the checks that it can be played."""

from functools import cached_property
from typing import Protocol, Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import (
    BadKey,
    Chart,
    Kind,
    Rulebook,
    Scenario,
    State,
    Table,
    Word,
    check_rows,
    grids,
    listing,
    must_exist,
)
from hotwash.domain.rulesets.space_marines import forces, tables
from hotwash.domain.rulesets.space_marines.map.drawing import draw
from hotwash.domain.rulesets.space_marines.map.ground import OFF_BOARD, Ground
from hotwash.domain.rulesets.space_marines.map.schema import TERRAINS, ExtraRubble, Tower, grid_of

_KEPT_WORDS = (
    *("marines", "bugs", "ambassador", "apc", "warrior", "shooter", "done", "nobody", "auto", "fuse"),
    *("move", "fire", "cover", "pick-up", "set-down", "set-charge", "take-charge", "disarm", "hold"),
)


class SpaceMarines(Scenario):
    wound_rolls: tables.Few
    wound_cost: tables.Points
    move_cost: tables.StepCost
    to_hit: tables.ToHit
    most_aim: tables.Few
    entry: tuple[Word, ...] = Field(min_length=1)
    marines: dict[Word, forces.Marine]
    bugs: forces.Bugs
    weapons: dict[Word, tables.Weapon]
    ambassador: forces.Ambassador
    apc: forces.Apc
    satchel: tables.Satchel
    cover: tables.Covers
    charts: tables.Charts
    score: tables.Score
    towers: dict[str, Tower]
    extra_rubble: ExtraRubble
    map: Chart

    def chart(self) -> Chart:
        return draw(self.map, self.extra_rubble)

    def fixed_keys(self) -> tuple[str, ...]:
        return ("extra_rubble",)

    def rulebook(self, printed: Rulebook) -> Rulebook:
        kinds = {
            kind: Kind(
                name=figure.name, symbol=figure.symbol, traits={"_counter": figure.label} if figure.label else {}
            )
            for kind, figure in self.figures.items()
        }
        return printed.model_copy(update={"kinds": kinds | printed.kinds})

    @cached_property
    def figures(self) -> dict[str, forces.Figure]:
        return {**self.marines, "warrior": self.bugs.warrior, "shooter": self.bugs.shooter}

    @cached_property
    def squad(self) -> list[tuple[str, str, str]]:
        """Each Marine's id, kind and name."""
        return [
            (kind, kind, marine.name) if marine.count == 1 else (f"{kind}-{n}", kind, f"{marine.name} {n}")
            for kind, marine in self.marines.items()
            for n in range(1, marine.count + 1)
        ]

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.board, self.move_cost, self.cover, self.ambassador.carry, self.towers, self.entry)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        self._check_board()
        self._check_routes()
        self._check_forces()
        return self

    def _check_forces(self) -> None:
        ids = [unit for unit, _, _ in self.squad]
        if not ids:
            raise BadKey("marines", "the squad needs at least one Marine")
        for unit, kind, _ in self.squad:
            if ids.count(unit) > 1:
                raise BadKey(f"marines.{kind}", f"two Marines would be called {unit}")
            if kind in _KEPT_WORDS or unit in self.board.places:
                raise BadKey(f"marines.{kind}", "the rules use this word for something else")
        armed = {f"marines.{kind}": marine.weapon for kind, marine in self.marines.items()}
        armed |= {"bugs.warrior": self.bugs.warrior.weapon, "bugs.shooter": self.bugs.shooter.weapon}
        for key, weapon in (armed | {"apc": self.apc.weapon}).items():
            must_exist(f"{key}.weapon", "weapon", [weapon], self.weapons)
            if not key.startswith("marines.") and self.weapons[weapon].ammo is not None:
                raise BadKey(f"{key}.weapon", f"{weapon} counts its ammo, which only a Marine's own weapon can")
        if self.weapons[self.bugs.warrior.weapon].reach != 1:
            raise BadKey("bugs.warrior.weapon", "a Warrior fights hand to hand, so its weapon needs reach = 1")
        allowances = {f"marines.{kind}": marine.points for kind, marine in self.marines.items()}
        for key, allowance in (allowances | {"ambassador": self.ambassador.points}).items():
            way_in = min(self.ground.cost(space, "other" if key == "ambassador" else "marine") for space in self.entry)
            if allowance < way_in:
                raise BadKey(f"{key}.points", f"it takes {way_in:g} to come onto the board")

    def _check_board(self) -> None:
        grid = grid_of(self.map)
        for character, terrain in grid.legend.items():
            if terrain not in TERRAINS:
                raise BadKey(f"map.grid.legend.{character}", f"the rules know only {listing(TERRAINS)}")
        drawn = {grids.cell_id(cell): grid.legend[character] for cell, character in grid.cells()}

        def check(key: str, space: str, *terrains: str) -> None:
            if space not in drawn:
                raise BadKey(key, f"there is no space {space} on the map")
            if drawn[space] not in terrains:
                raise BadKey(key, f"{space} is drawn as {drawn[space]}, and must be {' or '.join(terrains)}")

        check("apc.space", self.apc.space, "apc")
        for space in self.entry:
            check("entry", space, "open", "rubble", "wall")
        check_rows("towers", self.towers, tables.D6)
        for number, tower in self.towers.items():
            check(f"towers.{number}.parapet", tower.parapet, "tower")
            check(f"towers.{number}.doorway", tower.doorway, "doorway")
        if self.extra_rubble.in_use > len(self.extra_rubble.pieces):
            raise BadKey("extra_rubble.in_use", f"there are only {len(self.extra_rubble.pieces)} pieces")
        if self.extra_rubble.in_use and "rubble" not in grid.legend.values():
            raise BadKey("map.grid.legend", "extra rubble needs a character for rubble")
        for piece in self.extra_rubble.pieces[: self.extra_rubble.in_use]:
            for space in piece:
                check("extra_rubble.pieces", space, "open")

    def _check_routes(self) -> None:
        leads_out = self.ground.costs_to(self.apc.space)
        if OFF_BOARD not in leads_out:
            raise BadKey("apc.space", f"{self.apc.space} cannot be reached from the entry spaces")
        if shut_in := [space for space in self.entry if space not in leads_out]:
            raise BadKey("entry", f"there is no way from {listing(shut_in)} to the APC")
        taken: set[str] = set()
        for number, tower in self.towers.items():
            if shared := sorted(taken & {tower.parapet, tower.doorway}):
                raise BadKey(f"towers.{number}", f"another tower already has {listing(shared)}")
            taken |= {tower.parapet, tower.doorway}
            if tower.doorway not in self.board.neighbours[tower.parapet]:
                raise BadKey(f"towers.{number}.doorway", f"{tower.doorway} is not next to the tower at {tower.parapet}")
            if tower.doorway not in leads_out:
                raise BadKey(f"towers.{number}.doorway", f"{tower.doorway} is walled in, and cannot be reached")


Game: TypeAlias = Table[SpaceMarines]


class GameView(Protocol):
    """The state and the scenario, for functions that only read. A `Game` is one, and the bot makes its own."""

    @property
    def state(self) -> State: ...
    @property
    def scenario(self) -> SpaceMarines: ...
