"""Hand to hand: in a room, or at the end of a charge in the open."""

from hotwash.domain.kit import State, Unit, procedure
from hotwash.domain.rulesets.dimmetrus.fire import cover
from hotwash.domain.rulesets.dimmetrus.morale import surrender
from hotwash.domain.rulesets.dimmetrus.routes import Mover, Route
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import ENEMY, is_civilian, is_fanatic, is_hidden, is_vehicle, on_table
from hotwash.domain.rulesets.dimmetrus.wounds import hit, penalty


@procedure
def melee(table: Game, figure: Unit, enemy: Unit) -> bool:
    """Each rolls a d20, and the lower is hit. Says whether the figure who began it won."""
    hindered = [*penalty(table, figure), *(cover(table.scenario, figure, enemy) if figure.at == enemy.at else ())]
    ours = table.roll("melee", figure, 1, 20, against=enemy, modifiers=hindered).total
    theirs = table.roll("melee", enemy, 1, 20, against=figure, modifiers=penalty(table, enemy)).total
    if ours == theirs:
        table.apply("melee", "tie", f"Both score {ours}, and neither gets the better of it.", unit=figure)
        return False
    winner, loser = (figure, enemy) if ours > theirs else (enemy, figure)
    text = f"{winner.name} beats {loser.name}, by {max(ours, theirs)} to {min(ours, theirs)}."
    table.apply("melee", "won", text, unit=winner)
    if is_civilian(loser):
        surrender(table, loser, "is a civilian who has lost a melee", "melee")
    else:
        hit(table, loser, winner, "melee")
    return winner is figure


def foes(state: State, figure: Unit) -> list[Unit]:
    """The enemies on foot that a figure could be set on."""
    enemies = [unit for unit in on_table(state, ENEMY[figure.side]) if not is_hidden(unit) and not is_vehicle(unit)]
    return [enemy for enemy in enemies if not is_civilian(enemy) or is_fanatic(enemy)]


def charge_route(mover: Mover, enemy: Unit) -> Route | None:
    """The shortest way to a square beside an enemy in the open. Only the last step may enter a zone of control."""
    ground, inches = mover.ground, mover.inches
    if enemy.at not in ground.outdoors or mover.is_far_from(enemy.at):
        return None
    beside = [square for square in ground.moves.steps[enemy.at] if ground.is_level(square)]
    if mover.start == enemy.at or mover.start in beside:
        return Route((), 0)
    steps = ground.moves.steps
    last_steps = [
        (mover.reach.costs[before] + steps[before][square], before, square)
        for square in beside
        if mover.is_free(square)
        for before in steps[square]
        if before in mover.reach.costs and square in steps[before]
    ]
    if not last_steps:
        return None
    cost, before, square = min(last_steps, key=lambda step: step[0])
    return Route((*mover.reach.path(before), square), cost) if cost <= inches else None
