"""A map's places as the page needs them, to name what is under a pointer."""

from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.viewer import page_types as page


def places(sheet: Sheet) -> dict[str, page.Place]:
    return {
        place: {
            "name": spot.name,
            "terrain": sheet.chart.terrains[spot.terrain].name,
            "shape": [(round(x), round(y)) for x, y in sheet.shapes[place]],
        }
        for place, spot in sheet.board.places.items()
    }


def tilings(sheet: Sheet) -> list[page.Tiling]:
    """The same in a fraction of the size, with no terrain. A shape is written once for all the places that have it."""
    alike: dict[tuple[tuple[int, int], ...], list[tuple[str, str, int, int]]] = {}
    for place, corners in sheet.shapes.items():
        west, north = corners[0]
        shape = tuple((round(x - west), round(y - north)) for x, y in corners)
        alike.setdefault(shape, []).append((place, sheet.board.name(place), round(west), round(north)))
    return [{"shape": list(shape), "places": listed} for shape, listed in alike.items()]
