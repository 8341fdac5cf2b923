"""Commando movement: a party moves, goes back aboard a boat, or breaks out into the country."""

from dataclasses import dataclass
from functools import cached_property

from hotwash.domain.kit import Objection, Reach, Unit, at_most
from hotwash.domain.rulesets.st_nazaire.losses import write_off
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import boats, free_berths, held
from hotwash.domain.rulesets.st_nazaire.victory import walk_home

RULE = "commando-movement"


@dataclass
class March:
    """What a party can do with its movement factors."""

    table: Game
    party: Unit
    factors: int
    guided: bool = False
    asked_for_help: bool = False

    @cached_property
    def _barred(self) -> set[str]:
        state, raid = self.table.state, self.table.scenario
        return {*held(state, raid), *locks.closed_areas(state, raid)}

    @cached_property
    def _by_the_map(self) -> Reach:
        ground = self.table.scenario.ground
        costs = ground.guided if self.guided else ground.on_foot
        return costs.within(self.party.at, self.factors, closed=self._barred)

    @property
    def routes(self) -> Reach:
        """An area that the umpire has allowed is one step away, and takes all the party's factors."""
        found, areas = self._by_the_map, self.table.scenario.map.areas
        far = [a for a in self.party.allowed if a in areas and a not in self._barred and a not in found.costs]
        if not far:
            return found
        return Reach(
            found.costs | dict.fromkeys(far, self.factors), found.came_from | dict.fromkeys(far, self.party.at)
        )

    @property
    def berths(self) -> dict[str, str]:
        """The boats that have room, each with the nearest landing place from which the party can board it."""
        state, raid, costs = self.table.state, self.table.scenario, self.routes.costs
        quays = sorted((area for area in raid.map.landings if area in costs), key=costs.__getitem__, reverse=True)
        nearest = {raid.map.landings[area]: area for area in quays}
        alongside = [boat for boat in boats(state, raid) if boat.place in nearest] if nearest else []
        return {boat.id: nearest[boat.at] for boat in alongside if free_berths(state, raid, boat) > 0}

    def why_not_enter(self, area: str) -> Objection | None:
        state, raid = self.table.state, self.table.scenario
        name = raid.board.name(area)
        if area in locks.closed_areas(state, raid):
            return Objection("open-caisson", f"The tanker has gone, and {name} may not be entered.")
        if area in held(state, raid):
            return Objection(RULE, f"A Stosstrupp holds {name}.")
        if area in raid.map.areas:
            too_far = Objection(RULE, f"{self.party.name} cannot move to {name} with {self.factors} movement factors.")
            return too_far if area == self.party.place else too_far.unless_allowed(self.party, area)
        return None

    def go_to(self, area: str) -> None:
        if route := self.routes.path(area):
            self.table.use_allowance(self.party, area)
            self.table.cite("french-guides" if self.guided else RULE)
            self.table.move(self.party, area, via=route[:-1], how="is led by the French to" if self.guided else None)


def why_not_move(table: Game, march: March) -> Objection | None:
    if len(march.routes.costs) > 1:
        return None
    return Objection(RULE, f"{march.party.name} has no area within reach.").unless_allowed(march.party)


def move(table: Game, march: March) -> None:
    party = march.party
    areas = sorted(area for area in march.routes.costs if area != party.place)
    prompt = f"Where does {party.name} go?"
    names = table.scenario.landmarks
    area = table.pick(
        RULE, party, "area", prompt, areas, hint=lambda area: names.get(area, ""), why_not=march.why_not_enter
    )
    march.go_to(area)


def why_not_board(table: Game, march: March) -> Objection | None:
    if march.berths:
        return None
    return Objection("withdrawal", f"{march.party.name} can reach no boat that has room.").unless_allowed(march.party)


def board(table: Game, march: March) -> None:
    party, berths = march.party, march.berths

    def why_not(word: str) -> Objection | None:
        known = word in table.scenario.fleet
        return Objection("withdrawal", f"{word} is full, or not at a landing place in reach.") if known else None

    prompt = f"Which boat takes {party.name} off?"
    boat = table.pick(
        "withdrawal",
        party,
        "berth",
        prompt,
        berths,
        hint=lambda boat: f"at {table.scenario.board.name(berths[boat])}",
        why_not=why_not,
    )
    march.go_to(berths[boat])
    table.cite("withdrawal")
    table.move(party, None, how=f"is taken off by {table.state.units[boat].name}")
    table.change(party, boat=boat, landed=True)


def why_not_escape(table: Game, march: March) -> Objection | None:
    if march.party.place in table.scenario.map.exits:
        return None
    return Objection("escape", f"{march.party.name} is not on a road out of the town.")


def escape(table: Game, march: March) -> None:
    party = march.party
    if table.roll("escape", party, bands=at_most(table.scenario.land.escape, "away", "caught")).result == "away":
        walk_home(table, party)
    else:
        write_off(table, party, "captured", "rounded up")
