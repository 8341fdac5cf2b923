"""What a party can do with its move."""

from collections.abc import Iterator
from functools import partial

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.dimmetrus import assault_plan, captives, destinations, reserve
from hotwash.domain.rulesets.dimmetrus.hiding import expose
from hotwash.domain.rulesets.dimmetrus.melee import charge_route, foes, melee
from hotwash.domain.rulesets.dimmetrus.morale import record_of
from hotwash.domain.rulesets.dimmetrus.routes import Going
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import (
    COALITION,
    INSURGENTS,
    can_fight,
    have_acted,
    ids,
    is_hidden,
    squad_of,
)
from hotwash.domain.rulesets.dimmetrus.walking import walk

_HINTS = {
    "move": "Go together to a place, or toward it",
    "split": "Give each figure his own destination",
    "assault": "Break into a building, or go on searching one",
    "charge": "Melee an enemy in the open",
    "capture": "Seize a wounded soldier",
    "evacuate": "Send a lightly wounded man back, and then take an order",
    "break-cover": "Be put on the table, and then take an order",
    "hold": "Stay where they are",
}


def roll_move(table: Game, figure: Unit) -> int:
    movement = table.scenario.movement
    return table.roll("move", figure, 1, movement.die, modifiers=[(movement.inches, "a regular move")]).total


def give(table: Game, party: list[Unit]) -> None:
    inches = roll_move(table, party[0])
    while party := [figure for figure in party if figure.in_play]:
        who = party[0].name + ("'s party has" if party[1:] else " has")
        action = table.choose(
            "move", party[0], "action", f'{who} {inches}". What is the order?', _actions(table, party, inches),
            hints=_HINTS, why_not=partial(_why_not, table, party),
        )  # fmt: skip
        match action:
            case "break-cover":
                party = sorted(expose(table, party, "breaking-cover").values(), key=lambda figure: figure.id)
                have_acted(table, party)
                continue
            case "evacuate":
                _evacuate(table, party)
                continue
            case "move":
                destinations.move(table, party, inches)
            case "split":
                for figure in (figure for figure in party if figure.in_play):
                    destinations.move(table, [figure], inches)
            case "assault":
                _assault(table, party, inches)
            case "charge":
                _charge(table, party, inches)
            case "capture":
                _capture(table, party[0], inches)
        return


def _actions(table: Game, party: list[Unit], inches: int) -> list[str]:
    state, scenario, leader = table.state, table.scenario, party[0]
    bold = can_fight(leader) and not is_hidden(leader)
    offered = {
        "move": True,
        "split": len(party) > 1,
        "assault": bold and _assailable(table, party, inches),
        "charge": bold and any(_chargeable(table, party, inches)),
        "capture": bold
        and leader.side == INSURGENTS
        and captives.within_grasp(state, scenario, Going(state, scenario, leader, inches)),
        "evacuate": _walking_wounded(table, party),
        "break-cover": is_hidden(leader) and can_fight(leader),
        "hold": True,
    }
    return [action for action, possible in offered.items() if possible]


def _why_not(table: Game, party: list[Unit], word: str) -> Objection | None:
    leader = party[0]
    if word in ("assault", "charge", "capture") and is_hidden(leader):
        return Objection("breaking-cover", f"{leader.id} is hidden, and must break cover first.")
    if word == "evacuate" and leader.side == COALITION:
        if not reserve.reserves(table.state, squad_of(table.scenario, leader)):
            return Objection("no-rescue", "The whole third team is committed, so nobody can be taken out.")
        return Objection("evacuation", "Nobody in this party is wounded.")
    if word == "assault":
        hamlet = table.scenario.hamlet
        nearest = min(hamlet.houses.values(), key=lambda house: hamlet.inches(leader.at, house.id))
        if objection := assault_plan.cannot_assault(table, leader.side, nearest):
            return objection
    return {
        "assault": Objection("plan", f"{leader.id} cannot get into any building that he may assault."),
        "charge": Objection("melee", f"{leader.id} cannot reach an enemy in the open."),
        "capture": Objection("capture", f"{leader.id} cannot reach a wounded soldier who is unguarded."),
    }.get(word)


def _assailable(table: Game, party: list[Unit], inches: int) -> list[str]:
    goings = [Going(table.state, table.scenario, figure, inches) for figure in party]
    houses = [
        house
        for house in table.scenario.houses.values()
        if not assault_plan.cannot_assault(table, party[0].side, house)
    ]
    return [house.id for house in houses if any(assault_plan.ways_in(going, house) for going in goings)]


def _assault(table: Game, party: list[Unit], inches: int) -> None:
    houses, leader = table.scenario.houses, party[0]

    def why_not(word: str) -> Objection | None:
        if word not in houses:
            return None
        too_far = Objection("move", f'Nobody in the party can get into the {houses[word].name} with {inches}".')
        return assault_plan.cannot_assault(table, leader.side, houses[word]) or too_far

    prompt = f"{leader.name} leads an assault on which building?"
    house = table.choose("plan", leader, "target", prompt, _assailable(table, party, inches), why_not=why_not)
    left_behind = assault_plan.declare(table, party, houses[house], inches)
    destinations.head_for(table, left_behind, house, inches)


def _chargeable(table: Game, party: list[Unit], inches: int) -> Iterator[str]:
    state, scenario = table.state, table.scenario
    exposed = [enemy for enemy in foes(state, party[0]) if enemy.at in scenario.hamlet.ground]
    goings = [Going(state, scenario, figure, inches) for figure in party] if exposed else []
    return (enemy.id for enemy in exposed if any(charge_route(going, enemy) for going in goings))


def _charge(table: Game, party: list[Unit], inches: int) -> None:
    """Each figure who can get there melees in turn. One who wins may go on through the loser's zone."""
    state, leader = table.state, party[0]
    targets = list(_chargeable(table, party, inches))
    enemy = state.units[table.choose("melee", leader, "target", f"{leader.name} charges whom?", targets)]
    for figure in party:
        if not (figure.in_play and enemy.in_play):
            continue
        route = charge_route(Going(state, table.scenario, figure, inches), enemy)
        won = route and walk(table, figure, route.path, "charges to") and melee(table, figure, enemy)
        if route and won and inches - route.inches >= 1:
            table.apply("zone-of-control", "passes", f"{figure.name} has won his way past.", unit=figure)
            destinations.move(table, [figure], inches - route.inches, past=enemy)


def _capture(table: Game, figure: Unit, inches: int) -> None:
    state, scenario = table.state, table.scenario
    routes = captives.within_grasp(state, scenario, Going(state, scenario, figure, inches))
    hints = {name: state.casualties[name].name for name in routes}
    chosen = table.choose("capture", figure, "target", f"{figure.name} seizes whom?", list(routes), hints=hints)
    captives.capture(table, figure, state.casualties[chosen], routes[chosen])


def _walking_wounded(table: Game, party: list[Unit]) -> list[Unit]:
    if party[0].side != COALITION or not reserve.reserves(table.state, squad_of(table.scenario, party[0])):
        return []
    return [figure for figure in party if figure.traits.number("_wounds") and record_of(table.state, figure)]


def _evacuate(table: Game, party: list[Unit]) -> None:
    wounded = ids(_walking_wounded(table, party))
    chosen = table.choose("stretcher-bearers", party[0], "target", "Who is sent back?", wounded)
    if record := record_of(table.state, table.state.units[chosen]):
        reserve.evacuate(table, record)
