"""What it is worth to a unit to stand in a place: the objectives near it, and the attacks from it and on it."""

from dataclasses import replace

from hotwash.domain.kit import State, Unit, Values
from hotwash.domain.rulesets.homebrew import facing
from hotwash.domain.rulesets.homebrew.actions import Eligibility
from hotwash.domain.rulesets.homebrew.bot.worth import place_worth, worth
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import GameFile
from hotwash.domain.rulesets.homebrew.units import FACING, enemies
from hotwash.domain.rulesets.homebrew.victory import holder

CAUTION = 0.5
"""How much the enemy's next attack counts against our own."""
SHORTLIST = 12
MOST_FOES = 4


class Prospects:
    def __init__(self, view: State, game: GameFile, unit: Unit) -> None:
        self._view, self._game, self._unit = view, game, unit
        self._foes = enemies(view, unit.side)
        self._friends = [friend for friend in view.units_of(unit.side) if friend.id != unit.id and friend.place]
        self._attacks = [name for name, aim in game.aims.items() if aim == "enemy"]
        self._goals = self._list_goals()
        self._eligible = {name: Eligibility(view, game, name, unit.side) for name in self._attacks}

    def best(self, places: list[str]) -> tuple[float, str]:
        """Only the places that look best for their ground are weighed for their fighting."""
        ranked = sorted(((self._pull(place), place) for place in places), reverse=True)[:SHORTLIST]
        return max((pull + self._fighting(place) + self._on_arrival(place), place) for pull, place in ranked)

    def _list_goals(self) -> list[tuple[str, float]]:
        view, game, unit = self._view, self._game, self._unit
        facts, distance = Facts.of(view, game, unit), game.ground.distance
        guarded = {friend.place for friend in self._friends}
        goals = [(foe.at, 1.0) for foe in self._foes]
        for place in game.objectives:
            value = min(place_worth(facts, place), 12)
            if holder(view, place) == unit.side:
                danger = min((distance(place, foe.at) for foe in self._foes), default=9)
                value *= (
                    (0.3 if place in guarded else 1)
                    * min(1, 3 / max(danger, 1))
                    * (0.3 if danger > 1 and not game.board.cells else 1)
                )
            goals.append((place, value))
        for way in game.victory.exits if game.victory else ():
            goals += [
                (place, 2 * facts.number(way.points)) for place in game.places(way.places) if way.side == unit.side
            ]
        return sorted(goals, key=lambda goal: -goal[1] / (1 + distance(unit.at, goal[0])))[:8]

    def _pull(self, place: str) -> float:
        costs = self._game.ground.costs(self._unit.kind)
        pulls = (value / (1 + costs.ways_to(goal).costs.get(place, 99)) ** 0.5 for goal, value in self._goals)
        return max(pulls, default=0)

    def _moved_to(self, place: str) -> Unit:
        unit, game = self._unit, self._game
        if place == unit.place or not facing.has_facing(game, unit):
            return replace(unit, place=place)
        return replace(unit, place=place, traits=Values({**unit.traits, FACING: facing.towards(game, unit.at, place)}))

    def _on_arrival(self, place: str) -> float:
        """What the rolls that follow a move there are worth, such as for a minefield."""
        game = self._game
        if not (game.movement and game.movement.automatic) or place == self._unit.place:
            return 0
        facts = Facts.of(self._view, game, self._moved_to(place))
        return sum(worth(name, facts) for name in game.movement.automatic if facts.value(game.procedures[name].when))

    def _fighting(self, place: str) -> float:
        view, game = self._view, self._game
        there = self._moved_to(place)
        near = sorted(self._foes, key=lambda foe: game.ground.distance(place, foe.at))[:MOST_FOES]
        ours, theirs = [0.0], [0.0]
        for name, eligible in self._eligible.items():
            for foe in near:
                if not eligible.out_of_reach(there, foe) and not eligible.objection(there):
                    attackers = [there, *eligible.helpers(there, foe, self._friends)]
                    ours.append(worth(name, Facts(view, game, there.side, attackers, eligible.defenders(foe))))
            if able := [foe for foe in near if not eligible.out_of_reach(foe, there) and not eligible.objection(foe)]:
                stack = [there, *(friend for friend in self._friends if friend.place == place)]
                attackers = able if name in game.joint else able[:1]
                theirs.append(worth(name, Facts(view, game, able[0].side, attackers, stack)))
        return max(ours) - CAUTION * max(theirs)
