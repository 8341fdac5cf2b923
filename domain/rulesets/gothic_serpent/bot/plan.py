"""The sensible bot's plan: Delta clears the house while the Rangers hold the block, then all ride or walk out."""

from collections.abc import Sequence
from functools import cached_property

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.gothic_serpent import carrying
from hotwash.domain.rulesets.gothic_serpent.bot.timetable import NEAR, Timetable
from hotwash.domain.rulesets.gothic_serpent.convoy import LEAVE
from hotwash.domain.rulesets.gothic_serpent.orders import ACTIONS
from hotwash.domain.rulesets.gothic_serpent.permissions import barred_actions
from hotwash.domain.rulesets.gothic_serpent.units import (
    MILITIA,
    fighters,
    in_convoy,
    is_fighter,
    is_flying,
    on_foot,
    teams,
)

ESCORTS = 3
"""The teams that ride in the convoy, so that one shot cannot leave it with nobody to call for its card."""
COVERS_THE_EXIT = 4
"""How many steps nearer an enemy counts, as a target, when it can see the way out."""


class Planner(Timetable):
    """Chooses each team's goal, action and route from the present position."""

    @cached_property
    def errands(self) -> dict[str, str]:
        """The place that a team is sent to, for each place where men lie uncollected."""
        errands: dict[str, str] = {}
        for place in dict.fromkeys(self.uncollected):
            if place in (self.convoy, self.rescue):
                continue
            steps, lying = self.city.board.distances(place), carrying.lying_at(self.view, place)
            free = [team for team in self.teams if team.id not in errands and not is_flying(team)]
            free.sort(key=lambda team: (steps[team.at], not on_foot(team), -team.strength))
            team = next((team for team in free if carrying.can_take(self.view, team, lying)), None)
            if team and steps[team.at] + steps[self.convoy or self.city.exit] < self.turns_in_hand:
                errands[team.id] = place
        return errands

    @cached_property
    def escorts(self) -> list[str]:
        """The Rangers who should join those in the convoy, once it is close."""
        if self.convoy is None:
            return []
        steps = self.city.board.distances(self.convoy)
        wanted = ESCORTS - sum(map(in_convoy, self.teams))
        close = [team for team in self.passengers.values() if team.kind == "ranger" and steps[team.at] <= 1]
        return [team.id for team in sorted(close, key=lambda team: (steps[team.at], -team.strength))[: max(wanted, 0)]]

    def goal(self, team: Unit) -> str | None:
        """Where a team should be making for. None if it is at its post."""
        steps = self.city.board.distances(team.at)
        if team.id in self.errands:
            return self.errands[team.id]
        if self.rescue and steps[self.rescue] < steps[self.pick_up]:
            return self.convoy
        if self.searching and self._clears_rooms(team):
            return min(self.rooms_to_clear, key=steps.__getitem__)
        if self.convoy is None:
            return self.city.exit
        if team.id not in self.passengers:
            return self.city.exit if self.withdrawing or steps[self.pick_up] > NEAR + 1 else None
        if team.kind == "ranger" and team.id in self.escorts:
            return self.convoy
        far = steps[self.pick_up] > NEAR
        if not (far or self.withdrawing or carrying.in_care_of(self.view, team)):
            return None
        if self.convoy_goal not in (self.pick_up, self.rescue) or not teams(self.view, {self.convoy}):
            return self.convoy
        # The street is no place to wait for a convoy that is turns away.
        coming = self.city.steps(self.convoy, self.pick_up) <= NEAR and not self.rescue
        return self.pick_up if far or coming else None

    def order(self, team: Unit, legal: Sequence[str] = ()) -> str:
        if not legal:
            barred = barred_actions(self.view, self.raid, team)
            legal = [action for action in ACTIONS if action not in barred]
        return next((action for action in self._preferred_actions(team) if action in legal), legal[0])

    def _preferred_actions(self, team: Unit) -> list[str]:
        leader = team.traits.flag("leader")
        standing = ["call-support"] if leader and any(map(is_fighter, self.view.roster(MILITIA))) else []
        standing += ["fire", "hold", "move", "collect"]
        if not on_foot(team):
            if team.id in self.errands:
                return ["alight", *standing]
            must_drive = self.convoy != self.convoy_goal
            return ["call-convoy", *standing] if leader or must_drive else standing
        goal = self.goal(team)
        if goal in self.rooms_to_clear:
            return ["collect", "take-down", "combine", "move", *standing]
        if goal is None:
            return ["collect", *(["move"] if team.at in self.city.streets else []), *standing]
        if goal != team.at and (team.at != self.convoy or team.id not in self.passengers):
            return ["collect", "move", *standing]
        if team.id in self.errands:
            return ["collect", "move", *standing]
        return ["leave", "board", "collect", *standing]

    def way(self, team: Unit, options: Sequence[str]) -> str:
        """The place that is nearest to the team's goal. With no goal, cover that overlooks the pick-up."""
        goal, streets = self.goal(team), self.city.streets
        held = {enemy.place for enemy in fighters(self.view, MILITIA)}
        steps = self.city.board.distances(goal or self.pick_up)

        def cost(word: str) -> tuple[bool, bool, int, bool, bool, int]:
            place = word if word in steps else team.at
            risky_room = place in self.rooms_to_clear and goal not in self.rooms_to_clear and place != team.at
            watched = len(held & self.city.sight[place])
            return (
                risky_room,
                goal is None and place in streets,
                steps[place],
                place in held,
                place not in streets,
                watched,
            )

        return min(options, key=cost)

    def route(self, options: Sequence[str]) -> str:
        goal = self.convoy_goal
        if goal in options:
            return goal
        steps = self.city.board.distances(self.city.exit if goal == LEAVE else goal)
        here = steps[self.convoy or self.pick_up]
        return min(reversed([word for word in options if word != LEAVE]), key=lambda word: steps.get(word, here))

    def target_rank(self, enemy: Unit) -> tuple[bool, int, int]:
        """Lowest for the enemy that most needs shooting. A lone man will go home by himself."""
        heavy = enemy.kind == "technical" or "rpg" in enemy.traits.words("weapons")
        gap = self.city.steps(self.convoy or self.pick_up, enemy.at)
        if self.withdrawing and self.raid.house_rules.seats:
            # Those who walk out must pass everyone who can see the exit.
            way_out = self.city.exit
            gap = self.city.steps(way_out, enemy.at) - COVERS_THE_EXIT * (enemy.at in self.city.sight[way_out])
        return enemy.strength == 1 and enemy.kind == "clump", gap - heavy, -enemy.strength

    def sniper_street(self) -> str | None:
        """The street that the snipers should be over."""
        militia = [enemy for enemy in fighters(self.view, MILITIA) if "hiding" not in enemy.traits]
        if not militia:
            return None
        return self.street_by(min(militia, key=self.target_rank).at)

    def _clears_rooms(self, team: Unit) -> bool:
        delta = [other for other in self.walking if other.kind == "delta"]
        return team.kind == "delta" or (not delta and team.strength > 2)
