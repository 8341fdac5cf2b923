"""Who is who on the board, and the Points that each has to spend."""

from typing import Protocol, TypeAlias

from hotwash.domain.kit import Objection, State, Table, Unit
from hotwash.domain.rulesets.space_marines.scenario import SpaceMarines
from hotwash.domain.rulesets.space_marines.tables import Tower, Weapon

MARINES, BUGS = "marines", "bugs"
AMBASSADOR, APC, WARRIOR, SHOOTER = "ambassador", "apc", "warrior", "shooter"
SATCHEL = "satchel"

Game: TypeAlias = Table[SpaceMarines]


class Scene(Protocol):
    """What the rules and the bot both look at."""

    @property
    def state(self) -> State: ...
    @property
    def scenario(self) -> SpaceMarines: ...


def marines(scene: Scene) -> list[Unit]:
    kinds = scene.scenario.marines
    return [unit for unit in scene.state.units.values() if unit.kind in kinds and unit.side == MARINES]


def bugs(scene: Scene, *kinds: str) -> list[Unit]:
    """The Bugs on the board, those inside towers too."""
    kinds = kinds or (WARRIOR, SHOOTER)
    return [unit for unit in scene.state.units.values() if unit.kind in kinds and unit.side == BUGS and unit.place]


def carrier(scene: Scene) -> Unit | None:
    """The Marine or Warrior that has the Ambassador."""
    return next((unit for unit in scene.state.units.values() if unit.traits.get("carrying")), None)


def has_satchel(unit: Unit) -> bool:
    return unit.traits.text("gear") == SATCHEL


def ambassador_at(scene: Scene) -> str | None:
    ambassador = scene.state.units.get(AMBASSADOR)
    return ambassador.place if ambassador else None


def apc_at(scene: Scene) -> str | None:
    apc = scene.state.units.get(APC)
    return apc.place if apc else None


def aboard(scene: Scene, unit: Unit) -> bool:
    return unit.side == MARINES and unit.place is not None and unit.place == apc_at(scene)


def exposed(scene: Scene, unit: Unit) -> bool:
    """On the board, and neither in the APC nor waiting inside a tower."""
    if unit.kind == WARRIOR:
        return unit.place is not None and unit.place not in scene.scenario.ground.doorway_of
    return unit.place is not None and not aboard(scene, unit)


def standing_towers(scene: Scene) -> dict[str, Tower]:
    fallen = scene.state.markers
    return {number: tower for number, tower in scene.scenario.towers.items() if f"tower-{number}" not in fallen}


def weapon_of(scene: Scene, unit: Unit) -> Weapon:
    scenario = scene.scenario
    return scenario.weapons[scenario.apc.weapon if aboard(scene, unit) else scenario.figures[unit.kind].weapon]


def points(scene: Scene, unit: Unit) -> float:
    """What a figure has left this turn. Until it spends any, that is its allowance less its wounds."""
    left = unit.traits.get("_points")
    if isinstance(left, int | float):
        return left
    if unit.kind == AMBASSADOR:
        return scene.scenario.ambassador.points
    return max(0, scene.scenario.figures[unit.kind].points - scene.scenario.wound_cost * unit.traits.number("wounds"))


def spend(table: Game, unit: Unit, cost: float, *, action: bool = False) -> None:
    left = max(0.0, float(points(table, unit) - cost))
    acted = action or unit.traits.flag("_acted")
    table.change(unit, _points=int(left) if left.is_integer() else left, _acted=acted or None)


def in_points(number: float) -> str:
    return f"{number:g} Point{'' if number == 1 else 's'}"


def cannot_pay(scene: Scene, unit: Unit, cost: float, rule: str) -> Objection | None:
    left = points(scene, unit)
    return Objection(rule, f"That takes {in_points(cost)}, and {unit.id} has {left:g}.") if cost > left else None


def hands_full(unit: Unit) -> Objection | None:
    """Why a figure can do nothing but move, if that is so."""
    if unit.kind == AMBASSADOR:
        return Objection("ambassador", "The Ambassador can only move.")
    if unit.traits.flag("carrying"):
        return Objection("carrying", f"{unit.id} is carrying the Ambassador, and can take no action.")
    if unit.place is None:
        return Objection("entry", f"{unit.id} must come onto the board first.")
    return None


def cannot_act(unit: Unit) -> Objection | None:
    if unit.traits.flag("_acted"):
        return Objection("points", f"{unit.id} has had his one action this turn.")
    return hands_full(unit)
