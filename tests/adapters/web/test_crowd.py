"""A game with so many pieces that they are painted on a canvas, in a real browser."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from hotwash.adapters import api
from tests.adapters.vassal import writer as w
from tests.adapters.web.server import serving

pytestmark = pytest.mark.long

BLUE, RED, GREY = (0, 0, 255), (255, 0, 0), (90, 90, 90)
FIRST, LAST = (125, 725), (625, 725)
# A counter is 48 pixels of the board, and 100 units of the drawing.
_ON_SCREEN = """([x, y]) => {
    const drawn = new DOMPoint(x * 100 / 48, y * 100 / 48);
    const point = drawn.matrixTransform(document.querySelector("svg.pieces").getScreenCTM());
    return [point.x, point.y];
}"""


def crowded_game():
    """300 blue pieces, and a red one that moves from FIRST to LAST and is then masked."""
    images = {"blue.png": w.png(colour=BLUE), "red.png": w.png(colour=RED), "mask.png": w.png(colour=GREY)}
    Path("m.vmod").write_bytes(w.vmod(w.window(w.board(w.squares(), width=1000, height=800)), images=images))
    start = [
        w.add(f"b{k}", w.basic(f"Foot {k}", "blue.png", (w.MAP, 25 + k % 20 * 50, 25 + k // 30 * 50)))
        for k in range(300)
    ]
    start.append(w.add("r", w.mask(), w.basic("Scout", "red.png", (w.MAP, *FIRST))))
    masked = w.change("r", [w.mask(w.BRAM), w.basic("Scout", "red.png", (w.MAP, *LAST))])
    Path("a.vlog").write_bytes(w.vlog(start, [w.move("r", (w.MAP, *LAST), player=w.BRAM), masked]))
    api.import_(["a.vlog"], "game.hotwash", module="m.vmod")
    return Path("game.hotwash")


def becomes(page, point, colour):
    """Whether the screen comes to have this colour at a point of the map. Pictures take a frame or two to load."""
    for _ in range(50):
        x, y = page.evaluate(_ON_SCREEN, [point[0] + 10, point[1] + 10])
        if Image.open(BytesIO(page.screenshot())).convert("RGB").getpixel((round(x), round(y))) == colour:
            return True
    return False


def test_a_crowd_is_painted_where_it_stands_can_be_tapped_and_keeps_its_masks(page, folder):
    with serving(crowded_game()) as address:
        page.goto(address)
        page.get_by_role("button", name="The umpire, with every secret").click()
        page.locator(".crowd").first.wait_for()
        assert page.locator(".piece").count() == 0
        assert becomes(page, LAST, RED)
        assert becomes(page, (25, 25), BLUE)
        page.mouse.click(*page.evaluate(_ON_SCREEN, list(LAST)))
        expect(page.get_by_role("heading", name="Scout")).to_be_visible()
        page.get_by_label("View").select_option(label="Blue")
        assert becomes(page, LAST, GREY)
        page.get_by_text("Turn 1", exact=True).last.click()
        assert becomes(page, FIRST, RED)
        page.close()
