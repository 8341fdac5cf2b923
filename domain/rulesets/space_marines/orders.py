"""The Marines' phase: one order to a step, for any figure that has something left to do."""

from hotwash.domain.kit import Menu, Objection, Order, Unit
from hotwash.domain.rulesets.space_marines import ambassador, cover_fire, fire, movement, satchel
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import AMBASSADOR, MARINES, carrier, in_points, marines, points

DONE, HOLD = "done", "hold"


def _cannot_hold(view: GameView, unit: Unit) -> Objection | None:
    return None if unit.place else Objection(movement.entry_rule(unit), f"{unit.name} must come onto the board.")


def _hold(table: Game, unit: Unit) -> None:
    table.change(unit, _held=True)


ORDERS = Menu[Unit](
    {
        "move": Order("go to a space", movement.move, movement.cannot_move),
        "fire": Order("shoot at a Bug", fire.fire, fire.cannot_fire),
        "cover": Order("watch a doorway, parapet or corner", cover_fire.cover, cover_fire.cannot_cover),
        "pick-up": Order("go to the Ambassador and lift him", ambassador.pick_up, ambassador.cannot_pick_up),
        "set-down": Order("put the Ambassador down and step off", ambassador.set_down, ambassador.cannot_set_down),
        "set-charge": Order("lay the satchel and start its fuse", satchel.set_charge, satchel.cannot_set),
        "take-charge": Order("take up the dropped satchel", satchel.take_charge, satchel.cannot_take),
        "disarm": Order("make the charge safe for good", satchel.make_safe, satchel.cannot_disarm),
        HOLD: Order("do no more this turn", _hold, _cannot_hold),
    }
)


def _has_an_order(table: Game, unit: Unit) -> bool:
    """Whether a figure can do anything but hold. It stops at the first such order, to save searching."""
    orders = (order for word, order in ORDERS.orders.items() if word != HOLD)
    return not all(order.objection and order.objection(table, unit) for order in orders)


def cannot_be_ordered(table: Game, unit: Unit) -> Objection | None:
    if unit.traits.flag("_panicked"):
        return Objection("morale", f"{unit.name} freaked out, and has had his turn.")
    if unit.id == AMBASSADOR and (holder := carrier(table)):
        return Objection("carrying", f"{holder.name} has the Ambassador.")
    finished = unit.traits.flag("_held") or unit.traits.flag("covering")
    if finished or not _has_an_order(table, unit):
        return Objection("points", f"{unit.name} can do no more this turn.")
    return None


def give_an_order(table: Game) -> None:
    party = {unit.id: unit for unit in marines(table)}
    if AMBASSADOR in table.state.units:
        party = {AMBASSADOR: table.state.units[AMBASSADOR], **party}
    ready = [unit for unit in party.values() if not cannot_be_ordered(table, unit)]
    if not ready:
        table.end_phase()
        return
    to_enter = [unit for unit in ready if unit.place is None]

    def why_not(word: str) -> Objection | None:
        if word == DONE:
            late = to_enter[-1]
            return Objection(movement.entry_rule(late), f"Everyone must come onto the board, and {late.name} has not.")
        return cannot_be_ordered(table, party[word]) if word in party else None

    def hint(unit: Unit) -> str:
        return f"{in_points(points(table, unit))}, at {unit.place or 'the edge'}"

    done, ending = (None, "") if to_enter else ((DONE, ""), " Or say done to end the Marines' phase.")
    prompt = f"Who acts next?{ending}"
    if unit := table.pick("turn", MARINES, "unit", prompt, ready, or_else=done, hint=hint, why_not=why_not):
        act(table, unit)
    else:
        table.end_phase()


def act(table: Game, unit: Unit, menu: Menu[Unit] = ORDERS, rule: str = "points") -> None:
    """Ask for one of the orders that a figure can obey, and carry it out."""
    table.act(unit)
    menu.give(table, rule, unit, f"What does {unit.name} do, with {in_points(points(table, unit))}?", unit)
