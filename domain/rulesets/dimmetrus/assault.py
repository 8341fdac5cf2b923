"""The house assault, a step at a time. What is still to come in it is a list in the state: the agenda."""

from hotwash.domain.kit import State
from hotwash.domain.rulesets.dimmetrus import clearing, combat, entry
from hotwash.domain.rulesets.dimmetrus.assault_plan import AGENDA, ASSAULT, ATTACKER, LEFT, STUN, WAY
from hotwash.domain.rulesets.dimmetrus.combat import PHASES
from hotwash.domain.rulesets.dimmetrus.hiding import spot
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.morale import WAYS_IN
from hotwash.domain.rulesets.dimmetrus.occupation import occupy
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    ENEMY,
    INSURGENTS,
    TROOPS,
    engaged,
    fighters,
    ids,
    searched,
)


def attacker(state: State) -> str:
    return INSURGENTS if state.markers.get(ATTACKER) == INSURGENTS else COALITION


def continue_assault(table: Game, house: House) -> None:
    state, side = table.state, attacker(table.state)
    item, *later = state.markers.words(AGENDA) or ("next-phase",)
    table.cite("combat")
    if item == "occupation":
        occupy(table, house)
        table.mark(AGENDA, tuple(later) or None)
        return
    agenda = (*_do_item(table, house, side, item), *later)
    attackers = fighters(state, house, side) or entry.waiting(state, house, side)
    if attackers and _is_resisted(state, house, side):
        table.mark(AGENDA, agenda or None)
    else:
        _end(table, house, side if attackers else ENEMY[side])


def _is_resisted(state: State, house: House, side: str) -> bool:
    """Defenders on a floor that the search has not come to start no fight, which would give them away."""
    defenders = fighters(state, house, ENEMY[side])
    if side == COALITION and not state.markers.flag(PHASES):
        return any(defender.at in searched(state, house) for defender in defenders)
    return bool(defenders)


def _do_item(table: Game, house: House, side: str, item: str) -> list[str]:
    """Do one item of the agenda, and return those that it gives rise to."""
    state = table.state
    verb, _, whose = item.partition(":")
    if item == "entry":
        entry.break_in(table, house, side)
        if side == COALITION:
            clearing.search(table, house)
    elif item == "next-phase":
        return _next_phase(table, house, side)
    elif verb == "move" and whose in ENEMY:
        _advance(table, house, whose)
        return ids(engaged(state, house, whose))
    elif verb == "fire" and whose in ENEMY:
        return ids(engaged(state, house, whose))
    elif (figure := state.units.get(item)) and figure.place in house.floors:
        combat.fight(table, figure)
    return []


def _next_phase(table: Game, house: House, side: str) -> list[str]:
    state = table.state
    spot(table)
    phases = state.markers.number(PHASES)
    if not phases and not engaged(state, house, side):
        _advance(table, house, side)
        return []
    table.mark(PHASES, phases + 1)
    if not phases and side == COALITION:
        first = combat.surprise(table, house)
        return [f"fire:{first}", f"fire:{ENEMY[first]}"]
    if not phases:
        table.apply("counter-attack", "no-surprise")
    first, verb = combat.initiative(table, house), "move" if phases else "fire"
    return [f"{verb}:{first}", f"{verb}:{ENEMY[first]}"]


def _advance(table: Game, house: House, side: str) -> None:
    attacking = side == attacker(table.state)
    entry.use_stairs(table, house, side, attacking=attacking)
    if attacking:
        entry.come_in(table, house, side)


def _end(table: Game, house: House, winner: str) -> None:
    state = table.state
    fought = state.markers.flag(PHASES)
    if fought:
        text = f"The {TROOPS[winner]} win the fight for the {house.name}: no enemy there can still fight."
        table.apply("assault-victory", winner, text)
    if winner == COALITION:
        clearing.secure(table, house, fought=fought)
    elif fighters(state, house, INSURGENTS) or entry.waiting(state, house, INSURGENTS):
        clearing.recapture(table, house)
    clear_assault(table)


def clear_assault(table: Game) -> None:
    """Remove the assault's markers and traits. Play goes back to the cards."""
    table.cite("decks")
    for figure in sorted(table.state.units.values(), key=lambda unit: unit.id):
        if WAY in figure.traits or LEFT in figure.traits:
            table.change(figure, _way=None, _inches_left=None)
    for marker in (ASSAULT, ATTACKER, STUN, WAYS_IN, AGENDA, PHASES):
        table.mark(marker, None)
