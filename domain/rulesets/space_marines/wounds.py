"""Damage, wounds and death."""

from hotwash.domain.kit import Bands, Unit, procedure
from hotwash.domain.rulesets.space_marines.map.ground import FireLane
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import AMBASSADOR, BUGS, MARINES, SATCHEL, has_satchel

DROPPED = "dropped"
_EFFECTS = {"no-effect": "Unharmed", "wounded": "Wounded", "killed": "Killed"}


def wounds_left(view: GameView, unit: Unit) -> int:
    return view.scenario.figures[unit.kind].wounds - unit.traits.number("wounds")


@procedure
def damage(
    table: Game, rule: str, by: Unit | None, target: Unit, dice: int, weapon: str, lane: FireLane | None
) -> None:
    """Each full multiple of the target's toughness is a wound."""
    toughness, covers = table.scenario.figures[target.kind].toughness, table.scenario.cover
    deadly = toughness * max(1, wounds_left(table, target))
    flesh_wounds: Bands = ((deadly - 1, "wounded"),) if deadly > toughness else ()
    shelter = []
    if lane and lane.cover:
        cover = covers.wall if lane.cover == "wall" else covers.rubble
        shelter = [(cover.damage, f"{lane.cover} at {lane.cover_at} as cover")]
    rows = ((toughness - 1, "no-effect"), *flesh_wounds, (deadly, "killed"))

    def explain(result: str) -> str:
        source = weapon + (f" at range {lane.range}" if lane and not by else "")
        taken = f"{target.traits.number('wounds')} of {table.scenario.figures[target.kind].wounds} wounds"
        return (
            f"{target.name} has toughness {toughness} and has taken {taken}, so it takes {deadly} to kill. "
            f"{_EFFECTS[result]} by {dice}d6 from the {source}."
        )

    roll = table.roll(rule, by or MARINES, dice, against=target, modifiers=shelter, bands=rows, explain=explain)
    if roll.result == "killed":
        kill(table, target, by, weapon)
    elif roll.result == "wounded":
        wound(table, target, roll.total // toughness, by, weapon)


def wound(table: Game, unit: Unit, wounds: int, by: Unit | None = None, weapon: str | None = None) -> None:
    _record(table, unit, "wounded", 0, by, weapon)
    table.change(unit, wounds=unit.traits.number("wounds") + wounds)


def _record(table: Game, unit: Unit, status: str, men: int, by: Unit | None, weapon: str | None) -> None:
    """A figure has one record, however often it is hit. Bugs do not lie where they fall: they would hide the board."""
    lies = unit.side == MARINES
    for old in table.state.casualties.values():
        if old.unit == unit.id and not old.men:
            place = unit.place if lies else None
            table.set_casualty(old, status, men=men, hit_by=by.id if by else None, weapon=weapon, place=place)
            return
    table.casualty(unit, status, men=men, hit_by=by, weapon=weapon, lies=lies)


@procedure
def kill(table: Game, unit: Unit, by: Unit | None = None, weapon: str | None = None) -> None:
    if unit.strength:
        _record(table, unit, "dead", unit.strength, by, weapon)
    table.because(table.remove(unit, "killed"))
    if unit.side == MARINES:
        table.score(BUGS, table.scenario.score.marine_killed, "victory", f"{unit.name} killed", unit=unit.id)
    drop_everything(table, unit)


def drop_everything(table: Game, lost: Unit) -> None:
    if lost.traits.flag("carrying") and (ambassador := table.state.units.get(AMBASSADOR)):
        table.apply("dropped", AMBASSADOR, f"The Ambassador drops, unhurt, where {lost.name} fell.", unit=ambassador)
    if has_satchel(lost) and lost.place:
        table.apply("dropped", SATCHEL, f"The satchel charge lies where {lost.name} fell.")
        table.mark(SATCHEL, DROPPED, place=lost.place)
