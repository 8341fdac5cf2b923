"""Points for towns, and who has won."""

from hotwash.domain.kit import Objective, Verdict
from hotwash.domain.rulesets.angola.front import towns_of
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import SIDES, player


def score_towns(table: Game) -> None:
    towns = table.scenario.map.towns
    for side in SIDES:
        held = table.state.markers.words(towns_of(side))
        table.score(side, sum(towns[name].points for name in held if name in towns), "towns", "Towns held")


def finish(table: Game) -> Verdict:
    state = table.state
    leader, trailer = sorted(SIDES, key=lambda side: -state.vp[side])
    winner = leader if state.vp[leader] > state.vp[trailer] else None
    score = f"{state.vp[leader]} points to {state.vp[trailer]}"
    result = f"{player(winner)} wins by {score}." if winner else f"A draw, at {score}."
    table.apply("victory", winner or "draw", result)
    objectives = [Objective(side=side, text="Score the most points", met=side == winner) for side in SIDES]
    for name, town in table.scenario.map.towns.items():
        if town.points > 1:
            held = name in state.markers.words(towns_of(town.holder))
            objectives.append(Objective(side=town.holder, text=f"Hold {town.name}", met=held))
    return Verdict(result, winner, tuple(objectives))
