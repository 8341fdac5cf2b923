from functools import partial
from io import BytesIO

import pytest
import resvg_py
from PIL import Image

from hotwash.adapters.drawing.png import TALLEST, png
from hotwash.adapters.drawing.svg import SANS, SERIF, tag


def drawn(width, height, *parts):
    return Image.open(
        BytesIO(png(tag("svg", *parts, xmlns="http://www.w3.org/2000/svg", viewBox=f"-5 -5 {width} {height}"), 200))
    )


def test_a_long_thin_map_is_narrowed_to_a_bounded_height():
    assert (drawn(100, 50).size, drawn(12, 300).size) == ((200, 100), (TALLEST * 12 // 300, TALLEST))


@pytest.mark.parametrize(("family", "weight"), [(SANS, "normal"), (SANS, "bold"), (SERIF, "normal")])
def test_text_is_drawn_with_no_fonts_installed(monkeypatch, family, weight):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    assert drawn(100, 50, tag("text", "Château", y=20, font_family=family, font_weight=weight)).getbbox()
