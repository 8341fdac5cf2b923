"""The Shooters' usual tactics, which run the Bugs when no player directs them."""

from hotwash.domain.kit import Reach, Unit
from hotwash.domain.rulesets.space_marines import satchel, warriors
from hotwash.domain.rulesets.space_marines.fire import attack, most_aim, targets
from hotwash.domain.rulesets.space_marines.movement import routes, stops
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.stolen_charge import cannot_fetch, carry_off, drop_spaces, fetch
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    MARINES,
    SHOOTER,
    carrier,
    exposed,
    marines,
    points,
    standing_towers,
)


def follow(table: Game, bug: Unit) -> None:
    table.cite("tactics")
    if bug.kind == SHOOTER:
        _shooter(table, bug)
    else:
        _warrior(table, bug)


def prey(view: GameView, warrior: Unit, ways: Reach) -> list[Unit]:
    """The Marines that a Warrior could claw this turn: the carrier first, then the worst wounded."""
    near = [unit for unit in marines(view) if exposed(view, unit) and warriors.attack_spaces(view, warrior, unit, ways)]
    return sorted(near, key=lambda marine: (not marine.traits.flag("carrying"), -marine.traits.number("wounds")))


def _shooter(table: Game, shooter: Unit) -> None:
    rolls, aim, holder = targets(table, shooter), most_aim(table, shooter), carrier(table)
    if not satchel.cannot_disarm(table, shooter):
        satchel.try_to_disarm(table, shooter)
    elif holder and holder.id in rolls and rolls[holder.id] - aim <= table.scenario.bugs.fair_shot:
        attack(table, shooter, holder, aim, "the carrier, and a fair shot")
    elif rolls:
        attack(table, shooter, table.state.units[warriors.least(rolls)[0]], aim, "the easiest Marine to hit")


def _warrior(table: Game, warrior: Unit) -> None:
    ways, holder = routes(table, warrior, points(table, warrior)), carrier(table)
    loose = warriors.loose_ambassador(table)
    if loose in stops(table, warrior, ways):
        warriors.hunt(table, warrior, table.state.units[AMBASSADOR], ways, "who is within reach")
    elif _threatens_a_tower(table) and not cannot_fetch(table, warrior):
        _return_the_charge(table, warrior)
    elif near := prey(table, warrior, ways):
        motive = "the carrier" if near[0] is holder else "as badly hurt as any Marine within reach"
        warriors.hunt(table, warrior, near[0], ways, motive)
    elif loose or (holder and holder.side == MARINES and holder.place):
        warriors.hunt(table, warrior, holder or table.state.units[AMBASSADOR], ways, "with nobody to claw")
    else:
        warriors.go_for_the_nearest(table, warrior)


def _threatens_a_tower(view: GameView) -> bool:
    return satchel.live_charge(view) in [tower.doorway for tower in standing_towers(view).values()]


def _return_the_charge(table: Game, warrior: Unit) -> None:
    """Take the charge out of the doorway, and as near to a Marine as it will go."""
    if ways := fetch(table, warrior):
        ground, squad = table.scenario.ground, [marine.at for marine in marines(table) if marine.place]
        spaces = drop_spaces(table, warrior, ways)
        space = min(spaces[1:] or spaces, key=lambda at: min((ground.range(at, other) for other in squad), default=0))
        carry_off(table, warrior, ways.path(space))
