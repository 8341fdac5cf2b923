"""Who is who on the table, and who has yet to act on the card. Every unit is one figure, or one Humvee."""

from collections.abc import Iterable
from operator import attrgetter

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.dimmetrus.map.schema import House
from hotwash.domain.rulesets.dimmetrus.scenario import Dimmetrus, Game

COALITION, INSURGENTS = "coalition", "insurgents"
ENEMY = {COALITION: INSURGENTS, INSURGENTS: COALITION}
TROOPS = {COALITION: "soldiers", INSURGENTS: "insurgents"}
CARD = "_card"
ACTED, ACTED_UNSEEN = "_acted", "_acted-unseen"
_BY_ID = attrgetter("id")


def on_table(state: State, side: str) -> list[Unit]:
    """A side's figures in order of id, since the order in which they came into the game may be a secret."""
    return sorted([unit for unit in state.roster(side) if unit.place], key=_BY_ID)


def is_hidden(figure: Unit) -> bool:
    return figure.seen_by is not None


def is_civilian(figure: Unit) -> bool:
    return figure.kind == "civilian"


def is_vehicle(figure: Unit) -> bool:
    return figure.kind == "humvee"


def is_fanatic(figure: Unit) -> bool:
    return figure.traits.flag("fanatic")


def is_retreating(figure: Unit) -> bool:
    return figure.traits.flag("retreating")


def is_shaken(figure: Unit) -> bool:
    """Whether his morale, and not his player, says where he goes."""
    return is_fanatic(figure) or is_retreating(figure)


def can_fight(figure: Unit) -> bool:
    """Whether a figure on foot is willing and able to fight."""
    if not figure.in_play or is_vehicle(figure) or is_retreating(figure):
        return False
    return not is_civilian(figure) or is_fanatic(figure)


def is_guard(figure: Unit) -> bool:
    return can_fight(figure) and not is_civilian(figure)


def inside(state: State, house: House, side: str) -> list[Unit]:
    floors = house.floors
    if state.places_of(side).isdisjoint(floors):
        return []
    return sorted([unit for unit in state.roster(side) if unit.place in floors], key=_BY_ID)


def fighters(state: State, house: House, side: str) -> list[Unit]:
    return [figure for figure in inside(state, house, side) if can_fight(figure)]


def engaged(state: State, house: House, side: str) -> list[Unit]:
    """A side's fighters who share a room with the other's."""
    held = {enemy.at for enemy in fighters(state, house, ENEMY[side])}
    return [figure for figure in fighters(state, house, side) if figure.at in held]


def searched(state: State, house: House) -> tuple[str, ...]:
    """The floors up to the highest soldier's. Once the men come down, insurgents could be anywhere above them."""
    levels = [house.floors.index(soldier.at) for soldier in inside(state, house, COALITION)]
    return house.floors[: max(levels, default=-1) + 1]


def guards(state: State, scenario: Dimmetrus, place: str, side: str) -> list[Unit]:
    """The fighters of a side who are in the same building as a place, or near it out of doors."""
    within, inches = scenario.ground.within, scenario.near.guard
    return [figure for figure in on_table(state, side) if is_guard(figure) and within(figure.at, place, inches)]


def squad_of(scenario: Dimmetrus, figure: Unit) -> str:
    """A figure that the umpire brought in belongs to the first squad."""
    squad = figure.traits.text("_squad")
    return squad if squad in scenario.squads else next(iter(scenario.squads))


def is_cleared(state: State, house: House) -> bool:
    return state.markers.flag(f"cleared-{house.id}")


def card_number(state: State) -> int:
    """The number on the card that is face up, or 0 if the umpire has taken it away."""
    last = state.markers.text(CARD)[-1:]
    return int(last) if last and last in "123456" else 0


def moves_on(black: int, card: int) -> bool:
    return card > 0 and black % 3 == card % 3


def yet_to_act(state: State, side: str) -> list[Unit]:
    acted = state.markers.words(ACTED) + state.markers.words(ACTED_UNSEEN)
    return [figure for figure in on_table(state, side) if figure.id not in acted]


def have_acted(table: Game, figures: Iterable[Unit]) -> None:
    """Note that these figures have used the card. The note on hidden ones is a secret."""
    every = list(figures)
    note(table, ACTED, [figure.id for figure in every if not is_hidden(figure)])
    with table.secretly(INSURGENTS):
        note(table, ACTED_UNSEEN, [figure.id for figure in every if is_hidden(figure)])


def note(table: Game, marker: str, words: Iterable[str]) -> None:
    """Add words to a marker that is a list."""
    known = table.state.markers.words(marker)
    if fresh := [word for word in words if word not in known]:
        table.mark(marker, (*known, *fresh))


def ids(figures: Iterable[Unit]) -> list[str]:
    return [figure.id for figure in figures]
