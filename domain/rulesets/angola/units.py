"""Who is who in play: each unit's faction, and the side that is activated."""

from hotwash.domain.kit import State, Unit
from hotwash.domain.rulesets.angola.sides import FIRST_FACTION, SIDE_OF

ACTIVE = "activated"
"""The marker that lists the factions which the last chit activated."""


def faction(unit: Unit) -> str:
    return unit.traits.text("faction") or FIRST_FACTION[unit.side]


def by_id(unit: Unit) -> str:
    return unit.id


def active_side(state: State) -> str | None:
    return next((SIDE_OF[word] for word in state.markers.words(ACTIVE) if word in SIDE_OF), None)
