"""The targets. A marker with a target's id says that it is destroyed or withdrawn."""

from collections.abc import Iterable

from hotwash.domain.kit import State, Unit, at_most, procedure
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.units import BRITISH


def stands(state: State, target: str) -> bool:
    return target not in state.markers


def destroyed(state: State, target: str) -> bool:
    return state.markers.get(target) == "destroyed"


def worth(raid: Raid, target: str) -> str:
    return f"{raid.targets[target].name}, {raid.targets[target].points} points"


@procedure
def effects(
    table: Game, rule: str, who: Unit | str, target: str, need: int, modifiers: Iterable[tuple[int, str]] = ()
) -> None:
    """Roll the Effects die against a target."""
    site = locks.site(table.state, table.scenario, target)
    facts = f"It takes {need} or less to destroy {table.scenario.targets[target].name} this way"
    blast = table.roll(
        rule, who, against=site, modifiers=modifiers, bands=at_most(need, "destroyed", "stands"),
        explain=lambda result: f"{facts}. The target {'is destroyed' if result == 'destroyed' else 'survives'}.",
    )  # fmt: skip
    if blast.result == "destroyed":
        table.mark(target, "destroyed", place=site)
        score_targets(table)


@procedure
def score_targets(table: Game) -> None:
    """Bring the score into line with the targets' markers, whoever changed them."""
    state, targets = table.state, table.scenario.targets
    scored = state.markers.words("_scored")
    wrecks = tuple(name for name in targets if destroyed(state, name))
    table.cite("victory-points")
    table.mark("_scored", wrecks or None)
    for name, target in targets.items():
        if name in wrecks and name not in scored:
            table.score(BRITISH, target.points, "victory-points", f"Destroyed {target.name}")
        elif name in scored and name not in wrecks:
            table.score(BRITISH, -target.points, "victory-points", f"Did not destroy {target.name} after all")
