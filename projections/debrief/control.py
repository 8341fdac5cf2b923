"""Reads from a marker that a place has changed hands. The log has no event of its own for that."""

from collections.abc import Sequence

from hotwash.domain.events import MarkerChanged
from hotwash.domain.state import State
from hotwash.projections.phrases import spaced


def places_taken(state: State, event: MarkerChanged, added: Sequence[str]) -> list[tuple[str, str]]:
    """Each side and place. A marker on the place names the side, or the side's list gains it from another's like it."""
    if event.place and event.value in state.vp:
        return [] if event.value == state.markers.get(event.marker) else [(str(event.value), event.place)]
    side = max((side for side in state.vp if side in event.marker), key=len, default=None)
    if side is None:
        return []
    lists = (state.markers.get(event.marker.replace(side, other)) for other in state.vp if other != side)
    theirs = {word for words in lists if isinstance(words, tuple) for word in words}
    board = state.opening.map
    return [
        (side, place)
        for word in added
        if word in theirs
        for place in board.places
        if word == place or spaced(word) == board.name(place).lower()
    ]
