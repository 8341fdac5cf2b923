"""A Marine picks the Ambassador up, and sets him down."""

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.space_marines.movement import next_door, routes, shift
from hotwash.domain.rulesets.space_marines.units import (
    Game,
    Scene,
    ambassador_at,
    carrier,
    hands_full,
    in_points,
    points,
    spend,
)


def way_to_lift(scene: Scene, marine: Unit) -> tuple[tuple[str, ...], float] | None:
    """The path to the Ambassador, and the cost of taking it and picking him up, if the Marine has the Points."""
    space, lift = ambassador_at(scene), scene.scenario.ambassador.pick_up
    budget = points(scene, marine) - lift
    if space is None or budget < 0:
        return None
    ways = routes(scene, marine, budget)
    return (ways.path(space), ways.costs[space] + lift) if space in ways.costs else None


def cannot_pick_up(scene: Scene, marine: Unit) -> Objection | None:
    if holder := carrier(scene):
        return Objection("carrying", f"{holder.id} has the Ambassador.")
    if busy := hands_full(marine):
        return busy
    if way_to_lift(scene, marine) is None:
        lift = in_points(scene.scenario.ambassador.pick_up)
        return Objection("carrying", f"{marine.id} cannot reach the Ambassador with {lift} left to pick him up.")
    return None


def pick_up(table: Game, marine: Unit) -> None:
    if way := way_to_lift(table, marine):
        path, cost = way
        table.cite("carrying")
        if path:
            shift(table, marine, path, "moves to")
        table.apply("carrying", "picked-up", f"{marine.name} picks up the Ambassador.", unit=marine)
        table.change(marine, carrying=True)
        spend(table, marine, cost)


def cannot_set_down(scene: Scene, marine: Unit) -> Objection | None:
    if not marine.traits.flag("carrying"):
        return Objection("set-down", f"{marine.id} is not carrying the Ambassador.")
    if not next_door(scene, marine, "marine"):
        return Objection("set-down", f"{marine.id} would have to step off at once, and lacks the Points or the room.")
    return None


def set_down(table: Game, marine: Unit) -> None:
    steps = next_door(table, marine, "marine")
    prompt = f"Where does {marine.name} step, once he has set the Ambassador down?"
    hints = {space: in_points(cost) for space, cost in steps.items()}
    space = table.choose("set-down", marine, "place", prompt, list(steps), hints=hints)
    table.apply("set-down", "set-down", f"{marine.name} sets the Ambassador down.", unit=marine)
    table.change(marine, carrying=None)
    shift(table, marine, [space], "steps off to")
    spend(table, marine, steps[space])
