"""The sensible bot's plan: Delta clears the house while the Rangers hold the block, then all ride out together."""

from collections.abc import Sequence
from functools import cached_property

from hotwash.domain.rulesets.gothic_serpent import carrying, take_down
from hotwash.domain.rulesets.gothic_serpent.forces import (
    MILITIA,
    convoy_street,
    fighters,
    is_flying,
    occupants,
    on_foot,
    teams,
)
from hotwash.domain.rulesets.gothic_serpent.permissions import ACTIONS, bars
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.state import State, Unit

TURNS_TO_MUSTER = 3
"""What the teams need to get from their posts into the convoy."""


class Commander:
    def __init__(self, view: State, raid: Raid) -> None:
        self.view, self.raid, self.city = view, raid, raid.city
        self.convoy = convoy_street(view)
        self.pick_up = raid.map.front.street

    @cached_property
    def walking(self) -> list[Unit]:
        return [team for team in teams(self.view) if on_foot(team)]

    @cached_property
    def turns_in_hand(self) -> int:
        """The turns left before the convoy must set off, at a street a turn and with one turn to spare."""
        drive = self.city.steps(self.pick_up, self.city.exit) + 2
        return self.raid.turns - self.view.turn + 1 - drive

    @cached_property
    def rooms_to_clear(self) -> list[str]:
        view = self.view
        searched = view.markers.words(take_down.SEARCHED)
        unfound = "occupied" in view.markers.words("_house")
        return [room for room in self.city.rooms if (occupants(view, room) if room in searched else unfound)]

    @cached_property
    def withdrawing(self) -> bool:
        return not self.rooms_to_clear or self.turns_in_hand <= TURNS_TO_MUSTER or self.convoy is None

    @cached_property
    def errands(self) -> dict[str, str]:
        """The place that a team is sent to, for each place where men lie uncollected."""
        errands: dict[str, str] = {}
        for place in dict.fromkeys(man.place for man in carrying.strays(self.view) if man.place):
            steps = self.city.board.distances(place)
            free = [t for t in teams(self.view) if t.id not in errands and not is_flying(t)]
            free = [team for team in free if carrying.can_take(self.view, team, carrying.lying_at(self.view, place))]
            if free and place != self.convoy:
                team = min(free, key=lambda team: (steps[team.at], not on_foot(team), -team.strength))
                if steps[team.at] + steps[self.convoy or self.city.exit] < self.turns_in_hand:
                    errands[team.id] = place
        return errands

    def goal(self, team: Unit) -> str | None:
        """Where a team should be making for. None if it is at its post."""
        if team.id in self.errands:
            return self.errands[team.id]
        if not self.withdrawing and self._clears_rooms(team):
            return min(self.rooms_to_clear, key=lambda room: self.city.steps(team.at, room))
        if self.convoy is None:
            return self.city.exit
        if self.withdrawing or self.city.steps(team.at, self.pick_up) > 2 or carrying.charges(self.view, team):
            can_come = self.turns_in_hand >= 0 and teams(self.view, {self.convoy})
            return self.pick_up if can_come else self.convoy
        return None

    def order(self, team: Unit, legal: Sequence[str] = ()) -> str:
        if not legal:
            barred = bars(self.view, self.raid, team)
            legal = [action for action in ACTIONS if action not in barred]
        return next((action for action in self._wishes(team) if action in legal), legal[0])

    def _wishes(self, team: Unit) -> list[str]:
        leader = team.traits.flag("leader")
        standing = ["call-support"] if leader and fighters(self.view, MILITIA) else []
        standing += ["fire", "hold", "board", "move"]
        if not on_foot(team):
            if team.id in self.errands:
                return ["alight", *standing]
            must_drive = self.convoy != self._convoy_goal
            return ["call-convoy", *standing] if leader or must_drive else standing
        goal = self.goal(team)
        if goal in self.rooms_to_clear:
            return ["collect", "take-down", "combine", "move", *standing]
        if goal is None:
            return ["collect", *(["move"] if team.at in self.city.streets else []), *standing]
        if goal != team.at and team.at != self.convoy:
            return ["collect", "move", *standing]
        if team.id in self.errands:
            return ["collect", "move", *standing]
        return ["leave", "board", "collect", *standing]

    def way(self, team: Unit, options: Sequence[str]) -> str:
        """The place that is nearest to the team's goal. With no goal, cover that overlooks the pick-up."""
        goal, streets = self.goal(team), self.city.streets
        held = {enemy.place for enemy in fighters(self.view, MILITIA)}
        steps = self.city.board.distances(goal or self.pick_up)

        def cost(word: str) -> tuple[bool, bool, int, bool, bool]:
            place = word if word in steps else team.at
            risky_room = place in self.rooms_to_clear and goal not in self.rooms_to_clear and place != team.at
            return risky_room, goal is None and place in streets, steps[place], place in held, place not in streets

        return min(options, key=cost)

    @cached_property
    def _convoy_goal(self) -> str:
        """The pick-up, until all are aboard or time is up. Then the way out, past any men who lie in the streets."""
        here, city = self.convoy or self.pick_up, self.city
        # A team that is a step from boarding is worth the turn to spare.
        nearly_in = any(city.steps(here, team.at) <= 1 for team in self.walking)
        waiting = not self.withdrawing or self.walking or self.errands
        if waiting and self.turns_in_hand > (-1 if nearly_in and here == self.pick_up else 0):
            return self.pick_up
        turns_left = self.raid.turns - self.view.turn
        for man in carrying.strays(self.view):
            street = man.place or here
            detour = city.steps(here, street) + city.steps(street, city.exit)
            if street in city.streets and street != here and detour < turns_left:
                return street
        return "leave"

    def route(self, options: Sequence[str]) -> str:
        goal = self._convoy_goal
        if goal in options:
            return goal
        steps = self.city.board.distances(self.city.exit if goal == "leave" else goal)
        here = steps[self.convoy or self.pick_up]
        return min(reversed([word for word in options if word != "leave"]), key=lambda word: steps.get(word, here))

    def harmlessness(self, enemy: Unit) -> tuple[bool, int, int]:
        """Lowest for the enemy that most needs shooting. A lone man will go home by himself."""
        heavy = enemy.kind == "technical" or "rpg" in enemy.traits.words("weapons")
        gap = self.city.steps(self.convoy or self.pick_up, enemy.at)
        return enemy.strength == 1 and enemy.kind == "clump", gap - heavy, -enemy.strength

    def quarry(self) -> str | None:
        """The street that the snipers should be over."""
        militia = [enemy for enemy in fighters(self.view, MILITIA) if "hiding" not in enemy.traits]
        if not militia:
            return None
        place = min(militia, key=self.harmlessness).at
        return place if place in self.city.streets else next(iter(self.city.streets_by[place]), None)

    def _clears_rooms(self, team: Unit) -> bool:
        delta = [other for other in self.walking if other.kind == "delta"]
        return team.kind == "delta" or (not delta and team.strength > 2)
