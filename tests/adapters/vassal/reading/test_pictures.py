from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from hotwash.adapters.vassal.reading.module import read_module
from hotwash.domain.errors import Refused
from tests.adapters.vassal import writer as w

RED, CLEAR = (255, 0, 0, 255), (0, 0, 0, 0)
RED_PNG = w.png((8, 8), "red")
SQUARE = '<rect width="8" height="8" fill="red"/>'


def svg(inside, size='width="8" height="8"', before=""):
    return (
        f'{before}<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" {size}>{inside}</svg>'
    )


def drawn(text):
    images = {"a.svg": text, "red.png": RED_PNG, "symbols.svg": svg(f'<g id="s">{SQUARE}</g>', size="")}
    module, pictures = read_module("a.vmod", w.vmod(images=images))
    picture = Image.open(BytesIO(pictures["a.svg"]), formats=["PNG"])
    assert picture.size == module.image_sizes["a.svg"]
    return picture.convert("RGBA")


def image(target):
    return f'<image width="8" height="8" x:href="{target}"/>'


@pytest.mark.parametrize(
    "text",
    [
        svg(SQUARE),
        svg(f'<defs><g id="a">{SQUARE}</g></defs><use x:href="#a"/>'),
        svg(image("red.png")),
        svg('<use x:href="symbols.svg#s"/>'),
        svg(image("data:image/png;base64," + b64encode(RED_PNG).decode())),
        svg(SQUARE.replace("red", "&ink;"), before='<!DOCTYPE svg [<!ENTITY ink "red">]>'),
        svg(f'<filter id="f"><feTurbulence numOctaves="9"/></filter><g filter="url(#f)">{SQUARE}</g>'),
    ],
)
def test_an_svg_is_drawn_from_its_own_parts_and_the_modules_pictures(text):
    assert drawn(text).getpixel((4, 4)) == RED


@pytest.mark.parametrize(
    ("size", "pixels"), [('width="1in" height="36pt"', (96, 48)), ('viewBox="0 0 30 20"', (30, 20))]
)
def test_an_svg_is_measured_in_pixels(size, pixels):
    assert drawn(svg(SQUARE, size)).size == pixels


def test_an_svg_cannot_draw_a_file_from_this_computer(tmp_path):
    (tmp_path / "private.png").write_bytes(RED_PNG)
    direct = image(tmp_path / "private.png")
    nested = image("data:image/svg+xml;base64," + b64encode(svg(direct).encode()).decode())
    assert drawn(svg(direct + nested)).getpixel((4, 4)) == CLEAR


def test_an_svg_that_multiplies_its_parts_is_refused():
    groups = "".join(f'<g id="g{n + 1}">' + f'<use x:href="#g{n}"/>' * 10 + "</g>" for n in range(9))
    with pytest.raises(Refused, match="repeats its parts"):
        drawn(svg(f'<g id="g0">{SQUARE}</g>{groups}'))


def test_a_picture_that_cannot_be_read_is_counted():
    module, pictures = read_module("a.vmod", w.vmod(images={"Thumbs.db": "x", "no extension": RED_PNG}))
    assert dict(pictures) == {"no extension": RED_PNG}
    assert module.not_understood == {"picture that cannot be read": 1}
