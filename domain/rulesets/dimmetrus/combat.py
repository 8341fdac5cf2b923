"""House assault, the combat phases: surprise, then initiative, and each figure's shot or melee."""

from hotwash.domain.kit import Objection, Unit, at_most
from hotwash.domain.rulesets.dimmetrus.assault_plan import STUN
from hotwash.domain.rulesets.dimmetrus.entry import waiting
from hotwash.domain.rulesets.dimmetrus.fire import choose_target
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.melee import melee
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.shooting import cannot_fire, shoot
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    TROOPS,
    can_fight,
    engaged,
    fighters,
    ids,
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
    if table.reading("first-fire") == "always-insurgents":
        first = INSURGENTS
    table.apply("first-fire", first)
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
            table.apply("initiative", first, f"The {TROOPS[first]} have the initiative.")
            return first
        table.apply("initiative-tie", "tie")


def fight(table: Game, figure: Unit) -> None:
    """A figure fires at an enemy in his room, or melees one."""
    state, scenario = table.state, table.scenario

    def enemies() -> list[Unit]:
        room = [unit for unit in state.units_at(figure.at) if unit.side != figure.side and not is_hidden(unit)]
        return sorted(filter(can_fight, room), key=lambda unit: unit.id)

    def why_not(word: str) -> Objection | None:
        if word not in scenario.armoury.get(figure.kind, ()):
            return None
        if scenario.weapons[word].blast:
            return Objection("blast-indoors", f"{figure.id} cannot use the {scenario.weapons[word].name} in one room.")
        if state.markers.number(PHASES) > scenario.assault.firing_phases:
            return Objection("hand-to-hand", "The fight has gone on so long that it is now hand to hand.")
        if all(map(is_civilian, enemies())):
            return Objection("shooting", "Nobody aims at civilians.")
        return cannot_fire(figure)

    if not can_fight(figure) or not enemies():
        return
    table.act(figure)
    weapons = [name for name in scenario.armoury.get(figure.kind, ()) if not why_not(name)]
    prompt = f"{figure.name} is in {scenario.board.name(figure.at)} with the enemy. Which weapon, or melee?"
    rule = "hand-to-hand" if state.markers.number(PHASES) > scenario.assault.firing_phases else "combat"
    action = table.choose(rule, figure, "action", prompt, [*weapons, "melee"], why_not=why_not)
    if action == "melee":
        enemy = table.choose("melee", figure, "target", f"{figure.name} melees whom?", ids(enemies()))
        melee(table, figure, state.units[enemy])
    else:
        weapon, armed = scenario.weapons[action], [enemy for enemy in enemies() if not is_civilian(enemy)]
        shoot(table, figure, weapon, choose_target(table, figure, weapon, armed))
