"""The side with the most points wins."""

from hotwash.domain.kit import Objective, Verdict
from hotwash.domain.rulesets.freeform.scenario import Game


def finish(table: Game) -> Verdict:
    vp, sides = table.state.vp, table.scenario.sides
    leaders = [side for side in vp if vp[side] == max(vp.values())]
    winner = leaders[0] if len(leaders) == 1 else None
    objectives = tuple(Objective(side=side, text="Score the most points", met=side == winner) for side in vp)
    return Verdict(f"{sides[winner].name} wins on points." if winner else "Level on points.", winner, objectives)
