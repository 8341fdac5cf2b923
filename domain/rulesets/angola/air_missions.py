"""The air phase: one raid to a step, with every air unit that flies over that hex."""

from typing import TypeAlias

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.angola.air_combat import THROUGH, air_defence_over, intercept, take_off
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.front import Front, suppression
from hotwash.domain.rulesets.angola.losses import lose, take_losses
from hotwash.domain.rulesets.angola.options import helicopters, wild_weasels
from hotwash.domain.rulesets.angola.pool import CLOSE_SUPPORT
from hotwash.domain.rulesets.angola.prompts import enemy_hint, unit_hint
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY, player
from hotwash.domain.rulesets.angola.stacks import expose
from hotwash.domain.rulesets.angola.wording import after, column_used, joined

END = "end-air"
MISSIONS = {
    "superiority": "Escort the raid: it meets any interceptor",
    "interdiction": "Strike the hex, to suppress it",
    "close-support": "Strike the hex, to help this activation's attack on it",
}

Raid: TypeAlias = list[tuple[Unit, str]]
"""The air units over a hex, each with its mission."""


def raid_one(table: Game, side: str) -> bool:
    """Fly one raid. False if the side flies no more."""
    front = Front(table.state, table.scenario, side)
    ready = [unit for unit in front.ready(*FLYING) if front.is_active(unit)]
    open_hexes = [place for place in front.targets() if place not in table.state.acted] if ready else []
    places = [p for p in open_hexes if any(not helicopters.out_of_range(front, unit, p) for unit in ready)]

    def why_not(word: str) -> Objection | None:
        if word in open_hexes:
            too_far = helicopters.out_of_range(front, ready[0], word)
            return too_far and too_far.unless_allowed(ready[0], word)
        refusal = Objection("air-missions", "A raid needs an enemy-occupied hex that has not been raided this phase.")
        return refusal if word in front.ground.board.places else None

    if not places:
        return False
    prompt = f"{player(side)} names an enemy hex to raid, or ends the phase."
    place = table.pick(
        "air-missions", side, "raid", prompt, places, or_else=(END, ""), hint=enemy_hint(front), why_not=why_not
    )
    if place is None:
        return False
    table.act(place)
    raid = _assemble(table, front, ready, place)
    # Escorts meet the interceptor, the best of them first. With none, it goes for the heaviest striker.
    target, flown = min(raid, key=lambda f: (f[1] != "superiority", -f[0].traits.number(_rating(f[1])), f[0].id))
    role = "the best escort" if flown == "superiority" else "the heaviest striker, and there is no escort"
    if intercept(table, target, place, f"{target.name} is {role}." if raid[1:] else "")[0] != THROUGH:
        raid = [flight for flight in raid if flight[0] is not target]
    for mission in ("interdiction", "close-support"):
        _strike(table, front, raid, mission, place)
    return True


def _rating(mission: str) -> str:
    return "air" if mission == "superiority" else "strike"


def _assemble(table: Game, front: Front, ready: list[Unit], place: str) -> Raid:
    raid: Raid = []
    waiting = list(ready)

    def why_not(word: str) -> Objection | None:
        unit = next((unit for unit in front.aircraft if unit.id == word), None)
        if unit is None:
            return None
        refusal = Objection("air-missions", f"{unit.name} must be activated and ready, and flies only once.")
        too_far = helicopters.out_of_range(front, unit, place)
        return too_far.unless_allowed(unit, place) if too_far and unit in waiting else too_far or refusal

    while True:
        left = [unit for unit in waiting if not helicopters.out_of_range(front, unit, place)]
        prompt = f"Which {'other ' if raid else ''}air unit flies over {front.name(place)}?"
        go = ("go", "") if raid else None
        unit = table.pick(
            "air-missions", front.side, "aircraft", prompt, left, or_else=go, hint=unit_hint(table), why_not=why_not
        )
        if unit is None:
            return raid
        waiting.remove(unit)
        table.use_allowance(unit, place)
        raid.append((unit, _choose_mission(table, front, unit, place)))


def _choose_mission(table: Game, front: Front, unit: Unit, place: str) -> str:
    def why_not(mission: str) -> Objection | None:
        if mission not in MISSIONS:
            return None
        if front.symbols[unit.kind] == "helicopter" and mission != "close-support":
            return Objection("air-missions", "A helicopter raids only in close support.")
        return wild_weasels.cannot_fly(front, unit, mission)

    hints = {mission: hint for mission, hint in MISSIONS.items() if not why_not(mission)}
    rule = "wild-weasels" if wild_weasels.is_weasel(front, unit) else "air-missions"
    mission = table.choose(rule, unit, "mission", f"What does {unit.name} fly?", [*hints], hints=hints, why_not=why_not)
    table.apply(rule, mission, f"{unit.name} flies {mission.replace('-', ' ')} over {front.name(place)}.", unit=unit)
    helicopters.note_range(table, front, unit, place)
    take_off(table, unit)
    return mission


@procedure
def _strike(table: Game, front: Front, raid: Raid, mission: str, place: str) -> None:
    strikers = [unit for unit, flown in raid if flown == mission and unit.in_play]
    if not strikers:
        return
    site = air_defence_over(table, front.side, place)
    if site and wild_weasels.cover(table, front, [unit for unit, _ in raid], site):
        site = None
    shifts = (
        [(wild_weasels.interdiction_shift(table, front, strikers), "Wild Weasels")] if mission == "interdiction" else []
    )
    if site:
        shifts.append((-1, site.name))
        table.apply("air-defence", "shift", f"{site.name} covers the hex: 1 column left.")
    chart, strike = table.scenario.air.strike, sum(unit.traits.number("strike") for unit in strikers)
    ratings = joined(f"{unit.name} ({unit.traits.number('strike')})" for unit in strikers)
    explain = after(table, "air-strike", f"A strike of {strike} by {ratings} is {column_used(chart, strike, shifts)}")
    bands = chart.bands(strike, sum(size for size, _ in shifts))
    result = table.roll("air-strike", strikers[0], against=place, bands=bands, explain=explain).result
    if result == "AD" and site:
        lose(table, strikers[0], strikers[0].strength, site)
    elif result in ("S", "X") and mission == "close-support":
        table.apply(mission, "on-target", f"An attack on {front.name(place)} will have close support.")
        table.mark(CLOSE_SUPPORT, (*table.state.markers.words(CLOSE_SUPPORT), place))
    elif result in ("S", "X"):
        table.apply(mission, "on-target", f"The raid suppresses {front.name(place)}.")
        table.mark(suppression(place), True, place=place)
        if result == "X":
            take_losses(table, expose(table, place, ENEMY[front.side]), table.scenario.air.heavy_hit, strikers[0])
