"""Renders a drawing as a PNG of bounded size, with text even where no fonts are installed."""

import re
from pathlib import Path

TALLEST = 4000
"""Pixels. A drawing that would be higher is made narrower."""

_FONTS = Path(__file__).with_name("fonts")
_FAMILY = "DejaVu Sans"


def png(svg: str, width: int) -> bytes:
    import resvg_py

    view = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
    too_tall = view is not None and width * float(view[2]) > TALLEST * float(view[1])
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=str(svg),
            width=None if too_tall else width,
            height=TALLEST if too_tall else None,
            font_dirs=[str(_FONTS)],
            sans_serif_family=_FAMILY,
            serif_family=_FAMILY,
        )
    )
