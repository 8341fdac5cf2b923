"""A Marine picks the Ambassador up, and sets him down."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.space_marines.movement import free_neighbours, move_along, routes
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import ambassador_at, carrier, hands_full, in_points, points, spend


def way_to_lift(view: GameView, marine: Unit) -> tuple[tuple[str, ...], float] | None:
    """The path to the Ambassador, and the cost of taking it and picking him up, if the Marine has the Points."""
    space, lift = ambassador_at(view), view.scenario.ambassador.pick_up
    budget = points(view, marine) - lift
    if space is None or budget < 0:
        return None
    ways = routes(view, marine, budget)
    return (ways.path(space), ways.costs[space] + lift) if space in ways.costs else None


def cannot_pick_up(view: GameView, marine: Unit) -> Objection | None:
    if holder := carrier(view):
        return Objection("carrying", f"{holder.name} has the Ambassador.")
    if busy := hands_full(marine):
        return busy
    if way_to_lift(view, marine) is None:
        lift = in_points(view.scenario.ambassador.pick_up)
        return Objection("carrying", f"{marine.name} cannot reach the Ambassador with {lift} left to pick him up.")
    return None


def pick_up(table: Game, marine: Unit) -> None:
    if way := way_to_lift(table, marine):
        path, cost = way
        table.cite("carrying")
        if path:
            move_along(table, marine, path, "moves to")
        table.apply("carrying", "picked-up", f"{marine.name} picks up the Ambassador.", unit=marine)
        table.change(marine, carrying=True)
        spend(table, marine, cost)


def cannot_set_down(view: GameView, marine: Unit) -> Objection | None:
    if not marine.traits.flag("carrying"):
        return Objection("set-down", f"{marine.name} is not carrying the Ambassador.")
    if not free_neighbours(view, marine, "marine"):
        return Objection("set-down", f"{marine.name} would have to step off at once, and lacks the Points or the room.")
    return None


def set_down(table: Game, marine: Unit) -> None:
    steps = free_neighbours(table, marine, "marine")
    prompt = f"Where does {marine.name} step, once he has set the Ambassador down?"
    space = table.pick("set-down", marine, "place", prompt, steps, hint=lambda space: in_points(steps[space]))
    table.apply("set-down", "set-down", f"{marine.name} sets the Ambassador down.", unit=marine)
    table.change(marine, carrying=None)
    move_along(table, marine, [space], "steps off to")
    spend(table, marine, steps[space])
