"""The ways that a unit can face on a map."""

from collections.abc import Mapping

from hotwash.domain.maps.grid_schema import Grid

_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_EIGHT = {point: 45 * index for index, point in enumerate(_POINTS)}
_HEXSIDES = {
    "flat": {point: 60 * k for k, point in enumerate(p for p in _POINTS if p not in ("east", "west"))},
    "pointed": {point: 30 + 60 * k for k, point in enumerate(p for p in _POINTS if p not in ("north", "south"))},
}


def compass(grid: Grid | None) -> Mapping[str, int]:
    """Each in degrees clockwise from north. In a hex they are its six sides."""
    return _HEXSIDES[grid.top] if grid and grid.layout == "hex" else _EIGHT
