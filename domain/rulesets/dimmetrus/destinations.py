"""An order to move names a destination. The engine finds each figure's path, and prices it."""

from hotwash.domain.kit import Form, Objection, Unit
from hotwash.domain.rulesets.dimmetrus.captives import escort
from hotwash.domain.rulesets.dimmetrus.map.ground import OFF_BOARD
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.reserve import rescue_civilians
from hotwash.domain.rulesets.dimmetrus.routes import Going
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus, Game
from hotwash.domain.rulesets.dimmetrus.units import INSURGENTS, is_guard, is_vehicle

STAY = "stay"


def move(table: Game, party: list[Unit], inches: float, *, past: Unit | None = None) -> None:
    """A square or an upper floor must be within the leader's reach. For a landmark, they go as far as they can."""
    scenario, leader = table.scenario, party[0]
    going = Going(table.state, scenario, leader, inches, past=past)
    landmarks = _landmarks(scenario, going)

    def why_not(word: str) -> Objection | None:
        if word == OFF_BOARD:
            return Objection("leaving", "Only armed insurgents and their captives leave the board.")
        return going.objection(word) if word in scenario.board.places else None

    who = leader.name + ("'s party has" if party[1:] else " has")
    word = table.choose(
        "paths", leader, "place", f'{who} {inches:g}". Where to?', [*landmarks, STAY],
        hints={name: f'{scenario.hamlet.inches(leader.at, goal):g}" away' for name, goal in landmarks.items()},
        why_not=why_not,
        form=Form("a square or floor within reach", going.can_end_at),
    )  # fmt: skip
    if word != STAY:
        head_for(table, party, word, inches, past=past)


def head_for(table: Game, party: list[Unit], word: str, inches: float, *, past: Unit | None = None) -> None:
    scenario = table.scenario
    for figure in party:
        if not figure.in_play:
            continue
        going = Going(table.state, scenario, figure, inches, past=past)
        if word in scenario.houses:
            path = going.toward(_into_or_up_to(going, scenario.houses[word]))
        elif word in scenario.board.places and (route := going.to(word)):
            path = going.stop_short(route.path)
        else:
            path = going.toward(scenario.map.entrances.get(word, word))
        escort(table, figure, path, leaves=word == OFF_BOARD and going.reaches_edge(path))
    rescue_civilians(table)


def _landmarks(scenario: Dimmetrus, going: Going) -> dict[str, str]:
    figure = going.figure
    houses = {} if is_vehicle(figure) else {name: _into_or_up_to(going, h) for name, h in scenario.houses.items()}
    edge = {OFF_BOARD: OFF_BOARD} if figure.side == INSURGENTS and is_guard(figure) else {}
    return houses | scenario.map.entrances | edge


def _into_or_up_to(going: Going, house: House) -> str:
    """The ground floor if he may walk in, and otherwise the nearest doorstep."""
    if going.start in house.floors or not going.bar(house.id):
        return house.id
    steps = [opening.outside for opening in house.openings.values() if opening.kind == "door"]
    return min(steps, key=lambda step: going.hamlet.inches(going.start, step))
