"""A black card: the parties whose number it is take their orders, the coalition's first."""

from hotwash.domain.kit import Objection, State, Unit
from hotwash.domain.rulesets.dimmetrus import orders
from hotwash.domain.rulesets.dimmetrus.assault_plan import charge_in
from hotwash.domain.rulesets.dimmetrus.captives import is_captive
from hotwash.domain.rulesets.dimmetrus.melee import charge_route, foes, melee
from hotwash.domain.rulesets.dimmetrus.morale import check_morale
from hotwash.domain.rulesets.dimmetrus.routes import Mover
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus, Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    card_number,
    have_acted,
    is_civilian,
    is_hidden,
    is_retreating,
    is_shaken,
    moves_on,
    yet_to_act,
)
from hotwash.domain.rulesets.dimmetrus.walking import walk


def move_next(table: Game) -> bool:
    """Let one party move, and say whether there was any to ask."""
    for side in (COALITION, INSURGENTS):
        due = _due(table.state, side)
        if shaken := [u for u in due if is_shaken(u) and not is_hidden(u)]:
            _rally_or_charge(table, shaken[0])
            return True
        if due:
            _order(table, side, due)
            return True
    return False


def parties(scenario: Dimmetrus, figures: list[Unit]) -> dict[str, list[Unit]]:
    """Those who take one order, under the id of the first: a team, or insurgents who are together."""

    def follows(figure: Unit, leader: Unit) -> bool:
        if figure.side == COALITION:
            return figure.traits.text("team", figure.id) == leader.traits.text("team", leader.id)
        if is_hidden(figure) != is_hidden(leader) or is_civilian(figure) != is_civilian(leader):
            return False
        if figure.at in scenario.ground.house_of:
            return figure.at == leader.at
        return scenario.ground.within(figure.at, leader.at, scenario.near.party)

    found: dict[str, list[Unit]] = {}
    for figure in figures:
        leader = next((party[0] for party in found.values() if follows(figure, party[0])), figure)
        found.setdefault(leader.id, []).append(figure)
    return found


def _due(state: State, side: str) -> list[Unit]:
    card = card_number(state)
    due = [figure for figure in yet_to_act(state, side) if moves_on(figure.traits.number("black"), card)]
    return [u for u in due if not is_civilian(u) or is_shaken(u) or _is_at_large(state, u)]


def _is_at_large(state: State, civilian: Unit) -> bool:
    return not civilian.traits.flag("freed") and not is_captive(state, civilian)


def _order(table: Game, side: str, due: list[Unit]) -> None:
    groups, name = parties(table.scenario, due), table.scenario.board.name

    def hint(leader: str) -> str:
        first, *rest = groups[leader]
        return f"At {name(first.place)}" + (f", with {', '.join(figure.name for figure in rest)}" if rest else "")

    table.audience = (side,) if side == INSURGENTS else None
    chosen = table.pick(
        "black-numbers", side, "unit", f"Black {card_number(table.state)}: who moves?", groups,
        or_else=("done", "Nobody else moves on this card"), hint=hint,
        why_not=lambda word: _why_not(table.state, side, groups, word),
    )  # fmt: skip
    table.audience = None
    if chosen is None:
        have_acted(table, due)
        return
    table.act(chosen)
    have_acted(table, groups[chosen])
    orders.give(table, groups[chosen])


def _why_not(state: State, side: str, groups: dict[str, list[Unit]], word: str) -> Objection | None:
    figure = state.units.get(word)
    if figure is None or figure.side != side:
        return None
    if figure.place is None:
        return Objection("reserve", f"{figure.name} is in reserve.")
    if leader := next((leader for leader, party in groups.items() if figure in party), None):
        name = state.units[leader].name
        return Objection("parties", f"{figure.name} takes his order with {name}. Name {name}, and then split.")
    low = (figure.traits.number("black") - 1) % 3 + 1
    if not moves_on(low, card_number(state)):
        return Objection("black-numbers", f"{figure.name} moves on a black {low} or {low + 3}.")
    if figure in yet_to_act(state, side):
        return Objection("captives", f"{figure.name} moves only with a guard.")
    return Objection("black-numbers", f"{figure.name} has moved on this card.")


def _rally_or_charge(table: Game, figure: Unit) -> None:
    """A retreating figure tries to rally, and a fanatic charges. Neither takes orders."""
    table.act(figure)
    table.cite("black-numbers")
    have_acted(table, [figure])
    if is_retreating(figure):
        check_morale(table, figure, "rally")
        return
    state, scenario, ground = table.state, table.scenario, table.scenario.ground
    enemy = min(foes(state, figure), key=lambda foe: ground.apart(figure.at, foe.at), default=None)
    if enemy is None:
        return
    table.apply(
        "fanatic", "charges", f"{figure.name} is a fanatic, and charges the closest enemy, {enemy.name}.", unit=figure
    )
    inches = orders.roll_move(table, figure)
    house = ground.house_of.get(enemy.at)
    if house and charge_in(table, figure, house, inches):
        return
    mover = Mover(state, scenario, figure, inches)
    if route := charge_route(mover, enemy):
        walk(table, figure, route.path, "charges to", "fanatic")
        melee(table, figure, enemy)
        return
    stops = [place for place in mover.reach.costs if place == figure.at or mover.is_free(place)]
    nearest = min(stops, key=lambda place: ground.apart(place, enemy.at))
    walk(table, figure, mover.reach.path(nearest), "charges to", "fanatic")
