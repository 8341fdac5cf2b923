"""The Marines' phase: one order to a step, for any figure that has something left to do."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.space_marines import ambassador, cover_fire, fire, movement, satchel
from hotwash.domain.rulesets.space_marines.units import (
    AMBASSADOR,
    MARINES,
    Game,
    Scene,
    carrier,
    in_points,
    marines,
    points,
)

DONE, HOLD = "done", "hold"


class Order(NamedTuple):
    hint: str
    objection: Callable[[Scene, Unit], Objection | None]
    carry_out: Callable[[Game, Unit], None]


def _cannot_hold(scene: Scene, unit: Unit) -> Objection | None:
    return None if unit.place else Objection(movement.entry_rule(unit), f"{unit.id} must come onto the board.")


def _hold(table: Game, unit: Unit) -> None:
    table.change(unit, _held=True)


ORDERS = {
    "move": Order("go to a space", movement.cannot_move, movement.move),
    "fire": Order("shoot at a Bug", fire.cannot_fire, fire.fire),
    "cover": Order("watch a doorway, parapet or corner", cover_fire.cannot_cover, cover_fire.cover),
    "pick-up": Order("go to the Ambassador and lift him", ambassador.cannot_pick_up, ambassador.pick_up),
    "set-down": Order("put the Ambassador down and step off", ambassador.cannot_set_down, ambassador.set_down),
    "set-charge": Order("lay the satchel and start its fuse", satchel.cannot_set, satchel.set_charge),
    "take-charge": Order("take up the dropped satchel", satchel.cannot_take, satchel.take_charge),
    "disarm": Order("make the charge safe for good", satchel.cannot_disarm, satchel.make_safe),
    HOLD: Order("do no more this turn", _cannot_hold, _hold),
}


def cannot_be_ordered(scene: Scene, unit: Unit) -> Objection | None:
    if unit.traits.flag("_panicked"):
        return Objection("morale", f"{unit.id} freaked out, and has had his turn.")
    if unit.id == AMBASSADOR and (holder := carrier(scene)):
        return Objection("carrying", f"{holder.id} has the Ambassador.")
    finished = unit.traits.flag("_held") or unit.traits.flag("covering")
    if finished or all(order.objection(scene, unit) for word, order in ORDERS.items() if word != HOLD):
        return Objection("points", f"{unit.id} can do no more this turn.")
    return None


def give_an_order(table: Game) -> None:
    party = {unit.id: unit for unit in marines(table)}
    if AMBASSADOR in table.state.units:
        party = {AMBASSADOR: table.state.units[AMBASSADOR], **party}
    ready = [name for name, unit in party.items() if not cannot_be_ordered(table, unit)]
    if not ready:
        table.end_phase()
        return
    to_enter = [name for name in ready if party[name].place is None]

    def why_not(word: str) -> Objection | None:
        if word == DONE:
            late = party[to_enter[-1]]
            return Objection(movement.entry_rule(late), f"Everyone must come onto the board, and {late.id} has not.")
        return cannot_be_ordered(table, party[word]) if word in party else None

    hints = {name: f"{in_points(points(table, party[name]))}, at {party[name].place or 'the edge'}" for name in ready}
    options, ending = (ready, "") if to_enter else ([*ready, DONE], " Or say done to end the Marines' phase.")
    word = table.choose("turn", MARINES, "unit", f"Who acts next?{ending}", options, hints=hints, why_not=why_not)
    if word == DONE:
        table.end_phase()
    else:
        act(table, party[word])


def act(table: Game, unit: Unit) -> None:
    choose_order(table, "points", unit, ORDERS)


def choose_order(table: Game, rule: str, unit: Unit, orders: Mapping[str, Order]) -> None:
    """Ask for one of the orders that a figure can obey, and carry it out."""
    table.act(unit)
    hints = {word: order.hint for word, order in orders.items() if not order.objection(table, unit)}
    word = table.choose(
        rule,
        unit,
        "action",
        f"What does {unit.name} do, with {in_points(points(table, unit))}?",
        list(hints),
        hints=hints,
        why_not=lambda word: orders[word].objection(table, unit) if word in orders else None,
    )
    orders[word].carry_out(table, unit)
