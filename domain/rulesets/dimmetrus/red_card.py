"""A red card: the figures with its number may fire, the coalition's first."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.dimmetrus.fire import cannot_fire, choose_target, no_target, shoot, shots
from hotwash.domain.rulesets.dimmetrus.hiding import expose_place
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    card_number,
    have_acted,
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
    chosen = table.pick(
        "red-numbers", side, "unit", f"Red {card_number(state)}: who fires?", due,
        or_else=("done", "Nobody else fires on this card"),
        hint=lambda u: f"In {scenario.board.name(u.place)}" + "; firing gives him away" * is_hidden(u),
        why_not=lambda word: _why_not(table, side, word),
    )  # fmt: skip
    table.audience = None
    if chosen is None:
        have_acted(table, due)
    else:
        _fire(table, chosen)


def _fire(table: Game, figure: Unit) -> None:
    state, scenario = table.state, table.scenario
    table.act(figure)
    usable = shots(state, scenario, figure)
    name = table.choose(
        "shooting", figure, "action", f"{figure.name} fires which weapon?", list(usable),
        why_not=lambda word: _unusable(table, figure, word),
    )  # fmt: skip
    weapon = scenario.weapons[name]
    target = choose_target(table, figure, weapon, shots(state, scenario, figure).get(name, []))
    allowed = table.use_allowance(figure, target)
    if is_hidden(figure):
        figure = expose_place(table, figure.at, "breaking-cover")[figure.id]
    have_acted(table, [figure])
    shoot(table, figure, weapon, target, allowed=allowed)


def _unusable(table: Game, figure: Unit, word: str) -> Objection | None:
    if word in table.scenario.weapons_of.get(figure.kind, ()):
        return no_target(table.state, table.scenario, figure, word)
    return None


def _why_not(table: Game, side: str, word: str) -> Objection | None:
    figure = table.state.units.get(word)
    if figure is None or figure.side != side or not figure.is_seen_by(side):
        return None
    name = figure.name
    if figure.traits.get("red") != card_number(table.state):
        red = figure.traits.get("red")
        return Objection("red-numbers", f"{name} fires on a red {red}." if red else f"{name} has no red number.")
    if figure not in yet_to_act(table.state, side):
        return Objection("red-numbers", f"{name} has fired on this card." if figure.place else f"{name} is in reserve.")
    return cannot_fire(figure) or no_target(table.state, table.scenario, figure)
