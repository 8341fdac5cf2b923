"""What a party can do with its move."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hotwash.domain.kit import Menu, Objection, Order, Unit
from hotwash.domain.rulesets.dimmetrus import assault_plan, captives, movement, reserve
from hotwash.domain.rulesets.dimmetrus.hiding import expose
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.melee import charge_route, foes, melee
from hotwash.domain.rulesets.dimmetrus.morale import record_of
from hotwash.domain.rulesets.dimmetrus.routes import ANY_DISTANCE, Mover, Route
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    can_fight,
    have_acted,
    is_hidden,
    squad_of,
)
from hotwash.domain.rulesets.dimmetrus.walking import walk


@dataclass
class Party:
    """The figures who take one order, and the inches that they have rolled."""

    figures: list[Unit]
    inches: int
    keeps_order: bool = False
    """Whether what it has just done leaves it still to be given its order."""

    @property
    def leader(self) -> Unit:
        return self.figures[0]

    def movers(self, table: Game) -> list[Mover]:
        return [Mover(table.state, table.scenario, figure, self.inches) for figure in self.figures]

    def unlimited(self, table: Game) -> Mover:
        """The leader, were distance no object."""
        return Mover(table.state, table.scenario, self.leader, ANY_DISTANCE)

    def is_allowed(self, table: Game, target: str, way: Callable[[Mover], Route | None]) -> bool:
        return target in self.leader.allowed and way(self.unlimited(table)) is not None

    def inches_to(self, table: Game, target: str, way: Callable[[Mover], Route | None]) -> int:
        """The inches that it has rolled, or as many as its leader needs if this uses up an allowance."""
        route = way(self.unlimited(table)) if table.use_allowance(self.leader, target) else None
        return max(self.inches, math.ceil(route.inches)) if route else self.inches


def roll_move(table: Game, figure: Unit) -> int:
    rules = table.scenario.movement
    return table.roll("move", figure, 1, rules.die, modifiers=[(rules.inches, "a regular move")]).total


def give(table: Game, figures: list[Unit]) -> None:
    """Roll for a party's inches, and take its order. Some things do not use the order up."""
    party = Party(figures, roll_move(table, figures[0]))
    while in_play := [figure for figure in party.figures if figure.in_play]:
        party.figures, party.keeps_order = in_play, False
        who = party.leader.name + ("'s party has" if in_play[1:] else " has")
        prompt = f'{who} {party.inches}". What is the order?'
        ORDERS.give(table, "move", party.leader, prompt, party)
        if not party.keeps_order:
            return


def _must_break_cover(_: Game, party: Party) -> dict[str, Objection]:
    if not is_hidden(party.leader):
        return {}
    objection = Objection("breaking-cover", f"{party.leader.name} is hidden, and must break cover first.")
    return dict.fromkeys(("assault", "charge", "capture"), objection)


def _move(table: Game, party: Party) -> None:
    movement.move(table, party.figures, party.inches)


def _cannot_split(_: Game, party: Party) -> Objection | None:
    return None if party.figures[1:] else Objection("move", f"{party.leader.name} is on his own, so cannot split.")


def _split(table: Game, party: Party) -> None:
    for figure in party.figures:
        if figure.in_play:
            movement.move(table, [figure], party.inches)


def _way_in(house: House, mover: Mover) -> Route | None:
    return min(assault_plan.ways_in(mover, house).values(), key=lambda route: route.inches, default=None)


def _assailable(table: Game, party: Party) -> Iterator[str]:
    movers = party.movers(table)
    for house in table.scenario.houses.values():
        if not assault_plan.cannot_assault(table, party.leader.side, house) and (
            any(assault_plan.ways_in(mover, house) for mover in movers)
            or party.is_allowed(table, house.id, partial(_way_in, house))
        ):
            yield house.id


def _cannot_assault(table: Game, party: Party) -> Objection | None:
    leader, ground = party.leader, table.scenario.ground
    if can_fight(leader) and any(_assailable(table, party)):
        return None
    nearest = min(ground.houses.values(), key=lambda house: ground.inches(leader.at, house.id))
    too_far = Objection("plan", f"{leader.name} cannot get into any building that he may assault.")
    return assault_plan.cannot_assault(table, leader.side, nearest) or (
        too_far.unless_allowed(leader) if can_fight(leader) else too_far
    )


def _assault(table: Game, party: Party) -> None:
    houses, leader, inches = table.scenario.houses, party.leader, party.inches

    def why_not(word: str) -> Objection | None:
        if word not in houses:
            return None
        too_far = Objection("move", f'Nobody in the party can get into the {houses[word].name} with {inches}".')
        if _way_in(houses[word], party.unlimited(table)):
            too_far = too_far.unless_allowed(leader, word)
        return assault_plan.cannot_assault(table, leader.side, houses[word]) or too_far

    prompt = f"{leader.name} leads an assault on which building?"
    house = table.pick("plan", leader, "target", prompt, _assailable(table, party), why_not=why_not)
    inches = party.inches_to(table, house, partial(_way_in, houses[house]))
    left_behind = assault_plan.declare(table, party.figures, houses[house], inches)
    movement.head_for(table, left_behind, house, inches)


def _chargeable(table: Game, party: Party) -> Iterator[Unit]:
    exposed = [enemy for enemy in foes(table.state, party.leader) if enemy.at in table.scenario.ground.outdoors]
    movers = party.movers(table) if exposed else []
    for enemy in exposed:
        way = partial(charge_route, enemy=enemy)
        if any(map(way, movers)) or party.is_allowed(table, enemy.id, way):
            yield enemy


def _cannot_charge(table: Game, party: Party) -> Objection | None:
    if can_fight(party.leader) and any(_chargeable(table, party)):
        return None
    objection = Objection("melee", f"{party.leader.name} cannot reach an enemy in the open.")
    return objection.unless_allowed(party.leader) if can_fight(party.leader) else objection


def _charge(table: Game, party: Party) -> None:
    """Each figure who can get there melees in turn. One who wins may go on through the loser's zone."""
    leader = party.leader

    def why_not(word: str) -> Objection | None:
        enemy = next((enemy for enemy in foes(table.state, leader) if enemy.id == word), None)
        if enemy is None or not charge_route(party.unlimited(table), enemy):
            return None
        too_far = Objection("melee", f'Nobody in the party can reach {enemy.name} with {party.inches}".')
        return too_far.unless_allowed(leader, enemy)

    prompt = f"{leader.name} charges whom?"
    enemy = table.pick("melee", leader, "target", prompt, _chargeable(table, party), why_not=why_not)
    inches = party.inches_to(table, enemy.id, partial(charge_route, enemy=enemy))
    for figure in party.figures:
        if not (figure.in_play and enemy.in_play):
            continue
        route = charge_route(Mover(table.state, table.scenario, figure, inches), enemy)
        won = route and walk(table, figure, route.path, "charges to") and melee(table, figure, enemy)
        if route and won and inches - route.inches >= 1:
            table.apply("zone-of-control", "passes", f"{figure.name} has won his way past.", unit=figure)
            movement.move(table, [figure], inches - route.inches, past=enemy)


def _capturable(table: Game, party: Party) -> dict[str, Route]:
    state, scenario = table.state, table.scenario
    routes = captives.capturable(state, scenario, Mover(state, scenario, party.leader, party.inches))
    if not (allowed := party.leader.allowed):
        return routes
    far = captives.capturable(state, scenario, party.unlimited(table))
    return {man: route for man, route in far.items() if state.casualties[man].place in allowed} | routes


def _cannot_capture(table: Game, party: Party) -> Objection | None:
    able = can_fight(party.leader) and party.leader.side == INSURGENTS
    if able and _capturable(table, party):
        return None
    objection = Objection("capture", f"{party.leader.name} cannot reach a wounded soldier who is unguarded.")
    return objection.unless_allowed(party.leader) if able else objection


def _capture(table: Game, party: Party) -> None:
    state, figure, routes = table.state, party.leader, _capturable(table, party)
    prompt = f"{figure.name} seizes whom?"
    chosen = table.pick("capture", figure, "target", prompt, routes, hint=lambda name: state.casualties[name].name)
    table.use_allowance(figure, state.casualties[chosen].place or chosen)
    at_hand = figure.at in table.scenario.ground.house_of and not routes[chosen].path
    captives.capture(table, figure, state.casualties[chosen], routes[chosen])
    if at_hand and table.scenario.assault.free_capture:
        party.keeps_order = True
        text = f"The prisoner lay in the same room, so {figure.name} still has his order."
        table.apply("free-capture", "free", text, unit=figure)


def _walking_wounded(table: Game, party: Party) -> list[Unit]:
    return [figure for figure in party.figures if figure.traits.number("_wounds") and record_of(table.state, figure)]


def _cannot_evacuate(table: Game, party: Party) -> Objection | None:
    if party.leader.side != COALITION:
        return Objection("move", "Only the coalition can evacuate its wounded.")
    if not reserve.reserves(table.state, squad_of(table.scenario, party.leader)):
        return Objection("no-rescue", "The whole third team is committed, so nobody can be taken out.")
    return None if _walking_wounded(table, party) else Objection("evacuation", "Nobody in this party is wounded.")


def _evacuate(table: Game, party: Party) -> None:
    party.keeps_order = True
    man = table.pick("stretcher-bearers", party.leader, "target", "Who is sent back?", _walking_wounded(table, party))
    if record := record_of(table.state, man):
        reserve.evacuate(table, record)


def _cannot_break_cover(_: Game, party: Party) -> Objection | None:
    if is_hidden(party.leader) and can_fight(party.leader):
        return None
    return Objection("move", f"Only a hidden figure who can fight breaks cover, and {party.leader.name} is not one.")


def _break_cover(table: Game, party: Party) -> None:
    party.keeps_order = True
    party.figures = sorted(expose(table, party.figures, "breaking-cover").values(), key=lambda figure: figure.id)
    have_acted(table, party.figures)


ORDERS = Menu[Party](
    {
        "move": Order("Go together to a place, or toward it", _move),
        "split": Order("Give each figure his own destination", _split, _cannot_split),
        "assault": Order("Break into a building, or go on searching one", _assault, _cannot_assault),
        "charge": Order("Melee an enemy in the open", _charge, _cannot_charge),
        "capture": Order("Seize a wounded soldier", _capture, _cannot_capture),
        "evacuate": Order("Send a lightly wounded man back, and then take an order", _evacuate, _cannot_evacuate),
        "break-cover": Order("Be put on the table, and then take an order", _break_cover, _cannot_break_cover),
        "hold": Order("Stay where they are", lambda table, party: None),
    },
    barred=_must_break_cover,
)
