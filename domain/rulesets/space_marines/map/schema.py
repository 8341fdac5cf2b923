"""The map as a scenario writes it: the terrains that the rules know, the towers and the loose rubble."""

from hotwash.domain.kit import BadKey, Chart, Grid, Model, Word
from hotwash.domain.rulesets.space_marines.tables import Few

WALKABLE = ("open", "rubble", "wall", "doorway", "apc")
TALL = ("enclosure", "city-wall", "tower")
TERRAINS = (*WALKABLE, *TALL, "outside")


class Tower(Model):
    parapet: Word
    doorway: Word


class ExtraRubble(Model):
    in_use: Few
    pieces: tuple[tuple[Word, ...], ...]


def grid_of(chart: Chart) -> Grid:
    """The map's grid. Any other sort of map is refused."""
    if chart.grid is None or chart.places or chart.grid.layout == "square":
        raise BadKey("map", "this game is played on a grid of offset squares or hexes, with no other places")
    if chart.grid.size or chart.grid.exceptions or chart.grid.omit or chart.grid.numbering:
        raise BadKey("map.grid", "this game's map is drawn in rows alone, with no size, exceptions, omit or numbering")
    return chart.grid
