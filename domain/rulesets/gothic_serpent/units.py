"""Who is who on the table."""

from collections.abc import Collection
from typing import Final

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, Game

# Compiled code need not look up a constant that is final.
US: Final = "us"
MILITIA: Final = "militia"
AIRCRAFT: Final = frozenset({"little-bird", "black-hawk"})
VEHICLES: Final = frozenset({"humvee", "technical"})
HUMVEES: Final = frozenset({"humvee"})
NOT_TEAMS: Final = AIRCRAFT | HUMVEES
SEARCHED: Final = "rooms-searched"


def is_fighter(unit: Unit, but: frozenset[str] = AIRCRAFT) -> bool:
    """Whether it is a team or vehicle on the table. Nobody shoots at a helicopter, or at men who are wanted alive."""
    return bool(unit.place and unit.strength) and unit.kind not in but and "wanted" not in unit.traits


def fighters(
    state: State, side: str, within: Collection[str | None] | None = None, but: frozenset[str] = AIRCRAFT
) -> list[Unit]:
    """A side's teams and vehicles: all on the table, or those in some places."""
    if within is None:
        return able(state.roster(side), but)
    if state.places_of(side).isdisjoint(within):
        return []
    return able([unit for unit in state.roster(side) if unit.place in within], but)


def able(units: list[Unit], but: frozenset[str]) -> list[Unit]:
    """Those that pass `is_fighter`. It is spelt out, since a call for each would double the cost of a search."""
    return [
        unit for unit in units if unit.place and unit.strength and unit.kind not in but and "wanted" not in unit.traits
    ]


def enemies(state: State, unit: Unit, within: Collection[str | None]) -> list[Unit]:
    return fighters(state, MILITIA if unit.side == US else US, within)


def teams(state: State, within: Collection[str | None] | None = None) -> list[Unit]:
    """The US teams on the table, or in some places."""
    return fighters(state, US, within, but=NOT_TEAMS)


def any_on_the_ground(state: State) -> bool:
    """Whether any US team is left, other than in a helicopter."""
    for unit in state.roster(US):
        if unit.kind not in NOT_TEAMS and unit.place and unit.strength and not is_flying(unit):
            return True
    return False


def humvees(state: State) -> list[Unit]:
    """The convoy, lead vehicle first."""
    return [unit for unit in state.of_kinds(HUMVEES) if unit.place and unit.side == US]


def riders(state: State, helicopter: str) -> list[Unit]:
    return [unit for unit in state.units.values() if "aboard" in unit.traits and unit.traits["aboard"] == helicopter]


def has_riders(state: State, helicopter: str) -> bool:
    """They are most likely to be found where it is."""
    place = state.units[helicopter].place
    for unit in state.roster(US):
        if unit.place == place and unit.traits.get("aboard") == helicopter:
            return True
    return bool(riders(state, helicopter))


def convoy_street(state: State) -> str | None:
    for unit in state.of_kinds(HUMVEES):
        if unit.place and unit.side == US:
            return unit.place
    return None


def occupants(state: State, room: str | None) -> Unit | None:
    """Those who have been found in a room, and have yet to be taken."""
    return next((unit for unit in state.units.values() if unit.place == room and "wanted" in unit.traits), None)


def head_count(men: int) -> str:
    return f"{men} {'man' if men == 1 else 'men'}"


def where(table: Game, unit: Unit) -> str:
    """The name of a unit's place."""
    return table.scenario.board.name(unit.place) if unit.place else "no place on the map"


def target_hint(table: Game, unit: Unit) -> str:
    return f"{head_count(unit.strength)} at {where(table, unit)}"


def in_convoy(unit: Unit) -> bool:
    return unit.kind == "humvee" or unit.traits.get("aboard") == CONVOY


def is_flying(unit: Unit) -> bool:
    return "aboard" in unit.traits and unit.traits["aboard"] != CONVOY


def on_foot(unit: Unit) -> bool:
    return unit.kind not in VEHICLES and "aboard" not in unit.traits


def can_fight(unit: Unit) -> bool:
    """Whether it is still there to act, after all that has happened in this step."""
    return unit.fate is None and unit.place is not None and unit.strength > 0
