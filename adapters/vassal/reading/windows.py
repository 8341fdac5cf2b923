"""A module's map windows, with their boards and grids, read from its XML."""

from collections import Counter
from collections.abc import Callable
from math import sqrt
from xml.etree.ElementTree import Element

from pydantic import Field

from hotwash.adapters.vassal.reading import grids
from hotwash.adapters.vassal.reading.archive import children, descendants, flag, kind
from hotwash.adapters.vassal.reading.commands import BoardChoice
from hotwash.adapters.vassal.reading.decoding import board_choices
from hotwash.adapters.vassal.reading.sequences import decimal, numbers, split, whole
from hotwash.adapters.vassal.reading.text import fields_of, is_expression
from hotwash.domain.model import Model

_WINDOWS = ("Map", "PrivateMap", "PlayerHand", "WidgetMap")
_LONGEST_NAME = 200


class Board(Model):
    name: str
    image: str | None
    size: tuple[int, int] = Field(description="Before it is magnified.")
    colour: tuple[int, ...] = Field(default=(), description="Red, green and blue, for a board with no image.")
    magnification: float = 1
    grid: grids.Grid | None = None


class Window(Model):
    id: str
    name: str
    kind: str = Field(description="Map, PrivateMap, PlayerHand, WidgetMap, or a class of the module's own.")
    edges: tuple[int, int] = (0, 0)
    owners: tuple[str, ...] = Field(default=(), description="The sides whose window it is.")
    seen_by: tuple[str, ...] | None = Field(default=None, description="Sides. None is everyone.")
    stacks: bool = Field(default=True, description="Whether pieces on one spot form a stack.")
    stack_offset: tuple[int, int] = Field(default=(2, 4), description="Each piece from the one below: right and up.")
    boards: tuple[Board, ...] = ()
    default_boards: tuple[BoardChoice, ...] = ()


def window_elements(root: Element) -> dict[str, Element]:
    """By id. A module's own kind of map is known by its board picker."""
    found = [element for element in root.iter() if kind(element) in _WINDOWS or _pickers(element)]
    elements: dict[str, Element] = {}
    for index, element in enumerate(found):
        elements.setdefault(element.get("mapName") or f"Map{index}", element)
    return elements


class WindowReader:
    def __init__(self, picture: Callable[[str], tuple[str, tuple[int, int]] | None], missed: Counter[str]) -> None:
        self._picture, self._missed = picture, missed

    def window(self, id: str, element: Element) -> Window:
        pickers = _pickers(element)
        boards = tuple(self._board(board) for picker in pickers for board in children(picker, "Board"))
        chosen = board_choices(pickers[0].findtext("setup", "")) if pickers else ()
        is_private = kind(element) in ("PrivateMap", "PlayerHand")
        owners = tuple(side for side in split(element.get("side", ""), ",") if side and is_private)
        metrics = next((child for child in element if kind(child).endswith("Metrics")), Element("none"))
        return Window(
            id=id,
            name=element.get("mapName") or id,
            kind=kind(element),
            edges=(max(0, whole(element.get("edgeWidth"))), max(0, whole(element.get("edgeHeight")))),
            owners=owners,
            seen_by=owners if is_private and not flag(element, "visible") else None,
            stacks=not flag(metrics, "disabled"),
            stack_offset=(whole(metrics.get("unexSepX"), 2), whole(metrics.get("unexSepY"), 4)),
            boards=boards,
            default_boards=chosen or tuple(BoardChoice(name=board.name) for board in boards[:1]),
        )

    def _board(self, element: Element) -> Board:
        picture = self._picture(element.get("image", ""))
        if picture is None and element.get("image"):
            self._missed["board whose picture is missing"] += 1
        size = picture[1] if picture else (whole(element.get("width"), 500), whole(element.get("height"), 500))
        size = max(1, size[0]), max(1, size[1])
        magnification = decimal(element.get("magnification"), 1)
        zoned = children(element, "ZonedGrid")
        return Board(
            name=element.get("name", ""),
            image=picture[0] if picture else None,
            size=size,
            colour=tuple(part % 256 for part in numbers(element.get("color", ""))[:3]),
            magnification=magnification if 0.01 <= magnification <= 100 else 1,
            grid=self._zoned(zoned[0], size) if zoned else self._grid(element, size),
        )

    def _zoned(self, element: Element, size: tuple[int, int]) -> grids.ZonedGrid:
        zones = []
        for zone in children(element, "Zone"):
            corners = map(numbers, zone.get("path", "").split(";"))
            outline = tuple((corner[0], corner[1]) for corner in corners if len(corner) == 2)
            if len(outline) >= 3:
                xs, ys = zip(*outline, strict=True)
                zones.append(
                    grids.Zone(
                        name=zone.get("name", "")[:_LONGEST_NAME],
                        outline=outline,
                        format=self._format(zone, "$name$", {"name", "gridLocation"}),
                        grid=self._grid(zone, (max(xs) - min(xs), max(ys) - min(ys))),
                        uses_background=flag(zone, "useParentGrid"),
                    )
                )
        return grids.ZonedGrid(zones=tuple(zones), background=self._grid(element, size))

    def _grid(self, parent: Element, extent: tuple[int, int]) -> grids.CellGrid | grids.RegionGrid | None:
        element = next(iter(children(parent, "HexGrid", "SquareGrid", "RegionGrid")), None)
        if element is None:
            return None
        if kind(element) == "RegionGrid":
            return grids.RegionGrid(regions=tuple(map(_region, descendants(element, "Region"))))
        is_hex = kind(element) == "HexGrid"
        dy = decimal(element.get("dy"), 64 if is_hex else 48)
        dx = decimal(element.get("dx"), dy * sqrt(3) / 2 if is_hex else 48)
        if min(dx, dy) < 0.001:
            self._missed["grid whose cells have no size"] += 1
            return None
        numberings = children(element, "HexGridNumbering", "SquareGridNumbering")
        return grids.CellGrid(
            kind="hex" if is_hex else "square",
            x0=whole(element.get("x0"), 0 if is_hex else 24),
            y0=whole(element.get("y0"), 32 if is_hex else 24),
            dx=dx,
            dy=dy,
            sideways=is_hex and flag(element, "sideways"),
            numbering=self._numbering(numberings[0]) if numberings else None,
            extent=extent,
        )

    def _numbering(self, element: Element) -> grids.Numbering:
        return grids.Numbering(
            columns=_axis(element, "h"),
            rows=_axis(element, "v"),
            column_first=element.get("first", "H").startswith("H"),
            separator=element.get("sep", "")[:_LONGEST_NAME],
            stagger=kind(element) == "HexGridNumbering" and element.get("stagger", "true") == "true",
            format=self._format(element, "$gridLocation$", {"gridLocation", "row", "column"}),
        )

    def _format(self, element: Element, default: str, known: set[str]) -> str:
        form = element.get("locationFormat", default)
        if is_expression(form) or not known.issuperset(fields_of(form)) or len(form) > _LONGEST_NAME:
            self._missed["place name that the module computes"] += 1
            return "$name$ $gridLocation$" if default == "$name$" and "gridLocation" in form else default
        return form


def _pickers(element: Element) -> list[Element]:
    return [child for child in element if child.tag.endswith("BoardPicker")]


def _region(element: Element) -> grids.Region:
    at = whole(element.get("originx")), whole(element.get("originy"))
    return grids.Region(name=element.get("name", "")[:_LONGEST_NAME], at=at)


def _axis(element: Element, prefix: str) -> grids.Axis:
    return grids.Axis(
        letters=element.get(f"{prefix}Type", "N").startswith("A"),
        leading=min(10, max(0, whole(element.get(f"{prefix}Leading"), 1))),
        offset=whole(element.get(f"{prefix}Off"), 1),
        descending=flag(element, f"{prefix}Descend"),
    )
