"""The scenario's model, and the checks that it can be played."""

from collections import Counter
from functools import cached_property
from typing import Final, Self, TypeAlias

from pydantic import Field, model_validator

from hotwash.domain.kit import BadKey, Chart, Scenario, Table, Word, listing, must_exist
from hotwash.domain.rulesets.gothic_serpent.forces import Air, Player, Team
from hotwash.domain.rulesets.gothic_serpent.map.drawing import draw
from hotwash.domain.rulesets.gothic_serpent.map.ground import City
from hotwash.domain.rulesets.gothic_serpent.map.schema import Plan
from hotwash.domain.rulesets.gothic_serpent.tables import (
    Crash,
    HouseRules,
    Militia,
    Reinforcements,
    Score,
    Start,
    TargetNumbers,
)

CONVOY: Final = "convoy"
RESERVE = "reserve"
RESERVED = (CONVOY, RESERVE, "alone", "back", "done", "front", "leave", "none", "roll", "stay")
RESERVED_PREFIXES = ("clump-", "technical-", "occupants-")
"""Words that the rules use, and the beginnings of the ids that they make."""


class Raid(Scenario):
    turns: int = Field(ge=1, le=200)
    target_numbers: TargetNumbers
    players: tuple[Player, ...] = Field(min_length=1, max_length=30)
    teams: dict[Word, Team] = Field(min_length=1, max_length=100)
    start: Start
    air: Air
    militia: Militia
    reinforcements: Reinforcements
    crash: Crash | None = None
    house_rules: HouseRules = HouseRules()
    score: Score
    map: Plan

    def chart(self) -> Chart:
        return draw(self.map)

    @cached_property
    def city(self) -> City:
        return City(self.map, self.board)

    @cached_property
    def clump_streets(self) -> list[str]:
        """Where the first clumps may start."""
        taken = {self.start.convoy, *(team.at for team in self.teams.values())}
        return [street for street in self.city.streets_out(self.militia.streets_out) if street not in taken]

    @cached_property
    def target_of(self) -> dict[str, int]:
        return self.target_numbers.model_dump()

    @cached_property
    def player_of(self) -> dict[str, str]:
        return {team: player.id for player in self.players for team in player.teams}

    @model_validator(mode="after")
    def _check_playable(self) -> Self:
        self._check_city()
        self._check_forces()
        if crash := self.crash:
            must_exist("crash.helicopter", "Black Hawk in the deck called", [crash.helicopter], self.air.black_hawks)
            must_exist("crash.at", "street", [crash.at], self.city.streets)
            if crash.rescue_turn < crash.turn:
                raise BadKey("crash.rescue_turn", f"the rescue cannot come before the crash on turn {crash.turn}")
        return self

    def _check_city(self) -> None:
        try:
            city = self.city
        except ValueError:
            drawn_in = ["street", "main-road", "exit", "building", "target-house", "wall", "door", "bend"]
            for terrain in drawn_in + [landmark.terrain for landmark in self.map.landmarks.values()]:
                must_exist("map.terrains", "terrain", [terrain], self.map.terrains)
            raise
        reached = self.board.distances(city.exit)
        if cut_off := [place for place in self.board.places if place not in reached]:
            raise BadKey("map.blocks", f"nobody could get to {listing(cut_off)}")
        if taken := [room for room in city.rooms if room in RESERVED]:
            raise BadKey("map.rooms", f"the rules use the word {taken[0]}, so choose another id")
        if self.militia.targets > len(city.rooms):
            raise BadKey("militia.targets", f"a room holds one target, and the house has {len(city.rooms)} rooms")
        if not self.clump_streets:
            raise BadKey("militia.streets_out", "no free street is that far from the target house")
        must_exist("start.convoy", "street", [self.start.convoy], city.streets)
        must_exist("air.snipers_over", "street", [self.air.snipers_over], city.streets)

    def _check_forces(self) -> None:
        aircraft = [*self.air.little_birds, *self.air.black_hawks, self.air.snipers_ride]
        players = [player.id for player in self.players]
        units_and_places = [*aircraft, *self.teams, *self.board.places]
        for key, ids in (("air", aircraft), ("teams", units_and_places), ("players", players)):
            for name, times in Counter(ids).items():
                if times > 1:
                    raise BadKey(key, f"the id {name} is used twice")
                if key != "players" and (
                    name in RESERVED or name.startswith(RESERVED_PREFIXES) or name.endswith("-crew")
                ):
                    raise BadKey(key, f"the rules use the word {name}, so choose another id")
        outside = [place for place in self.board.places if place not in self.city.rooms]
        starts = [*self.city.doors, CONVOY, RESERVE, self.air.snipers_ride, *outside]
        owned = Counter(team for player in self.players for team in player.teams)
        for name in owned:
            must_exist("players", "team", [name], self.teams)
        for name, team in self.teams.items():
            must_exist(f"teams.{name}.at", "starting place", [team.at], starts)
            if owned[name] != 1:
                raise BadKey("players", f"{name} must belong to one player, and belongs to {owned[name]}")
            if team.kind == "humvee" and team.at != CONVOY:
                raise BadKey(f"teams.{name}.at", f"a HUMVEE starts in the {CONVOY}")
            if team.at == CONVOY and not any(other.kind == "humvee" for other in self.teams.values()):
                raise BadKey(f"teams.{name}.at", "there is no HUMVEE to ride in")
        for name, men in Counter(self.start.man_down).items():
            must_exist("start.man_down", "team", [name], self.teams)
            if men > self.teams[name].men or self.teams[name].at == RESERVE:
                raise BadKey("start.man_down", f"{name} does not start with that many men on the table")


Game: TypeAlias = Table[Raid]
