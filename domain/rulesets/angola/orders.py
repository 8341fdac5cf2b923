"""What an activated unit can be told to do in the movement phase."""

from collections.abc import Iterator
from functools import partial

from hotwash.domain.kit import Menu, Objection, Order, Unit, titled
from hotwash.domain.rulesets.angola import marching
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.options import air_transfer, amphibious, helicopters, naval_movement, wild_weasels
from hotwash.domain.rulesets.angola.prompts import place_hint
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.stacks import show
from hotwash.domain.rulesets.angola.transport import Way

WAYS = {
    "air-transfer": air_transfer.WAY,
    "airlift": helicopters.WAY,
    "sail": naval_movement.WAY,
    "land": amphibious.WAY,
}


class Mover:
    """A unit that is to be given its order, and where it could march."""

    def __init__(self, front: Front, unit: Unit) -> None:
        self.front, self.unit = front, unit
        self.routes = marching.routes(front, unit)
        self.places = marching.destinations(front, unit, self.routes)


def give_order(table: Game, mover: Mover) -> None:
    """The order is given in secret. A unit that can only stay is not asked."""
    unit = mover.unit
    if mover.places or ORDERS.orders.keys() - ORDERS.objections(table, mover) != {"stay"}:
        with table.secretly(unit.side):
            word = ORDERS.choose(table, "movement", unit, f"What does {unit.name} do?", mover)
        ORDERS.orders[word].carry_out(table, mover)


def _march(table: Game, mover: Mover) -> None:
    marching.march(table, mover.front, mover.unit, mover.routes, mover.places)


def _cannot_march(table: Game, mover: Mover) -> Objection | None:
    if mover.places or marching.allowed(mover.front, mover.unit):
        return None
    return Objection("movement", f"{mover.unit.name} has nowhere to march to.").unless_allowed(mover.unit)


def _travel(word: str, table: Game, mover: Mover) -> None:
    way, front, unit = WAYS[word], mover.front, mover.unit
    places = sorted(ends(front, unit, way))

    def why_not(place: str) -> Objection | None:
        return (
            way.cannot_end(front, unit, place) if place in front.ground.board.places and place != unit.place else None
        )

    # With `stay` beside it, a lone destination is still asked for, and any other is refused with its cause.
    prompt = f"Where is {unit.name} carried to?"
    with table.secretly(unit.side):
        place = table.pick(
            way.rule, unit, word, prompt, places, or_else=("stay", ""), hint=place_hint(table), why_not=why_not
        )
        if place is not None:
            table.use_allowance(unit, place)
    if place is not None:
        way.carry(table, front, unit, place)


def ends(front: Front, unit: Unit, way: Way) -> Iterator[str]:
    """Where a unit may go by this way."""
    if not way.cannot_start(front, unit):
        for place in way.places(front, unit):
            if place != unit.place and not way.cannot_end(front, unit, place):
                yield place


def _cannot_go(way: Way, table: Game, mover: Mover) -> Objection | None:
    front, unit = mover.front, mover.unit
    if not front.option(way.option):
        return Objection(way.rule, f"The optional rule “{titled(way.option)}” is not on in this game.")
    if objection := way.cannot_start(front, unit):
        return objection
    if any(ends(front, unit, way)):
        return None
    others = sorted(place for place in way.places(front, unit) if place != unit.place)
    reasons = [objection.reason for place in others[:8] if (objection := way.cannot_end(front, unit, place))]
    return Objection(way.rule, " ".join([f"{unit.name} has nowhere to go that way.", *dict.fromkeys(reasons)]))


def _cannot_top(table: Game, mover: Mover) -> Objection | None:
    front, unit = mover.front, mover.unit
    troops = [other for other in front.friends[unit.at] if front.symbols[other.kind] != "base"]
    if any(other is not unit and wild_weasels.must_be_on_top(table, other) for other in troops):
        return Objection("air-defence-on-top", "An air defence unit must stay on top of this stack.")
    if unit not in troops or all((other.seen_by is None) == (other is unit) for other in troops):
        return Objection("hidden-stacks", f"{unit.name} is already in plain sight, and has nothing more to cover.")
    return None


ORDERS: Menu[Mover] = Menu(
    {
        "move": Order("March over the ground", _march, _cannot_march),
        **{word: Order(way.hint, partial(_travel, word), partial(_cannot_go, way)) for word, way in WAYS.items()},
        "top": Order("Stay, and go on top of the stack", lambda table, mover: show(table, mover.unit), _cannot_top),
        "stay": Order("Stay where it is", lambda table, mover: None),
    }
)
