"""A symbol for every kind of unit, 56 by 36 about the origin: military map signs, and silhouettes for the rest."""

from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing.svg import INK, PAPER, tag
from hotwash.domain.rulebook import Symbol


class _Sign(NamedTuple):
    lines: str = ""
    solid: str = ""
    framed: bool = False


def _disc(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0Z"


_CROSS = "M-28-18L28 18M-28 18L28-18"
_TRACK = "M-10-9H10a9 9 0 0 1 0 18H-10a9 9 0 0 1 0-18Z"

SIGNS: dict[Symbol, _Sign] = {
    "air-defence": _Sign("M-28 18Q0-16 28 18", framed=True),
    "airborne": _Sign(_CROSS + "M-11 15q5.5-9 11 0q5.5-9 11 0", framed=True),
    "aircraft": _Sign(solid="M30 0L18-3H7L-9-19H-15L-7-3H-18L-24-10H-28L-25 0L-28 10H-24L-18 3H-7L-15 19H-9L7 3H18Z"),
    "armour": _Sign(_TRACK, framed=True),
    "artillery": _Sign(solid=_disc(0, 0, 7), framed=True),
    "base": _Sign("M0-2V-19", "M-26 18V-2h9v6h8v-6H9v6h8v-6h9V18H6V9H-6V18ZM0-19L15-14.5L0-10Z"),
    "boat": _Sign("M-2-6V-16", "M-28 3H30L20 14H-25ZM-14 1V-7H6L12 1Z"),
    "civilian": _Sign(solid=_disc(0, -12, 7) + "M-14 19V8Q-14-3 0-3T14 8V19Z"),
    "command": _Sign("M-13 19V-19", "M-13-18H22L13-8L22 2H-13Z"),
    "creature": _Sign(
        "M-5-3L-16-12L-26-7M5-3L16-12L26-7M-6 3L-18 0L-28 8M6 3L18 0L28 8M-6 9L-15 10L-20 19M6 9L15 10L20 19"
        "M-3-13L-7-20M3-13L7-20",
        _disc(0, -9, 6) + "M0-5C12-5 11 12 0 19C-11 12-12-5 0-5Z",
    ),
    "engineer": _Sign("M-15 8V-7H15V8M0-7V8", framed=True),
    "heavy-weapon": _Sign("M6-7H29M-3-3L-15 17M-3-3L10 17", "M-27-11L-16-9V-12H10V-3H-16L-27 0Z"),
    "helicopter": _Sign(
        "M-17-15H29M6-15V-7M-5 16H22M1 9V16M14 9V16",
        "M-29-11h4l3 7H-6Q-2-8 6-8Q23-8 25 4Q25 10 16 10H2Q-4 10-8 2L-26 0Z",
    ),
    "infantry": _Sign(_CROSS, framed=True),
    "irregular": _Sign("M-22 17L23-18M22 17L-23-18", "M-27 15L-20 21L-8 8L-11 5ZM27 15L20 21L8 8L11 5Z"),
    "marine": _Sign("M0-9V14M-7-4H7M-14 4Q-11 14 0 14T14 4" + _disc(0, -11, 3), framed=True),
    "mechanised": _Sign(_CROSS + _TRACK, framed=True),
    "object": _Sign("M0-18L19-9V10L0 19L-19 10V-9ZM-19-9L0 0L19-9M0 0V19"),
    "searchlight": _Sign("M4-9L24-18M7-2H29M4 5L24 13M-12 8V18M-22 18H-2", "M-2-14V10H-10a12 12 0 0 1 0-24Z"),
    "ship": _Sign("M9-4V-18M16-1l9-3", "M-31 4H32L25 15H-27ZM-21 3V-2h5V-11h5v9h3V-11h5v9h6V-7H14V3Z"),
    "sniper": _Sign(_disc(0, 0, 13) + "M0-20V-6M0 20V6M-20 0H-6M20 0H6", _disc(0, 0, 2)),
    "special-forces": _Sign("M-18 12L18-12M9-13L18-12L16-3M18 12L-18-12M-9-13L-18-12L-16-3", framed=True),
    "vehicle": _Sign(
        solid="M-28 7V-6L-21-13H5L11-4L28-2V7H25a9 9 0 0 0-18 0H-7a9 9 0 0 0-18 0Z" + _disc(-16, 9, 7) + _disc(16, 9, 7)
    ),
}


def symbol(name: Symbol, ink: str) -> Markup:
    sign = SIGNS[name]
    parts = []
    if sign.framed:
        ink = INK
        parts.append(tag("path", d="M-28-18H28V18H-28Z", fill=PAPER, stroke=INK))
    if sign.lines:
        parts.append(tag("path", d=sign.lines, fill="none", stroke=ink))
    if sign.solid:
        parts.append(tag("path", d=sign.solid, fill=ink))
    return tag("g", *parts, stroke_width=3 if sign.framed else 3.6, stroke_linecap="round", stroke_linejoin="round")
