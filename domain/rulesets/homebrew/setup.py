"""Set-up and reinforcements."""

from collections.abc import Collection
from contextlib import nullcontext

from hotwash.domain.kit import PICTURE, Dice, Unit, Value, Values, titled
from hotwash.domain.rulesets.homebrew import hiding, victory
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.forces import ClubUnit, stat_name
from hotwash.domain.rulesets.homebrew.gamefile import PLAIN_KIND, Game
from hotwash.domain.rulesets.homebrew.movement import Surroundings
from hotwash.domain.rulesets.homebrew.units import FACING, PRINTED, face, printed


def set_up(table: Game) -> None:
    for name, listed in table.scenario.units.items():
        if not listed.turn and _is_awaited(table, name, listed):
            _bring_on(table, name, listed, "set-up")
    hiding.spot(table)
    victory.hand_out_places(table)
    table.end_phase()


def reinforce(table: Game, sides: Collection[str]) -> None:
    """A unit arrives as its side's first phase of the turn begins. If it has no room, it tries again in the next."""
    for name, listed in table.scenario.units.items():
        if 0 < listed.turn <= table.state.turn and listed.side in sides and _is_awaited(table, name, listed):
            _bring_on(table, name, listed, "reinforcements")


def _is_awaited(table: Game, name: str, listed: ClubUnit) -> bool:
    return not table.state.anyone(name) and bool(Facts(table.state, table.scenario, listed.side).value(listed.when))


def _arrives(table: Game, unit: Unit, dice: Dice) -> bool:
    """It has one try in a turn."""
    tried = f"_tried-{unit.id}"
    if table.state.markers.number(tried) == table.state.turn:
        return False
    told = {"success": f"{unit.name} arrives.", "failure": f"{unit.name} is delayed."}
    outcome = table.roll_dice("reinforcements", unit.side, dice, explain=told.get)
    table.mark(tried, table.state.turn)
    return outcome.result == "success"


def _bring_on(table: Game, name: str, listed: ClubUnit, rule: str) -> None:
    game, kind = table.scenario, listed.kind or PLAIN_KIND
    strength = game.full_strength(name, kind)
    unit = Unit(name, listed.side, kind, listed.name or titled(name), None, strength, Values())
    places = game.places(listed.place) if game.map else [f"tray-{list(game.sides).index(listed.side) + 1}"]
    if game.map and (listed.turn or len(places) > 1):
        around = Surroundings(table.state, game, listed.side)
        barred = around.full(unit) | around.closed
        places = [place for place in dict.fromkeys(places) if place not in barred] or places[: not listed.turn]
    if not places:
        return
    traits: dict[str, Value | None] = {PRINTED: printed(game, unit), PICTURE: listed.picture, **face(game, unit)}
    traits[FACING] = str(game.stats(unit).get(FACING, ""))
    traits |= dict.fromkeys(map(stat_name, listed.states), True)
    hidden = game.all_kinds[kind].hidden if listed.hidden is None else listed.hidden
    with table.secretly(listed.side) if hidden else nullcontext():
        if listed.arrives and not _arrives(table, unit, Dice.require(listed.arrives)):
            table.cause = None
            return
        place = places[0]
        if len(places) > 1:
            place = table.pick(rule, listed.side, "entry", f"Where does {unit.name} start?", places, default=place)
        table.cite(rule)
        given = {trait: value for trait, value in traits.items() if value}
        table.place(name, listed.side, kind, place, strength=strength, name=unit.name, traits=given)
    table.cause = None
