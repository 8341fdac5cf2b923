"""The Random Occupation Chart: who is in a building. All of it is the insurgent player's secret."""

from itertools import count

from hotwash.domain.kit import Objection, State, Unit, procedure
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.tables import Occupants
from hotwash.domain.rulesets.dimmetrus.units import INSURGENTS, is_cleared, note

ACTIVATING = (1, 6)
ROLLED = "_rolled"
_LAST_ROLLER = "_last-roller"


def trap_marker(house: House) -> str:
    return f"trap-{house.id}"


@procedure
def activate(table: Game) -> None:
    """Each black 1 or 6 lets the insurgents roll for a building of their choice."""
    state, houses = table.state, table.scenario.houses
    free = [house.id for house in houses.values() if not _why_not(state, house)]
    if not free:
        return
    with table.secretly(INSURGENTS):
        player = "The insurgents roll"
        if table.scenario.insurgent_players == 2:
            roller = "second" if state.markers.get(_LAST_ROLLER) == "first" else "first"
            player = f"The {roller} insurgent player rolls"
            table.apply("activation", roller, f"{player} for a building.")
            table.mark(_LAST_ROLLER, roller)
        chosen = table.pick(
            "activation", INSURGENTS, "building", f"{player} on the occupation chart. For which building?", free,
            why_not=lambda word: _why_not(state, houses[word]) if word in houses else None,
        )  # fmt: skip
        occupy(table, houses[chosen])


def _why_not(state: State, house: House) -> Objection | None:
    if is_cleared(state, house):
        return Objection("activation", f"The {house.name} has been cleared.")
    if house.id in state.markers.words(ROLLED):
        return Objection("activation", f"The {house.name} has been rolled for already.")
    if any(unit.place in house.floors for unit in state.units.values()):
        return Objection("activation", f"The {house.name} is already occupied.")
    return None


@procedure
def occupy(table: Game, house: House) -> None:
    """Roll for a building, unless that has been done, and note who is on which floor."""
    with table.secretly(INSURGENTS):
        if house.id in table.state.markers.words(ROLLED):
            table.apply("one-roll", "rolled", f"The {house.name} has been rolled for already.")
            return
        row = table.scenario.occupation[table.roll("occupation", INSURGENTS, 1, 20, against=house.id).result]
        rolled = table.cause
        men = row.insurgents if isinstance(row.insurgents, int) else table.roll("head-count", INSURGENTS).total
        kinds = row.kinds(men)
        if men < row.rpgs + row.machine_guns:
            table.apply("weapon-carriers", "too-few", "There are too few of them to carry every weapon.")
        black = table.roll("occupants-black", INSURGENTS).total if kinds else 0
        red = table.roll("occupants-red", INSURGENTS).total if men else 0
        floors = _floors(table, house, kinds)
        table.cause, table.rule = rolled, "occupation"
        place_occupants(table, house, row, list(zip(kinds, floors, strict=True)), black, red)


def place_occupants(
    table: Game, house: House, row: Occupants, figures: list[tuple[str, str]], black: int, red: int
) -> None:
    """Note a row's trap, and its figures, each a kind on a floor."""
    note(table, ROLLED, [house.id])
    if row.trap:
        table.mark(trap_marker(house), row.trap, place=house.id)
    for kind, floor in figures:
        figure = _note_figure(table, house, kind, floor, black, red)
        if row.prepared and kind != "civilian":
            table.change(figure, prepared=True)


def _note_figure(table: Game, house: House, kind: str, floor: str, black: int, red: int) -> Unit:
    number = next(k for k in count(1) if f"{house.id}-{k}" not in table.state.units)
    numbers = {"black": black} if kind == "civilian" else {"black": black, "red": red}
    counter = {"_counter": f"{house.name[:3]} {number}"}
    name = f"{house.name} {_called(kind)} {number}"
    return table.place(f"{house.id}-{number}", INSURGENTS, kind, floor, name=name, traits={**numbers, **counter})


def _called(kind: str) -> str:
    return kind.replace("-", " ").replace("rpg", "RPG")


def _floors(table: Game, house: House, kinds: list[str]) -> list[str]:
    if len(house.floors) == 1 or not kinds:
        return [house.id] * len(kinds)

    def ask(who: str, options: tuple[str, ...]) -> str:
        prompt = f"On which floor of the {house.name} {who}?"
        hints = {"split": "Place them one by one"}
        return table.choose("placement", INSURGENTS, "floor", prompt, options, default=house.id, hints=hints)

    floor = ask("are its occupants", (*house.floors, "split") if len(kinds) > 1 else house.floors)
    if floor != "split":
        return [floor] * len(kinds)
    return [ask(f"is figure {number}, the {_called(kind)}", house.floors) for number, kind in enumerate(kinds, 1)]
