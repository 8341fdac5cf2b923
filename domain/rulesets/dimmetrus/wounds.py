"""What a hit does: to a figure, and to a Humvee."""

from hotwash.domain.kit import Unit, at_least, procedure
from hotwash.domain.rulesets.dimmetrus.captives import drop_prisoners
from hotwash.domain.rulesets.dimmetrus.morale import check_morale, record_of
from hotwash.domain.rulesets.dimmetrus.points import award, rescore
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import COALITION, is_fanatic, is_vehicle

LIGHT_WOUNDS = {"light": 1, "two-light": 2}
FATES = {"serious": "out of the fight", "killed": "dead"}
_WOUNDS = {"light": "A light wound", "serious": "A serious wound", "killed": "A mortal wound"}


def penalty(table: Game, figure: Unit) -> list[tuple[int, str]]:
    """What wounds take off a figure's dice."""
    wounds, light = table.scenario.wounds, figure.traits.number("_wounds")
    if is_fanatic(figure):
        return [(wounds.fanatic, "fanatic")]
    if light >= 2:
        return [(wounds.two_wounds, "two light wounds")]
    return [(wounds.one_wound, "a light wound")] if light else []


@procedure
def hit(table: Game, figure: Unit, by: Unit | None, weapon: str) -> None:
    """Roll for the wound, then for Kevlar. Only the insurgents' side then tests morale."""
    if is_vehicle(figure):
        _hit_vehicle(table, figure, by, weapon)
        return
    wounds = table.scenario.wounds
    source = f"{by.name} ({weapon})" if by else f"the {weapon}"
    status = table.roll(
        "wound", figure, 1, 20, bands=wounds.bands, explain=lambda result: f"{_WOUNDS[result]} from {source}."
    ).result
    rolled = table.cause
    if figure.side == COALITION:
        if table.roll("kevlar", figure, bands=at_least(wounds.kevlar, "saved", "not-saved")).result == "saved":
            return
        table.cause, table.rule = rolled, "wound"
    if status == "light" and (earlier := figure.traits.number("_wounds")) > 0:
        status = "two-light" if earlier == 1 else "serious"
        table.apply("two-wounds" if earlier == 1 else "third-wound", status, unit=figure)
    _record(table, figure, status, by, weapon)
    if status in FATES:
        drop_prisoners(table, figure)
        table.remove(figure, FATES[status])
    else:
        table.change(figure, _wounds=LIGHT_WOUNDS[status])
        if figure.side != COALITION:
            check_morale(table, figure)


def wreck(table: Game, humvee: Unit) -> None:
    table.remove(humvee, "destroyed")
    award(table, "vehicle-destroyed", f"{humvee.name} destroyed", unit=humvee.id)


def _record(table: Game, figure: Unit, status: str, by: Unit | None, weapon: str) -> None:
    men = int(status in FATES)
    if record := record_of(table.state, figure):
        place, firer = figure.place if men else None, by.id if by else None
        record = table.set_casualty(record, status, men=men, place=place, hit_by=firer, weapon=weapon)
    else:
        record = table.casualty(figure, status, men=men, hit_by=by, weapon=weapon, lies=bool(men))
    rescore(table, record)


def _hit_vehicle(table: Game, humvee: Unit, by: Unit | None, weapon: str) -> None:
    bands = at_least(table.scenario.shooting.wrecks_vehicle, "destroyed", "unharmed")
    if table.roll("vehicle-damage", humvee, bands=bands).result == "unharmed":
        return
    wreck(table, humvee)
    traits = {**humvee.traits, "team": f"{humvee.id}-crew"}
    for seat in ("driver", "gunner")[: humvee.strength]:
        name = f"{humvee.id.removesuffix('-humvee')}-{seat}"
        counter = {"_counter": f"{name[0].upper()} {seat[:3].title()}"}
        if not table.state.anyone(name):
            hit(table, table.place(name, humvee.side, "rifleman", humvee.place, traits=traits | counter), by, weapon)
