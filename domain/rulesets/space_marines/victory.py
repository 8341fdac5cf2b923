"""Who has won, and the final score."""

from hotwash.domain.kit import Objective, Verdict
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    BUGS,
    MARINES,
    ambassador_at,
    apc_at,
    carrier,
    marines,
    standing_towers,
)


def rescued(view: GameView) -> bool:
    return ambassador_at(view) is not None and ambassador_at(view) == apc_at(view)


def recaptured(view: GameView) -> bool:
    holder = carrier(view)
    if holder is None or holder.side != BUGS:
        return False
    return any(tower.doorway == holder.place for tower in standing_towers(view).values())


def decided(view: GameView) -> bool:
    return rescued(view) or recaptured(view) or not marines(view) or AMBASSADOR not in view.state.units


def finish(table: Game) -> Verdict:
    score, survivors = table.scenario.score, marines(table)
    if rescued(table):
        winner, result = MARINES, "The Marines win: the Ambassador is safe in the APC."
        table.score(MARINES, score.rescue, "victory", "The Ambassador rescued", unit=AMBASSADOR)
    elif recaptured(table) or (table.state.turn and not survivors):
        how = "the Ambassador is dragged into a tower" if survivors else "no Marine is left to guard the Ambassador"
        winner, result = BUGS, f"The Bugs win: {how}."
        table.score(BUGS, score.recapture, "victory", "The Ambassador recaptured")
    else:
        winner, result = None, "A draw: neither side has got the Ambassador away."
    for marine in survivors:
        table.score(MARINES, score.survivor, "victory", f"{marine.name} survives", unit=marine.id)
    objectives = (
        Objective(side=MARINES, text="Get the Ambassador into the APC", met=winner == MARINES),
        Objective(side=BUGS, text="Take the Ambassador back", met=winner == BUGS),
    )
    return Verdict(result, winner, objectives)
