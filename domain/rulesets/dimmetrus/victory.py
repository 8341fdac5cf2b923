"""The end of the game: what the insurgents still hold is counted, and the higher score wins."""

from hotwash.domain.kit import Objective, Verdict
from hotwash.domain.rulesets.dimmetrus.captives import ABDUCTED, ABDUCTED_UNSEEN
from hotwash.domain.rulesets.dimmetrus.points import CARRIED_OFF, award
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    guards,
    inside,
    is_civilian,
    is_cleared,
    on_table,
)


def finish(table: Game) -> Verdict:
    state, scenario = table.state, table.scenario
    table.cite("winner")
    for figure in on_table(state, INSURGENTS):
        table.reveal(figure)
    held = [h for h in scenario.houses.values() if not all(map(is_civilian, inside(state, h, INSURGENTS)))]
    for house in held:
        award(table, "building-held", f"{house.name} held")
    civilians = [figure for figure in on_table(state, INSURGENTS) if is_civilian(figure)]
    controlled = [civilian for civilian in civilians if guards(state, scenario, civilian.at, INSURGENTS)]
    for civilian in controlled:
        award(table, "civilian-controlled", f"{civilian.name} in insurgent hands", unit=civilian.id)
    away = state.markers.number(ABDUCTED) + state.markers.number(ABDUCTED_UNSEEN)
    award(table, "civilian-controlled", "Civilians taken off the board", times=away)

    ours, theirs = state.vp[COALITION], state.vp[INSURGENTS]
    winner = None if ours == theirs else COALITION if ours > theirs else INSURGENTS
    table.apply("winner", winner or "draw", f"The coalition has {ours} points, and the insurgents have {theirs}.")
    aims = (
        (COALITION, "Clear every building", all(is_cleared(state, house) for house in scenario.houses.values())),
        (COALITION, "Leave no civilian in insurgent hands", not controlled and not away),
        (INSURGENTS, "Hold a building at the end", bool(held)),
        (INSURGENTS, "Carry off a prisoner", any(c.fate == CARRIED_OFF for c in state.casualties.values())),
    )
    result = {COALITION: "Coalition victory", INSURGENTS: "Insurgent victory", None: "Draw"}[winner]
    return Verdict(result, winner, tuple(Objective(side=side, text=text, met=met) for side, text, met in aims))
