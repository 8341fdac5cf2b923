"""Losses and casualties, and the points that they give the enemy."""

from collections.abc import Sequence
from contextlib import nullcontext

from hotwash.domain.kit import Casualty, Unit, procedure
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import LOST, RECOVERED, Game
from hotwash.domain.rulesets.homebrew.language.formulas import Written, number, whole
from hotwash.domain.rulesets.homebrew.units import stat, turn_counter

MOST_SHARED = 100
"""Losses past this many are not shared out one at a time."""


def standing(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.in_play and unit.strength > 0]


@procedure
def choose_loser(table: Game, units: Sequence[Unit]) -> Unit:
    if len(units) == 1:
        return units[0]
    with table.secretly(units[0].side) if any(unit.seen_by for unit in units) else nullcontext():
        return table.pick("losses", units[0].side, "loss", "Which unit takes the loss?", units)


def lose(table: Game, units: Sequence[Unit], steps: int, foe: Unit | None) -> None:
    """The owner shares out the steps, unless there are enough to take them all."""
    while steps > 0 and (left := standing(units)):
        whole_units = len(left) == 1 or steps > MOST_SHARED or steps >= sum(unit.strength for unit in left)
        unit = left[0] if whole_units else choose_loser(table, left)
        taken = min(steps, unit.strength) if whole_units else 1
        steps -= taken
        account_for(table, [table.casualty(unit, LOST, men=taken, hit_by=foe, lies=False)])


def eliminate(table: Game, unit: Unit, foe: Unit | None) -> None:
    lose(table, [unit], unit.strength, foe)


def exchange(table: Game, units: Sequence[Unit], name: str, owed: float, foe: Unit | None) -> None:
    """Whole units go until they add up to what is owed."""
    while owed > 0 and (left := standing(units)):
        unit = choose_loser(table, left)
        owed -= unit.strength if name in ("strength", "steps") else number(stat(table.scenario, unit, name))
        eliminate(table, unit, foe)


def is_out(table: Game, status: str) -> bool:
    return table.scenario.all_statuses[status].grade in ("down", "dead")


def wound(table: Game, units: Sequence[Unit], men: int, status: str, foe: Unit | None) -> list[Casualty]:
    """Each man has a record of his own. His unit stays in play until the order is over, as he may yet get up."""
    fallen: list[Casualty] = []
    while len(fallen) < min(men, MOST_SHARED) and (left := standing(units)):
        out = int(is_out(table, status))
        fallen.append(table.casualty(choose_loser(table, left), status, men=out, hit_by=foe, lies=False))
    return fallen


def set_status(table: Game, casualty: Casualty, status: str) -> None:
    unit, out = table.state.units.get(casualty.unit), int(is_out(table, status))
    held = table.state.casualties[casualty.id].men
    table.set_casualty(casualty, status, men=out if unit and unit.strength + held >= out else held)


def recover(table: Game, unit: Unit, steps: int) -> None:
    """Lost steps, and men who are down but not dead, come back. The enemy keeps the points."""
    statuses = table.scenario.all_statuses
    for record in [record for record in table.state.casualties.values() if record.unit == unit.id]:
        back = min(steps, record.men)
        if back > 0 and (record.status == LOST or statuses[record.status].grade == "down"):
            table.set_casualty(record, RECOVERED if back == record.men else None, men=record.men - back)
            steps -= back
    turn_counter(table, unit)


@procedure
def account_for(table: Game, casualties: Sequence[Casualty]) -> None:
    """Score these casualties as they now stand, and take away any unit that has nobody left."""
    state, game = table.state, table.scenario
    hit: dict[str, tuple[Unit, Unit | None]] = {}
    for record in [state.casualties[casualty.id] for casualty in casualties]:
        if (unit := state.anyone(record.unit)) is None:
            continue
        foe, each = state.anyone(record.hit_by), game.all_statuses[record.status].points
        hit[unit.id] = unit, foe
        if each is not None:
            _score(table, unit, foe, each, max(record.men, 1), "Losses of")
        elif game.victory:
            _score(table, unit, foe, game.victory.losses, record.men, "Losses of")
    for unit, foe in hit.values():
        if unit.in_play and unit.strength:
            turn_counter(table, unit)
        elif unit.in_play:
            table.remove(unit, "eliminated")
            _score(table, unit, foe, game.victory.eliminated if game.victory else 0, 1, "Elimination of")


def _score(table: Game, unit: Unit, foe: Unit | None, each: Written, count: int, reason: str) -> None:
    """The points go to whoever did it, or else to every other side."""
    points = whole(count * Facts.of(table.state, table.scenario, unit).number(each))
    name, seen = (unit.name, unit.id) if unit.seen_by is None else ("a hidden unit", None)
    for side in [foe.side] if foe and foe.side != unit.side else table.scenario.sides:
        if side != unit.side:
            table.score(side, points, "victory", f"{reason} {name}", unit=seen)
