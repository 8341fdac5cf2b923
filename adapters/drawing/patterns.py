"""The textures that tell one terrain from another without colour."""

from markupsafe import Markup

from hotwash.adapters.drawing.svg import INK, WHITE, is_dark, mixed, tag
from hotwash.domain.maps.schema import Terrain


def _tree(x: int, y: int) -> str:
    return f"M{x - 7} {y + 5}a6 6 0 0 1 0-11a7 7 0 0 1 14 0a6 6 0 0 1 0 11ZM{x} {y + 5}v6"


def _stones(*stones: tuple[int, int, float]) -> str:
    return "".join(f"M{x} {y}a{r} {r} 0 1 0 .1 0Z" for x, y, r in stones)


_TILES: dict[str, tuple[int, int, str, bool]] = {
    "hatch": (18, 18, "M-2 2l4-4M0 18L18 0M16 20l4-4", False),
    "dots": (44, 44, _stones((7, 6, 2), (29, 11, 1.3), (17, 23, 1.6), (37, 30, 2.2), (8, 36, 1.2)), True),
    "trees": (68, 64, _tree(17, 16) + _tree(51, 47), True),
    "waves": (80, 52, "M4 13q7-7 14 0t14 0M44 39q7-7 14 0t14 0", False),
    "bricks": (40, 28, "M0 1h40M0 15h40M10 1v14M30 15v13M30 0v1", False),
}
"""Each pattern's tile: width, height, path, and whether the path is filled."""


def painted(name: str, terrain: Terrain, path: str, outline: str | None = None) -> Markup:
    """An area of one terrain. The colour lies under the pattern, since tiles that carried it would show seams."""
    area = tag("path", d=path, fill=terrain.colour, stroke=outline, stroke_width=2.2 if outline else None)
    return area if terrain.pattern == "plain" else area + tag("path", d=path, fill=f"url(#terrain-{name})")


def pattern(name: str, terrain: Terrain) -> Markup:
    if terrain.pattern == "plain":
        return Markup()
    width, height, path, filled = _TILES[terrain.pattern]
    ink = WHITE if is_dark(terrain.colour) and not filled else INK
    return tag(
        "pattern",
        tag(
            "path",
            d=path,
            fill=mixed(terrain.colour, ink, 0.13) if filled else "none",
            stroke=mixed(terrain.colour, ink, 0.3 if filled else 0.17),
            stroke_width=1.8,
            stroke_linecap="round",
        ),
        id=f"terrain-{name}",
        width=width,
        height=height,
        patternUnits="userSpaceOnUse",
    )
