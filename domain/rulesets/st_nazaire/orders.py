"""The naval and commando movement phases: who moves next, and the orders that a boat or a party can be given."""

from typing import TypeVar

from hotwash.domain.kit import Menu, Objection, Order, Unit
from hotwash.domain.rulesets.st_nazaire import landing, movement, torpedoes
from hotwash.domain.rulesets.st_nazaire.movement import March
from hotwash.domain.rulesets.st_nazaire.naval_movement import rendezvous_zones, sail, sail_together
from hotwash.domain.rulesets.st_nazaire.options import french_citizens
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, DONE, HOLD, ashore, boats

T = TypeVar("T")

FLOTILLA = "flotilla"


def naval_movement(table: Game) -> bool:
    state = table.state
    waiting = [boat for boat in boats(state, table.scenario) if boat.id not in state.acted]
    if not waiting:
        return False
    together = len(waiting) > 1 and rendezvous_zones(table, waiting)
    word = table.choose(
        "naval-movement",
        BRITISH,
        "boat",
        "Which boat moves next?",
        [*(boat.id for boat in waiting), *([FLOTILLA] if together else []), DONE],
        hints=_describe(table, waiting),
        why_not=lambda word: Objection("naval-movement", f"{word} has moved.") if word in state.acted else None,
    )
    if word == FLOTILLA:
        sail_together(table, waiting)
    elif word != DONE:
        table.act(word)
        _order_boat(table, BOAT_ORDERS, state.units[word])
        return True
    return False


def _describe(table: Game, waiting: list[Unit]) -> dict[str, str]:
    loads: dict[str, list[str]] = {boat.id: [f"in {table.scenario.board.name(boat.place)}"] for boat in waiting}
    for unit in table.state.units.values():
        if unit.place is None and (boat := unit.traits.text("boat")) in loads:
            loads[boat].append(unit.name)
    hints = {
        boat: f"{where}, with {', '.join(aboard)}" if aboard else where for boat, (where, *aboard) in loads.items()
    }
    return hints | {FLOTILLA: "all the rest sail for one zone", DONE: "the rest stay where they are"}


def _order_boat(table: Game, menu: Menu[Unit], boat: Unit) -> None:
    menu.give(
        table, "naval-movement", boat, f"What does {boat.name} do in {table.scenario.board.name(boat.place)}?", boat
    )


def _sail(table: Game, boat: Unit) -> None:
    """A boat with movement points left may then land or ram."""
    if sail(table, boat) and boat.in_play and _has_a_choice(table, ORDERS_AFTER_SAILING, boat):
        _order_boat(table, ORDERS_AFTER_SAILING, boat)


def _has_sailed(table: Game, boat: Unit) -> dict[str, Objection]:
    objection = Objection("naval-movement", f"{boat.name} has sailed, and may now only land or ram.")
    return {"sail": objection, "torpedo": objection}


BOAT_ORDERS: Menu[Unit] = Menu(
    {
        "sail": Order("go to another zone", _sail),
        "ram": Order("ram the Southern Caisson, and put the parties ashore", landing.ram, landing.why_not_ram),
        "land": Order("put the parties ashore", landing.land, landing.why_not_land),
        "torpedo": Order("lie still and fire torpedoes", torpedoes.attack, torpedoes.why_not_fire),
        HOLD: Order("do no more this turn", lambda table, boat: None),
    },
    topic="boat-action",
)
ORDERS_AFTER_SAILING: Menu[Unit] = Menu(BOAT_ORDERS.orders, topic="boat-action", barred=_has_sailed)


def commando_movement(table: Game) -> bool:
    state = table.state
    waiting = [party for party in ashore(state, table.scenario) if party.id not in state.acted]
    if not waiting:
        return False
    party = table.pick(
        movement.RULE,
        BRITISH,
        "party",
        "Which party moves next?",
        waiting,
        or_else=(DONE, "the rest stay put"),
        hint=lambda party: f"{party.kind}, in {table.scenario.board.name(party.place)}",
        why_not=lambda word: Objection(movement.RULE, f"{word} has moved.") if word in state.acted else None,
    )
    if party is None:
        return False
    table.act(party)
    _order_party(table, March(table, party, table.scenario.land.movement))
    return True


def _order_party(table: Game, march: March) -> None:
    if _has_a_choice(table, PARTY_ORDERS, march):
        prompt = f"What does {march.party.name} do, with {march.factors} movement factors?"
        PARTY_ORDERS.give(table, movement.RULE, march.party, prompt, march)


def _seek_help(table: Game, march: March) -> None:
    """A-1: a party that is refused loses a movement factor. Either way it is then given another order."""
    helped = french_citizens.seek_help(table, march.party)
    factors = march.factors if helped else march.factors - 1
    _order_party(table, March(table, march.party, factors, guided=helped, asked_for_help=True))


def _why_no_help(table: Game, march: March) -> Objection | None:
    if march.asked_for_help:
        return Objection("french-help", f"{march.party.name} may ask for help only once a turn.")
    return french_citizens.why_no_help(table, march.party)


PARTY_ORDERS: Menu[March] = Menu(
    {
        "help": Order("ask the French for help, before moving", _seek_help, _why_no_help),
        "move": Order("go to another area", movement.move, movement.why_not_move),
        "board": Order("go to a landing place, and aboard a boat", movement.board, movement.why_not_board),
        "escape": Order("break out into the country", movement.escape, movement.why_not_escape),
        HOLD: Order("stay here", lambda table, march: None),
    },
    topic="party-action",
)


def _has_a_choice(table: Game, menu: Menu[T], subject: T) -> bool:
    """A unit that can only hold is not asked."""
    return menu.orders.keys() - menu.objections(table, subject) != {HOLD}
