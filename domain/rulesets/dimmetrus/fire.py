"""A red card: the figures with its number may fire, the coalition's first."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.model import sees
from hotwash.domain.rulesets.dimmetrus.hiding import expose_place
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.shooting import cannot_fire, cannot_hit, cover, need, shoot, shots
from hotwash.domain.rulesets.dimmetrus.tables import Weapon
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    ENEMY,
    INSURGENTS,
    card_number,
    have_acted,
    ids,
    is_hidden,
    yet_to_act,
)


def fire_next(table: Game) -> bool:
    """Let one figure fire, and say whether there was any to ask."""
    state, scenario, card = table.state, table.scenario, card_number(table.state)
    for side in (COALITION, INSURGENTS):
        due = [u for u in yet_to_act(state, side) if u.traits.get("red") == card and shots(state, scenario, u)]
        if due:
            _order(table, side, due)
            return True
    return False


def _order(table: Game, side: str, due: list[Unit]) -> None:
    state, scenario = table.state, table.scenario
    table.audience = (side,) if side == INSURGENTS else None
    chosen = table.choose(
        "red-numbers", side, "unit", f"Red {card_number(state)}: who fires?", [*ids(due), "done"],
        hints={u.id: f"In {scenario.board.name(u.place)}" + "; firing gives him away" * is_hidden(u) for u in due}
        | {"done": "Nobody else fires on this card"},
        why_not=lambda word: _why_not(table, side, word),
    )  # fmt: skip
    table.audience = None
    if chosen == "done":
        have_acted(table, due)
        return
    figure = state.units[chosen]
    table.act(figure)
    usable = shots(state, scenario, figure)
    name = table.choose(
        "shooting", figure, "action", f"{figure.name} fires which weapon?", list(usable),
        why_not=lambda word: _unusable(table, figure, word),
    )  # fmt: skip
    weapon = scenario.weapons[name]
    target = choose_target(table, figure, weapon, shots(state, scenario, figure).get(name, []))
    if is_hidden(figure):
        figure = expose_place(table, figure.at, "breaking-cover")[figure.id]
    have_acted(table, [figure])
    shoot(table, figure, weapon, target)


def choose_target(table: Game, figure: Unit, weapon: Weapon, targets: list[Unit]) -> Unit:
    state, scenario = table.state, table.scenario

    def why_not(word: str) -> Objection | None:
        target = state.units.get(word)
        if target and target.place and target.side == ENEMY[figure.side] and not is_hidden(target):
            return cannot_hit(scenario, figure, weapon, target)
        return None

    def hint(target: Unit) -> str:
        reasons = "".join(f", {value:+} for {reason}" for value, reason in cover(scenario, figure, target))
        return f"Needs {need(scenario, figure, target)}{reasons}"

    prompt = f"{figure.name} aims the {weapon.name} at whom?"
    hints = {target.id: hint(target) for target in targets}
    return state.units[table.choose("shooting", figure, "target", prompt, ids(targets), hints=hints, why_not=why_not)]


def _unusable(table: Game, figure: Unit, word: str) -> Objection | None:
    if word in table.scenario.armoury.get(figure.kind, ()):
        return Objection("shooting", f"{figure.id} has no target for the {table.scenario.weapons[word].name}.")
    return None


def _why_not(table: Game, side: str, word: str) -> Objection | None:
    figure = table.state.units.get(word)
    if figure is None or figure.side != side or not sees(side, figure.seen_by):
        return None
    if figure.traits.get("red") != card_number(table.state):
        red = figure.traits.get("red")
        return Objection("red-numbers", f"{word} fires on a red {red}." if red else f"{word} has no red number.")
    if figure not in yet_to_act(table.state, side):
        return Objection("red-numbers", f"{word} has fired on this card." if figure.place else f"{word} is in reserve.")
    return cannot_fire(figure) or Objection("sight", f"{word} has no target in sight and in range.")
