"""An order to move names a destination. The engine finds each figure's path, and its cost."""

from hotwash.domain.kit import Form, Objection, Unit
from hotwash.domain.rulesets.dimmetrus.captives import escort
from hotwash.domain.rulesets.dimmetrus.map.ground import OFF_BOARD
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.reserve import rescue_civilians
from hotwash.domain.rulesets.dimmetrus.routes import ANY_DISTANCE, Mover
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus, Game
from hotwash.domain.rulesets.dimmetrus.units import INSURGENTS, is_guard, is_vehicle

STAY = "stay"


def move(table: Game, party: list[Unit], inches: float, *, past: Unit | None = None) -> None:
    """A square or an upper floor must be within the leader's reach. For a landmark, they go as far as they can."""
    scenario, leader = table.scenario, party[0]
    mover = Mover(table.state, scenario, leader, inches, past=past)
    landmarks = _landmarks(scenario, mover)
    unlimited = Mover(table.state, scenario, leader, ANY_DISTANCE, past=past)

    def accepts(word: str) -> bool:
        return mover.can_end_at(word) or (word in leader.allowed and unlimited.can_end_at(word))

    def why_not(word: str) -> Objection | None:
        if word == OFF_BOARD:
            return Objection("leaving", "Only armed insurgents and their captives leave the board.")
        objection = mover.objection(word) if word in scenario.board.places else None
        return objection.unless_allowed(leader, word) if objection and unlimited.can_end_at(word) else objection

    who = leader.name + ("'s party has" if party[1:] else " has")
    word = table.choose(
        "paths", leader, "place", f'{who} {inches:g}". Where to?', [*landmarks, STAY],
        hints={name: f'{scenario.ground.inches(leader.at, goal):g}" away' for name, goal in landmarks.items()},
        why_not=why_not,
        form=Form("a square or floor within reach", accepts),
    )  # fmt: skip
    if word != STAY:
        if word in leader.allowed and (route := unlimited.to(word)):
            table.use_allowance(leader, word)
            inches = max(inches, route.inches)
        head_for(table, party, word, inches, past=past)


def head_for(table: Game, party: list[Unit], word: str, inches: float, *, past: Unit | None = None) -> None:
    scenario = table.scenario
    for figure in party:
        if not figure.in_play:
            continue
        mover = Mover(table.state, scenario, figure, inches, past=past)
        if word in scenario.houses:
            path = mover.toward(_into_or_up_to(mover, scenario.houses[word]))
        elif word in scenario.board.places and (route := mover.to(word)):
            path = mover.stop_short(route.path)
        else:
            path = mover.toward(scenario.map.entrances.get(word, word))
        escort(table, figure, path, leaves=word == OFF_BOARD and mover.reaches_edge(path))
    rescue_civilians(table)


def _landmarks(scenario: Dimmetrus, mover: Mover) -> dict[str, str]:
    figure = mover.figure
    houses = {} if is_vehicle(figure) else {name: _into_or_up_to(mover, h) for name, h in scenario.houses.items()}
    edge = {OFF_BOARD: OFF_BOARD} if figure.side == INSURGENTS and is_guard(figure) else {}
    return houses | scenario.map.entrances | edge


def _into_or_up_to(mover: Mover, house: House) -> str:
    """The ground floor if he may walk in, and otherwise the nearest doorstep."""
    if mover.start in house.floors or not mover.bar(house.id):
        return house.id
    steps = [opening.outside for opening in house.openings.values() if opening.kind == "door"]
    return min(steps, key=lambda step: mover.ground.inches(mover.start, step))
