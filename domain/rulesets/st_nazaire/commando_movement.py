"""The commando movement phase: each party moves, goes back aboard a boat, or breaks out into the country."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hotwash.domain.kit import Objection, Reach, Unit, at_most, reach
from hotwash.domain.rulesets.st_nazaire.losses import write_off
from hotwash.domain.rulesets.st_nazaire.map.schema import SINGLE
from hotwash.domain.rulesets.st_nazaire.options import french_citizens, locks
from hotwash.domain.rulesets.st_nazaire.scenario import RaidTable
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, DONE, HOLD, ashore, boats, free_berths, held
from hotwash.domain.rulesets.st_nazaire.victory import walk_home

RULE = "commando-movement"

_HINTS = {
    "help": "ask the French for help, before moving",
    "move": "go to another area",
    "board": "go to a landing place, and aboard a boat",
    "escape": "break out into the country",
    HOLD: "stay here",
}


@dataclass
class March:
    """What a party can do with its movement factors."""

    table: RaidTable
    party: Unit
    factors: int
    guided: bool = False

    @cached_property
    def ground(self) -> Reach:
        state, raid = self.table.state, self.table.scenario
        barred = held(state, raid).union(locks.closed_areas(state, raid))
        easy = raid.map.french_zone if self.guided else ()

        def exits(here: str) -> Iterator[tuple[str, int]]:
            for there, cost in raid.map.lines[here].items():
                if there not in barred:
                    yield there, SINGLE if here in easy and there in easy else cost

        return reach(self.party.at, exits, self.factors)

    @cached_property
    def berths(self) -> dict[str, str]:
        """The boats that have room, each with the nearest landing place from which the party can board it."""
        state, raid, costs = self.table.state, self.table.scenario, self.ground.costs
        quays = sorted((area for area in raid.map.landings if area in costs), key=costs.__getitem__, reverse=True)
        nearest = {raid.map.landings[area]: area for area in quays}
        alongside = [boat for boat in boats(state, raid) if boat.place in nearest] if nearest else []
        return {boat.id: nearest[boat.at] for boat in alongside if free_berths(state, raid, boat) > 0}

    def why_not(self, action: str) -> Objection | None:
        if action == "move" and len(self.ground.costs) < 2:
            return Objection(RULE, f"{self.party.id} has no area within reach.")
        if action == "board" and not self.berths:
            return Objection("withdrawal", f"{self.party.id} can reach no boat that has room.")
        if action == "escape" and self.party.place not in self.table.scenario.map.exits:
            return Objection("escape", f"{self.party.id} is not on a road out of the town.")
        return None

    def why_not_enter(self, area: str) -> Objection | None:
        state, raid = self.table.state, self.table.scenario
        if area in locks.closed_areas(state, raid):
            return Objection("open-caisson", f"The tanker has gone, and {area} may not be entered.")
        if area in held(state, raid):
            return Objection(RULE, f"A Stosstrupp holds {area}.")
        if area in raid.map.areas:
            return Objection(RULE, f"{self.party.id} cannot move to {area} with {self.factors} movement factors.")
        return None

    def go_to(self, area: str) -> None:
        if route := self.ground.path(area):
            self.table.cite("french-guides" if self.guided else RULE)
            self.table.move(self.party, area, via=route[:-1], how="is led by the French to" if self.guided else None)


def commando_movement(table: RaidTable) -> None:
    state = table.state
    waiting = [party for party in ashore(state, table.scenario) if party.id not in state.acted]
    word = DONE
    if waiting:
        word = table.choose(
            RULE,
            BRITISH,
            "party",
            "Which party moves next?",
            [*(party.id for party in waiting), DONE],
            hints={party.id: f"{party.kind}, in {party.place}" for party in waiting} | {DONE: "the rest stay put"},
            why_not=lambda word: Objection(RULE, f"{word} has moved.") if word in state.acted else None,
        )
    if word == DONE:
        table.end_phase()
    else:
        table.act(word)
        give_orders(table, state.units[word])


def give_orders(table: RaidTable, party: Unit) -> None:
    factors = table.scenario.land.movement
    march = March(table, party, factors)
    action = _ask_action(march, french_citizens.why_no_help(table, party))
    if action == "help":
        helped = french_citizens.seek_help(table, party)
        march = March(table, party, factors if helped else factors - 1, helped)
        action = _ask_action(march, Objection("french-help", f"{party.id} may ask for help only once a turn."))
    if action == "move":
        _move(march)
    elif action == "board":
        _board(march)
    elif action == "escape":
        _escape(table, party)


def _ask_action(march: March, no_help: Objection | None) -> str:
    def why_not(word: str) -> Objection | None:
        return no_help if word == "help" else march.why_not(word)

    party, actions = march.party, [action for action in _HINTS if not why_not(action)]
    if actions == [HOLD]:
        return HOLD
    prompt = f"What does {party.name} do, with {march.factors} movement factors?"
    return march.table.choose(RULE, party, "party-action", prompt, actions, hints=_HINTS, why_not=why_not)


def _move(march: March) -> None:
    party, table = march.party, march.table
    areas = sorted(area for area in march.ground.costs if area != party.place)
    prompt = f"Where does {party.name} go?"
    hints = table.scenario.landmarks
    march.go_to(table.choose(RULE, party, "area", prompt, areas, hints=hints, why_not=march.why_not_enter))


def _board(march: March) -> None:
    party, table = march.party, march.table

    def why_not(word: str) -> Objection | None:
        known = word in table.scenario.fleet
        return Objection("withdrawal", f"{word} is full, or not at a landing place in reach.") if known else None

    prompt, hints = f"Which boat takes {party.name} off?", {boat: f"at {area}" for boat, area in march.berths.items()}
    boat = table.choose("withdrawal", party, "berth", prompt, list(march.berths), hints=hints, why_not=why_not)
    march.go_to(march.berths[boat])
    table.cite("withdrawal")
    table.move(party, None, how=f"is taken off by {table.state.units[boat].name}")
    table.change(party, boat=boat, landed=True)


def _escape(table: RaidTable, party: Unit) -> None:
    if table.roll("escape", party, bands=at_most(table.scenario.land.escape, "away", "caught")).result == "away":
        walk_home(table, party)
    else:
        write_off(table, party, "captured", "rounded up")
