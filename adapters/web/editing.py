"""What the umpire's forms offer: the game's kinds and statuses, and each unit's and marker's present values."""

from typing import TypedDict

from hotwash.domain import registry
from hotwash.domain.model import Value, is_bookkeeping
from hotwash.domain.state import State


class Editable(TypedDict):
    """`kinds` and `statuses` give names. Traits and markers give values, spelt as an edit would set them."""

    kinds: dict[str, str]
    statuses: dict[str, str]
    traits: dict[str, dict[str, str]]
    markers: dict[str, str]
    gives: bool
    """Whether a unit can be given to another side."""


def editable(state: State) -> Editable:
    book = state.opening.rulebook
    return {
        "kinds": {kind: about.name for kind, about in book.kinds.items()},
        "statuses": {status: about.name for status, about in book.statuses.items()},
        "traits": {
            unit.id: {trait: _spelt(value) for trait, value in unit.traits.items() if not is_bookkeeping(trait)}
            for unit in state.units.values()
        },
        "markers": {marker: _spelt(value) for marker, value in state.markers.items() if not is_bookkeeping(marker)},
        "gives": not registry.ruleset(state.opening.ruleset).judges,
    }


def _spelt(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(value) if isinstance(value, tuple) else str(value)
