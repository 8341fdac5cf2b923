"""Who is who on the board, and the Points that each has to spend."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.space_marines.map.schema import Tower
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.tables import Weapon

MARINES, BUGS = "marines", "bugs"
AMBASSADOR, APC, WARRIOR, SHOOTER = "ambassador", "apc", "warrior", "shooter"
SATCHEL = "satchel"


def marines(view: GameView) -> list[Unit]:
    kinds = view.scenario.marines
    return [unit for unit in view.state.units.values() if unit.kind in kinds and unit.side == MARINES]


def bugs(view: GameView, *kinds: str) -> list[Unit]:
    """The Bugs on the board, those inside towers too."""
    kinds = kinds or (WARRIOR, SHOOTER)
    return [unit for unit in view.state.units.values() if unit.kind in kinds and unit.side == BUGS and unit.place]


def carrier(view: GameView) -> Unit | None:
    """The Marine or Warrior that has the Ambassador."""
    return next((unit for unit in view.state.units.values() if unit.traits.get("carrying")), None)


def has_satchel(unit: Unit) -> bool:
    return unit.traits.text("gear") == SATCHEL


def ambassador_at(view: GameView) -> str | None:
    ambassador = view.state.units.get(AMBASSADOR)
    return ambassador.place if ambassador else None


def apc_at(view: GameView) -> str | None:
    apc = view.state.units.get(APC)
    return apc.place if apc else None


def aboard(view: GameView, unit: Unit) -> bool:
    return unit.side == MARINES and unit.place is not None and unit.place == apc_at(view)


def exposed(view: GameView, unit: Unit) -> bool:
    """On the board, and neither in the APC nor waiting inside a tower."""
    if unit.kind == WARRIOR:
        return unit.place is not None and unit.place not in view.scenario.ground.doorway_of
    return unit.place is not None and not aboard(view, unit)


def standing_towers(view: GameView) -> dict[str, Tower]:
    fallen = view.state.markers
    return {number: tower for number, tower in view.scenario.towers.items() if f"tower-{number}" not in fallen}


def weapon_of(view: GameView, unit: Unit) -> Weapon:
    scenario = view.scenario
    return scenario.weapons[scenario.apc.weapon if aboard(view, unit) else scenario.figures[unit.kind].weapon]


def points(view: GameView, unit: Unit) -> float:
    """What a figure has left this turn. Until it spends any, that is its allowance less its wounds."""
    left = unit.traits.get("_points")
    if isinstance(left, int | float):
        return left
    if unit.kind == AMBASSADOR:
        return view.scenario.ambassador.points
    return max(0, view.scenario.figures[unit.kind].points - view.scenario.wound_cost * unit.traits.number("wounds"))


def spend(table: Game, unit: Unit, cost: float, *, action: bool = False) -> None:
    left = max(0.0, float(points(table, unit) - cost))
    acted = action or unit.traits.flag("_acted")
    table.change(unit, _points=int(left) if left.is_integer() else left, _acted=acted or None)


def in_points(number: float) -> str:
    return f"{number:g} Point{'' if number == 1 else 's'}"


def cannot_pay(view: GameView, unit: Unit, cost: float, rule: str) -> Objection | None:
    left = points(view, unit)
    return Objection(rule, f"That takes {in_points(cost)}, and {unit.name} has {left:g}.") if cost > left else None


def hands_full(unit: Unit) -> Objection | None:
    """Why a figure can do nothing but move, if that is so."""
    if unit.kind == AMBASSADOR:
        return Objection("ambassador", "The Ambassador can only move.")
    if unit.traits.flag("carrying"):
        return Objection("carrying", f"{unit.name} is carrying the Ambassador, and can take no action.")
    if unit.place is None:
        return Objection("entry", f"{unit.name} must come onto the board first.")
    return None


def cannot_act(unit: Unit) -> Objection | None:
    if unit.traits.flag("_acted"):
        return Objection("points", f"{unit.name} has had his one action this turn.")
    return hands_full(unit)
