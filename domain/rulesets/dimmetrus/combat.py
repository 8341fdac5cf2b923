"""House assault, the combat phases: surprise, then initiative, and each figure's shot or melee."""

from functools import partial

from hotwash.domain.kit import Menu, Objection, Order, State, Unit, at_most
from hotwash.domain.rulesets.dimmetrus.assault_plan import STUN
from hotwash.domain.rulesets.dimmetrus.entry import waiting
from hotwash.domain.rulesets.dimmetrus.fire import cannot_fire, choose_target, shoot
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.melee import melee
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.tables import Weapon
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    TROOPS,
    can_fight,
    engaged,
    fighters,
    is_civilian,
    is_hidden,
)

PHASES = "_combat-phase"


def surprise(table: Game, house: House) -> str:
    """Furnish the room, and find which side fires first."""
    table.roll("furniture", INSURGENTS, against=house.id)
    if any(figure.traits.flag("prepared") for figure in engaged(table.state, house, INSURGENTS)):
        table.apply("medium-cover", "medium")
    else:
        table.apply("light-cover", "light")
    stun, assault = table.state.markers.flag(STUN), table.scenario.assault
    rule, chance = ("surprise-stun", assault.surprise_stun) if stun else ("surprise", assault.surprise)
    first = table.roll(rule, COALITION, against=house.id, bands=at_most(chance, COALITION, INSURGENTS)).result
    reason = f"The soldiers needed {chance} or less, {'with a' if stun else 'with no'} stun grenade"
    if table.reading("first-fire") == "always-insurgents":
        first, reason = INSURGENTS, "By the reading in force the roll does not count"
    table.apply("first-fire", first, f"{reason}: the {TROOPS[first]} fire first.")
    return first


def initiative(table: Game, house: House) -> str:
    """Each side rolls once, for all that it has in the building or at its doors."""
    bonus = table.scenario.assault.initiative
    soldiers = fighters(table.state, house, COALITION) + waiting(table.state, house, COALITION)
    led = [(bonus.officer, "an officer")] if any(soldier.kind == "officer" for soldier in soldiers) else []
    while True:
        ours = table.roll("initiative", COALITION, 1, 20, modifiers=[(bonus.coalition, "regulars"), *led]).total
        theirs = table.roll("initiative", INSURGENTS, 1, 20, modifiers=[(bonus.insurgents, "irregulars")]).total
        if ours != theirs:
            first = COALITION if ours > theirs else INSURGENTS
            text = f"The {TROOPS[first]} have the initiative, by {max(ours, theirs)} to {min(ours, theirs)}."
            table.apply("initiative", first, text)
            return first
        table.apply("initiative-tie", "tie")


def fight(table: Game, figure: Unit) -> None:
    """A figure fires at an enemy in his room, or melees one."""
    scenario = table.scenario
    if not can_fight(figure) or not _enemies(table.state, figure):
        return
    table.act(figure)
    weapons = {name: scenario.weapons[name] for name in scenario.weapons_of.get(figure.kind, ())}
    orders = {name: Order("", partial(_fire, weapon), partial(_cannot_use, weapon)) for name, weapon in weapons.items()}
    prompt = f"{figure.name} is in {scenario.board.name(figure.at)} with the enemy. Which weapon, or melee?"
    rule = "hand-to-hand" if _is_hand_to_hand(table) else "combat"
    Menu[Unit](orders | {"melee": Order("", _melee)}).give(table, rule, figure, prompt, figure)


def _enemies(state: State, figure: Unit) -> list[Unit]:
    room = [unit for unit in state.units_at(figure.at) if unit.side != figure.side and not is_hidden(unit)]
    return sorted(filter(can_fight, room), key=lambda unit: unit.id)


def _is_hand_to_hand(table: Game) -> bool:
    return table.state.markers.number(PHASES) > table.scenario.assault.firing_phases


def _cannot_use(weapon: Weapon, table: Game, figure: Unit) -> Objection | None:
    if weapon.blast:
        return Objection("blast-indoors", f"{figure.name} cannot use the {weapon.name} in one room.")
    if _is_hand_to_hand(table):
        return Objection("hand-to-hand", "The fight has gone on so long that it is now hand to hand.")
    if all(map(is_civilian, _enemies(table.state, figure))):
        return Objection("shooting", "Nobody aims at civilians.")
    return cannot_fire(figure)


def _fire(weapon: Weapon, table: Game, figure: Unit) -> None:
    armed = [enemy for enemy in _enemies(table.state, figure) if not is_civilian(enemy)]
    shoot(table, figure, weapon, choose_target(table, figure, weapon, armed, in_room=True))


def _melee(table: Game, figure: Unit) -> None:
    prompt = f"{figure.name} melees whom?"
    melee(table, figure, table.pick("melee", figure, "target", prompt, _enemies(table.state, figure)))
