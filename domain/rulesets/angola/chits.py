"""Buying Operation chits, and drawing chits from the pool."""

from hotwash.domain.kit import Objection, State
from hotwash.domain.rulesets.angola.options import additional_forces, additional_rules
from hotwash.domain.rulesets.angola.pool import DRAWN, FOR_ONE_ACTIVATION, POOL, face_down
from hotwash.domain.rulesets.angola.prompts import ask
from hotwash.domain.rulesets.angola.scenario import Angola, Game
from hotwash.domain.rulesets.angola.sides import COMMUNIST, ENEMY, FACTION_NAMES, SIDES, player
from hotwash.domain.rulesets.angola.units import ACTIVE
from hotwash.domain.rulesets.angola.wording import joined


def price(state: State, scenario: Angola, name: str) -> int:
    operation = scenario.operations[name]
    return operation.cost * (2 if additional_rules.costs_double(state, name, _was_behind(state, operation.side)) else 1)


def cannot_buy(state: State, scenario: Angola, name: str) -> Objection | None:
    """Why a side could not have this chit when it came to buy."""
    operation = scenario.operations[name]
    barred = operation.only_when_behind and not _was_behind(state, operation.side)
    if barred and not additional_rules.unrestricted(state, name):
        return Objection("operations", f"{operation.name} is on sale only while you are behind on points.")
    if (cost := price(state, scenario, name)) > state.markers.number(f"_{operation.side}-funds"):
        return Objection("operations", f"{operation.name} costs {cost}, which is more points than you have.")
    return None


def on_sale(state: State, scenario: Angola, side: str) -> list[str]:
    own = (name for name, operation in scenario.operations.items() if operation.side == side)
    return [name for name in own if not cannot_buy(state, scenario, name)]


def fill_pool(table: Game) -> None:
    table.cite("chits")
    table.mark(POOL, tuple(table.scenario.chits))
    for side in SIDES:
        table.mark(face_down(side), None)


def buy(table: Game, side: str) -> None:
    state, scenario = table.state, table.scenario
    table.cite("operations")
    table.mark(f"_{side}-funds", state.vp[side])
    table.mark(f"_{side}-behind", state.vp[side] < state.vp[ENEMY[side]])
    if not (names := on_sale(state, scenario, side)):
        return

    def why_not(word: str) -> Objection | None:
        return cannot_buy(state, scenario, word) if word in scenario.operations else None

    prompt = f"{player(side)} may buy one Operation chit, to be paid for when it is drawn."
    hints = {name: _offer(state, scenario, name) for name in names}
    name = ask(table, "operations", side, "operation", prompt, [*names, "pass"], hints, why_not)
    if name == "pass":
        return
    with table.secretly(side):
        table.mark(face_down(side), name)
    table.apply("operations", "bought", f"{player(side)} puts an Operation chit in the pool, face down.")
    table.mark(POOL, (*state.markers.words(POOL), face_down(side)))
    additional_forces.take(table, side)


def draw(table: Game) -> None:
    state, scenario = table.state, table.scenario
    name = table.deal("chits", COMMUNIST, POOL) if state.markers.words(POOL) else ""
    if owner := next((side for side in SIDES if name == face_down(side)), None):
        name = _launch(table, owner)
    chit = scenario.chits.get(name) or scenario.operations.get(name)
    activate(table, chit.factions if chit else None)
    table.mark(DRAWN, name or None)


def activate(table: Game, factions: tuple[str, ...] | None) -> None:
    """End the last chit's activation, and begin one for these factions, if any."""
    table.cite("chits")
    for marker in FOR_ONE_ACTIVATION:
        table.mark(marker, None)
    table.mark(ACTIVE, factions)


def _launch(table: Game, side: str) -> str:
    """Turn an Operation chit face up, and pay for it."""
    state, scenario = table.state, table.scenario
    name = state.markers.text(face_down(side))
    table.mark(face_down(side), None)
    if operation := scenario.operations.get(name):
        cost = price(state, scenario, name)
        rule = "total-onslaught" if cost > operation.cost else "operations"
        table.apply(rule, "launched", f"{player(side)} launches {operation.name}.")
        table.score(side, -cost, rule, operation.name)
    return name


def _was_behind(state: State, side: str) -> bool:
    return state.markers.flag(f"_{side}-behind")


def _offer(state: State, scenario: Angola, name: str) -> str:
    operation = scenario.operations[name]
    shift = f", attacks shift {operation.shift} right" if operation.shift else ""
    factions = joined(FACTION_NAMES[faction] for faction in operation.factions)
    return f"Costs {price(state, scenario, name)}: activates {factions}{shift}"
