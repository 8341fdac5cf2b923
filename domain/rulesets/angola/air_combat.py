"""What meets an aircraft: enemy fighters, and air defence."""

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.losses import lose
from hotwash.domain.rulesets.angola.options import wild_weasels
from hotwash.domain.rulesets.angola.prompts import unit_hint
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY, player
from hotwash.domain.rulesets.angola.stacks import arrive
from hotwash.domain.rulesets.angola.units import by_id
from hotwash.domain.rulesets.angola.wording import after

THROUGH, ABORT, SHOT_DOWN = "through", "abort", "shot-down"


def take_off(table: Game, aircraft: Unit) -> None:
    """An air unit flies once, and must then refit."""
    table.change(aircraft, refitting=True)


@procedure
def intercept(table: Game, target: Unit, place: str, motive: str = "") -> tuple[str, Unit | None]:
    """The enemy may send one fighter. Says what became of the target, and who attacked it.

    `motive` is a sentence on why the fighter meets this aircraft, and no other.
    """
    side = ENEMY[target.side]
    front = Front(table.state, table.scenario, side)
    fighters = [unit for unit in front.ready("aircraft") if not wild_weasels.is_weasel(front, unit)]
    if not fighters:
        return THROUGH, None

    def why_not(word: str) -> Objection | None:
        unit = next((unit for unit in front.aircraft if unit.id == word), None)
        if unit is None:
            return None
        refusal = Objection("interception", f"{unit.name} is not a fighter that is ready to fly.")
        return wild_weasels.cannot_fly(front, unit, "interception") or refusal

    prompt = f"{player(side)} may intercept {target.name} over {front.name(place)}."
    fighter = table.pick(
        "interception",
        side,
        "interceptor",
        prompt,
        fighters,
        or_else=("decline", ""),
        hint=unit_hint(table),
        why_not=why_not,
    )
    if fighter is None:
        return THROUGH, None
    take_off(table, fighter)
    chart, ours, theirs = table.scenario.air.combat, fighter.traits.number("air"), target.traits.number("air")
    least = chart.column(ours - theirs).least
    facts = f"Air rating {ours} against {theirs} is {ours - theirs:+}, on the column that starts at {least:+g}"
    explain = after(table, "air-combat", f"{motive} {facts}".lstrip())
    result = table.roll("air-combat", fighter, against=target, bands=chart.bands(ours - theirs), explain=explain).result
    if result == "interceptor-lost":
        lose(table, fighter, fighter.strength, target)
        return THROUGH, fighter
    if result == SHOT_DOWN:
        lose(table, target, target.strength, fighter)
    return result, fighter


@procedure
def air_defence_over(table: Game, side: str, *places: str) -> Unit | None:
    """An enemy air defence unit whose zone takes in one of these places. A covered one shows itself."""
    scenario = table.scenario
    sites = [
        unit
        for unit in table.state.units.values()
        if unit.side != side and unit.place and scenario.symbols[unit.kind] == "air-defence"
        if not scenario.ground.within(unit.place, scenario.air.defence_radius).isdisjoint(places)
    ]
    if not sites:
        return None
    site = min(sites, key=lambda unit: (unit.seen_by is not None, by_id(unit)))
    table.cite("air-defence")
    table.reveal(site)
    return site


def turned_back(table: Game, unit: Unit, place: str) -> bool:
    """Whether a flight with troops aboard runs into an air defence zone that its player did not know of."""
    site = air_defence_over(table, unit.side, unit.at, place)
    if site:
        table.cite("air-defence")
        table.reveal(unit)
        text = f"{site.name} shows itself, and the flight of {unit.name} to {table.scenario.board.name(place)} is off."
        table.apply("air-defence", "turned-back", text, unit=unit)
        arrive(table, unit)
    return site is not None
