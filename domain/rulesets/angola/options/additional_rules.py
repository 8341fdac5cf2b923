"""What the additional forces option changes in the base game: SADF refit and stacking, and Total Onslaught."""

from collections.abc import Sequence

from hotwash.domain.kit import State, Unit, procedure
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.units import faction

OPTION = "additional-forces"


def refit_modifiers(table: Game, aircraft: Unit) -> list[tuple[int, str]]:
    if not table.option(OPTION) or faction(aircraft) != "sadf":
        return []
    table.apply("sadf-refit", "bonus", f"{aircraft.name} refits at +2.", unit=aircraft)
    return [(2, "SADF air refit")]


def stacks_as(front: Front, unit: Unit) -> float:
    half = front.option(OPTION) and faction(unit) == "sadf" and front.scenario.kinds[unit.kind].size == "battalion"
    return 0.5 if half else 1


@procedure
def note_halves(table: Game, unit: Unit, stack: Sequence[Unit]) -> None:
    """Say so, to its owner alone, when a stack is legal only because SADF battalions count as halves."""
    front = Front(table.state, table.scenario, unit.side)
    counts = [stacks_as(front, other) for other in stack if front.symbols[other.kind] != "base"]
    if unit.place in front.ground.land and sum(counts) <= table.scenario.movement.stacking < len(counts):
        with table.secretly(unit.side):
            table.apply("sadf-stacking", "halves", f"SADF battalions stack as halves, so {unit.name} fits.", unit=unit)


def unrestricted(state: State, operation: str) -> bool:
    return operation == "total-onslaught" and OPTION in state.opening.options


def costs_double(state: State, operation: str, behind: bool) -> bool:
    return unrestricted(state, operation) and not (behind and state.readings["onslaught-cost"] == "when-not-behind")
