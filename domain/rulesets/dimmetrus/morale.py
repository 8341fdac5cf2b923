"""Morale: a wounded insurgent or civilian turns fanatic, fights on or runs. With no way out, he surrenders."""

import math

from hotwash.domain.kit import Casualty, State, Unit, procedure
from hotwash.domain.rulesets.dimmetrus.captives import drop_prisoners
from hotwash.domain.rulesets.dimmetrus.points import rescore
from hotwash.domain.rulesets.dimmetrus.reserve import rescue
from hotwash.domain.rulesets.dimmetrus.routes import Mover
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import COALITION, is_civilian, is_guard, on_table
from hotwash.domain.rulesets.dimmetrus.walking import walk

WAYS_IN = "_ways-in"
"""The places outside the openings that an assault is using. Nobody retreats that way."""


def record_of(state: State, figure: Unit) -> Casualty | None:
    return next((casualty for casualty in state.casualties.values() if casualty.unit == figure.id), None)


@procedure
def check_morale(table: Game, figure: Unit, rule: str = "morale") -> None:
    match table.roll(rule, figure, 1, 20, bands=table.scenario.morale.bands).result:
        case "fanatic":
            table.change(figure, retreating=None, fanatic=True)
        case "fights-on":
            table.change(figure, retreating=None, fanatic=None)
        case "retreats":
            retreat(table, figure, moves=1)
        case "flees":
            retreat(table, figure, moves=2)


def retreat(table: Game, figure: Unit, moves: int) -> None:
    """He goes as far from the nearest soldier as the dice take him, and out of the building if he can."""
    state, scenario, ground = table.state, table.scenario, table.scenario.ground
    table.change(figure, fanatic=None, retreating=True)
    drop_prisoners(table, figure)
    base = [(scenario.movement.inches * moves, "a regular move" if moves == 1 else "two regular moves")]
    inches = table.roll("retreat", figure, moves, scenario.movement.die, modifiers=base).total
    room = scenario.board.name(figure.at)
    if captors := _cornered_by(table, figure):
        text = f"Soldiers in {room} cover every way out of it: {', '.join(soldier.name for soldier in captors)}."
        table.apply("cornered", "cornered", text, unit=figure)
        surrender(table, figure, "could retreat only through a soldier's zone of control")
        return
    shut = state.markers.words(WAYS_IN)
    mover = Mover(state, scenario, figure, inches, shut=shut)
    stops, threat = _refuges(mover), _nearest_soldier(table, figure)
    if threat is None:
        return
    if stops:
        home = ground.house_of.get(figure.at)
        away = [place for place in stops if not home or place not in home.floors] or stops[-1:]
        refuge = max(away, key=lambda place: ground.apart(place, threat.at))
        walk(
            table,
            figure,
            mover.reach.path(refuge),
            f"retreats from {threat.name}, the nearest soldier, to",
            "line-of-retreat",
        )
    elif _refuges(Mover(state, scenario, figure, math.inf, shut=shut)):
        text = f'A way out of {room} is open, but {figure.name} cannot take it with {inches}", and stays.'
        table.apply("line-of-retreat", "short", text, unit=figure)
    else:
        surrender(table, figure, f"has no way out of {room} that is not blocked")


def _cornered_by(table: Game, figure: Unit) -> list[Unit]:
    """The soldiers in a figure's room, if they are enough to cover all its ways out."""
    if figure.at not in table.scenario.ground.house_of:
        return []
    soldiers = [
        soldier for soldier in on_table(table.state, COALITION) if soldier.at == figure.at and is_guard(soldier)
    ]
    return soldiers if 0 < table.scenario.morale.cornered_by <= len(soldiers) else []


def _refuges(mover: Mover) -> list[str]:
    return [place for place in mover.reach.costs if place != mover.start and mover.is_free(place)]


@procedure
def surrender(table: Game, figure: Unit, plight: str, rule: str = "surrender") -> None:
    """An insurgent is a prisoner at once. A civilian is in safe hands."""
    table.apply(rule, "surrenders", f"{figure.name} {plight}, and gives up.", unit=figure)
    if is_civilian(figure):
        table.change(figure, retreating=None, fanatic=None)
        if soldier := _nearest_soldier(table, figure):
            rescue(table, figure, soldier)
        return
    drop_prisoners(table, figure)
    record = record_of(table.state, figure)
    if record:
        record = table.set_casualty(record, "surrendered", men=1, place=figure.place)
    rescore(table, record or table.casualty(figure, "surrendered"))
    table.remove(figure, "taken prisoner")


def _nearest_soldier(table: Game, figure: Unit) -> Unit | None:
    apart = table.scenario.ground.apart
    return min(on_table(table.state, COALITION), key=lambda soldier: apart(soldier.at, figure.at), default=None)
