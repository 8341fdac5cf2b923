"""The map as it is drawn."""

from hotwash.domain.kit import Chart, grids
from hotwash.domain.rulesets.space_marines.map.schema import ExtraRubble, grid_of


def draw(chart: Chart, extra: ExtraRubble) -> Chart:
    """The scenario's map, with the loose pieces of rubble laid on it."""
    grid = grid_of(chart)
    loose = {space for piece in extra.pieces[: extra.in_use] for space in piece}
    if not loose:
        return chart
    rubble = next(character for character, terrain in grid.legend.items() if terrain == "rubble")
    rows = tuple(
        "".join(rubble if grids.cell_id((column, row)) in loose else drawn for column, drawn in enumerate(text))
        for row, text in enumerate(grid.rows)
    )
    return chart.model_copy(update={"grid": grid.model_copy(update={"rows": rows})})
