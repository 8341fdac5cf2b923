"""What it is worth to a unit to stand in a place: the objectives near it, and the attacks from it and on it."""

from hotwash.domain.kit import State, Unit, Values
from hotwash.domain.rulesets.homebrew import facing
from hotwash.domain.rulesets.homebrew.actions import Eligibility
from hotwash.domain.rulesets.homebrew.bot.memory import MEMORY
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
        self._eligible = {name: Eligibility(view, game, name, unit.side) for name in self._attacks}
        self._known_goals: list[tuple[str, float]] = []
        """Not a cached property, so that this module can be compiled."""

    def best(self, places: list[str]) -> tuple[float, str]:
        """Only the places that look best for their ground are weighed for their fighting."""
        known, key = MEMORY.get().best_places, (self._unit.id, *places)
        if key not in known:
            ranked = sorted(zip(self._pulls(places), places, strict=True), reverse=True)[:SHORTLIST]
            known[key] = max((pull + self._fighting(place) + self._on_arrival(place), place) for pull, place in ranked)
        return known[key]

    def _goals(self) -> list[tuple[str, float]]:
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

    def _pulls(self, places: list[str]) -> list[float]:
        costs = self._game.ground.costs(self._unit.kind)
        self._known_goals = self._known_goals or self._goals()
        goals = [(costs.ways_to(goal).costs, value) for goal, value in self._known_goals]
        return [max([value / (1 + to_go.get(place, 99)) ** 0.5 for to_go, value in goals] or [0]) for place in places]

    def _moved_to(self, place: str) -> Unit:
        unit, game, moved = self._unit, self._game, self._unit.copy()
        moved.place = place
        if place != unit.place and facing.has_facing(game, unit):
            moved.traits = Values({**unit.traits, FACING: facing.towards(game, unit.at, place)})
        return moved

    def _on_arrival(self, place: str) -> float:
        """What the rolls that follow a move there are worth, such as for a minefield."""
        game = self._game
        if not (game.movement and game.movement.automatic) or place == self._unit.place:
            return 0
        facts = Facts.of(self._view, game, self._moved_to(place))
        return sum(worth(name, facts) for name in game.movement.automatic if facts.value(game.procedures[name].when))

    def _fighting(self, place: str) -> float:
        view, game = self._view, self._game
        there, distance = self._moved_to(place), game.ground.distance
        near = sorted(self._foes, key=lambda foe: distance(place, foe.place))[:MOST_FOES]
        ours, theirs = [0.0], [0.0]
        for name, eligible in self._eligible.items():
            for foe in () if eligible.bars(there) else near:
                if not eligible.out_of_reach(there, foe) and not eligible.objection(there):
                    attackers = [there, *eligible.helpers(there, foe, self._friends)]
                    ours.append(worth(name, Facts(view, game, there.side, attackers, eligible.defenders(foe))))
            foes = [foe for foe in near if not eligible.bars(foe)]
            if able := [foe for foe in foes if not eligible.out_of_reach(foe, there) and not eligible.objection(foe)]:
                stack = [there, *(friend for friend in self._friends if friend.place == place)]
                attackers = able if name in game.joint else able[:1]
                theirs.append(worth(name, Facts(view, game, able[0].side, attackers, stack)))
        return max(ours) - CAUTION * max(theirs)
