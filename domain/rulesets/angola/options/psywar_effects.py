"""Intel and insurgent mobilisation, which PSYWAR and base capture both give."""

from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.losses import DEAD_PILE, REFIT_BOX
from hotwash.domain.rulesets.angola.pool import POOL, face_down
from hotwash.domain.rulesets.angola.prompts import ask, enemy_hint
from hotwash.domain.rulesets.angola.reinforcements import reinforce
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY, player
from hotwash.domain.rulesets.angola.stacks import expose

INTEL: dict[str, str] = {
    "examine-stacks": "Look into one die's worth of enemy hexes",
    "examine-pool": "Look at the chits in the pool",
}
MOBILISE: dict[str, str] = {"mobilise": "Raise one die's worth of guerrillas"}
_BOXES = {None: "reinforcement box", DEAD_PILE: "dead pile", REFIT_BOX: "refit box"}


def examine(table: Game, side: str, what: str) -> None:
    if what == "examine-pool":
        _examine_pool(table, side)
        return
    front = Front(table.state, table.scenario, side)
    places = front.targets()
    for left in range(table.roll("psywar-intel", side).total, 0, -1):
        if not places:
            return
        prompt = f"{player(side)} may examine {left} more enemy hex{'es' if left > 1 else ''}."
        place = table.pick(
            "psywar-intel", side, "examine", prompt, places, or_else=("no-more", ""), hint=enemy_hint(front)
        )
        if place is None:
            return
        places.remove(place)
        expose(table, place, ENEMY[side])


def _examine_pool(table: Game, side: str) -> None:
    """The enemy knows his own chit, so from now on it is no secret from either side."""
    markers, theirs = table.state.markers, face_down(ENEMY[side])
    operation = table.scenario.operations.get(markers.text(theirs)) if theirs in markers.words(POOL) else None
    found = f"finds {operation.name}" if operation else "finds no enemy Operation"
    table.apply("psywar-intel", "pool", f"{player(side)} examines the pool, and {found}.")
    if operation:
        table.mark(theirs, markers.text(theirs))


def mobilise(table: Game, side: str) -> None:
    for _ in range(table.roll("psywar-mobilisation", side).total):
        if (name := pick_guerrilla(table, "psywar-mobilisation", side)) is None:
            return
        reinforce(table, name, "psywar-mobilisation")


def pick_guerrilla(table: Game, rule: str, side: str) -> str | None:
    """A guerrilla unit of any friendly faction, from the reinforcement box, the dead pile or the refit box."""
    scenario, state = table.scenario, table.state
    hints = {}
    for name, force in sorted(scenario.units.items()):
        fate = state.gone[name].fate if name in state.gone else None
        waiting = (
            name not in state.units and fate in _BOXES and (table.option("additional-forces") or not force.optional)
        )
        if waiting and force.side == side and scenario.symbols[force.kind] == "irregular":
            hints[f"raise-{name}"] = f"{force.name}, from the {_BOXES[fate]}"
    if not hints:
        table.apply(rule, "none-left", f"{player(side)} has no guerrillas left to raise.")
        return None
    word = ask(table, rule, side, "guerrilla", "Which guerrilla unit is raised?", list(hints), hints)
    return word.removeprefix("raise-")
