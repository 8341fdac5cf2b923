"""Hand to hand: in a room, or at the end of a charge in the open."""

from hotwash.domain.kit import State, Unit, procedure
from hotwash.domain.rulesets.dimmetrus.morale import surrender
from hotwash.domain.rulesets.dimmetrus.routes import Going, Route
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.shooting import cover
from hotwash.domain.rulesets.dimmetrus.units import ENEMY, is_civilian, is_fanatic, is_hidden, is_vehicle, on_table
from hotwash.domain.rulesets.dimmetrus.wounds import hit, penalty


@procedure
def melee(table: Game, figure: Unit, enemy: Unit) -> bool:
    """Each rolls a d20, and the lower is hit. Says whether the figure who began it won."""
    hindered = [*penalty(table, figure), *(cover(table.scenario, figure, enemy) if figure.at == enemy.at else ())]
    ours = table.roll("melee", figure, 1, 20, against=enemy, modifiers=hindered).total
    theirs = table.roll("melee", enemy, 1, 20, against=figure, modifiers=penalty(table, enemy)).total
    if ours == theirs:
        table.apply("melee", "tie", "Neither gets the better of it.", unit=figure)
        return False
    winner, loser = (figure, enemy) if ours > theirs else (enemy, figure)
    table.apply("melee", "won", f"{winner.name} beats {loser.name}.", unit=winner)
    if is_civilian(loser):
        surrender(table, loser, "melee")
    else:
        hit(table, loser, winner, "melee")
    return winner is figure


def foes(state: State, figure: Unit) -> list[Unit]:
    """The enemies on foot that a figure could be set on."""
    enemies = [unit for unit in on_table(state, ENEMY[figure.side]) if not is_hidden(unit) and not is_vehicle(unit)]
    return [enemy for enemy in enemies if not is_civilian(enemy) or is_fanatic(enemy)]


def charge_route(going: Going, enemy: Unit) -> Route | None:
    """The shortest way to a square beside an enemy in the open. Only the last step may enter a zone of control."""
    hamlet, inches = going.hamlet, going.inches
    if enemy.at not in hamlet.ground or going.is_far_from(enemy.at):
        return None
    beside = [square for square in hamlet.exits[enemy.at] if hamlet.is_level(square)]
    if going.start in (enemy.at, *beside):
        return Route((), 0)
    routes = [
        Route((*going.reach.path(before), square), going.reach.costs[before] + hamlet.exits[before][square])
        for square in beside
        if going.is_free(square)
        for before in hamlet.exits[square]
        if before in going.reach.costs and square in hamlet.exits[before]
    ]
    return min((route for route in routes if route.inches <= inches), key=lambda route: route.inches, default=None)
