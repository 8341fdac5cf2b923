"""For what-ifs from one side's seat: a fresh guess at everything that the side cannot know."""

from hotwash.domain.kit import Whim
from hotwash.domain.rulesets.dimmetrus.assault import attacker
from hotwash.domain.rulesets.dimmetrus.assault_plan import AGENDA, ASSAULT
from hotwash.domain.rulesets.dimmetrus.hiding import ENTERED, KNOWN
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.occupation import ACTIVATING, ROLLED, place_occupants
from hotwash.domain.rulesets.dimmetrus.scenario import FACES, Game
from hotwash.domain.rulesets.dimmetrus.sequence import deck_marker
from hotwash.domain.rulesets.dimmetrus.tables import Occupants
from hotwash.domain.rulesets.dimmetrus.units import COALITION, INSURGENTS, fighters, is_hidden, note, searched


def redeal(table: Game, side: str, whim: Whim) -> None:
    """The coalition knows how often the insurgents have rolled, but not for where. The insurgents know everything."""
    if side != COALITION:
        return
    state, houses = table.state, table.scenario.houses
    table.cite("occupation")
    for figure in [unit for unit in state.units.values() if is_hidden(unit)]:
        table.remove(figure, "dealt again")
    for marker in [name for name, event in state.marked.items() if event.seen_by is not None]:
        table.mark(marker, None)
    known, entered, left = state.markers.words(KNOWN), state.markers.words(ENTERED), list(houses)
    rolled = [left.pop(whim.below(len(left))) for _ in range(min(_activations(table), len(left)))]
    stormed = houses.get(state.markers.text(ASSAULT)) if attacker(state) == COALITION else None
    if stormed and state.markers.words(AGENDA) == ("entry",) and stormed.id not in rolled:
        rolled.append(stormed.id)
    with table.secretly(INSURGENTS):
        note(table, ROLLED, known)
        for house in houses.values():
            if house.id in entered and house.id not in known:
                _deal_half_searched(table, house, whim)
            elif house.id in rolled and house.id not in known:
                _deal(table, house, table.scenario.occupation[whim.pick(FACES)], whim.pick(house.floors), whim)
        if stormed and "entry" not in state.markers.words(AGENDA) and not fighters(state, stormed, INSURGENTS):
            _deal_upstairs(table, stormed, whim)


def _activations(table: Game) -> int:
    """How many black 1s and 6s have been drawn."""
    markers, deck = table.state.markers, deck_marker("movement")
    if deck not in markers:
        return 0
    to_come = sum(markers.words(deck).count(f"black-{number}") for number in ACTIVATING)
    return len(ACTIVATING) * table.scenario.deck_sets - to_come


def _deal_half_searched(table: Game, house: House, whim: Whim) -> None:
    """Any row and floor that would have shown the soldiers nothing on the floors that they have been to."""
    unseen = house.floors[max(1, len(searched(table.state, house))) :]
    rows = [row for face in FACES if not (row := table.scenario.occupation[face]).trap]
    deals = [(row, floor) for row in rows for floor in house.floors if floor in unseen or row == Occupants()]
    _deal(table, house, *whim.pick(deals or [(Occupants(), house.id)]), whim)


def _deal_upstairs(table: Game, house: House, whim: Whim) -> None:
    """The assault is still going on with no defender in sight, so there is one on a floor not yet searched."""
    floors = house.floors[len(searched(table.state, house)) :]
    rows = [row for face in FACES if (row := table.scenario.occupation[face]).insurgents]
    if floors and rows:
        _deal(table, house, whim.pick(rows), whim.pick(floors), whim)


def _deal(table: Game, house: House, row: Occupants, floor: str, whim: Whim) -> None:
    men = row.insurgents if isinstance(row.insurgents, int) else whim.below(6) + 1
    place_occupants(table, house, row, [(kind, floor) for kind in row.kinds(men)], whim.below(6) + 1, whim.below(6) + 1)
