"""The scenario editor, in a real browser."""

import math
import tomllib
from base64 import b64encode
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from hotwash.adapters.testing.commands import hotwash
from tests.adapters.web import screens
from tests.adapters.web.server import serving_folder

pytestmark = pytest.mark.long

SCAN = 900, 700
_DROP = """([name, data]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
  return transfer;
}"""


def middle(column, row):
    """The pixel in the middle of a hex of the scan, which has 10 columns of 7, counted from 1."""
    return 90 + (column - 1) * 40 * math.sqrt(3), 80 + (row - 1) * 80 + (column - 1) % 2 * 40


@pytest.fixture
def home(page, folder):
    (folder / "club").mkdir()
    scan = Image.new("RGB", SCAN, "#ded8b0")
    for k in range(70):
        ImageDraw.Draw(scan).regular_polygon((middle(k // 7 + 1, k % 7 + 1), 80 / math.sqrt(3)), 6, outline="brown")
    scan.save("scan.png")
    Image.new("RGB", (60, 60), "purple").save("face.png")
    screens.prepare(page.context)
    with serving_folder("club") as address:
        page.goto(address)
        yield
        page.close()


def idle(page):
    page.wait_for_selector('[data-busy="false"] .surface', state="attached")


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    if "/editor/" in page.url:
        idle(page)


def begin(page, way):
    press(page, "Make or edit a scenario")
    press(page, way, "link")
    idle(page)


def drop(page, name):
    """No browser can be made to drag from the desktop, so this one event is made up."""
    transfer = page.evaluate_handle(_DROP, [name, b64encode(Path(name).read_bytes()).decode()])
    with page.expect_response("**/api/editor/draw"):
        page.dispatch_event("#editor", "drop", {"dataTransfer": transfer})
    idle(page)


def on_screen(page, pixel):
    box = page.locator(".ground > g > image").bounding_box()
    return box["x"] + pixel[0] / SCAN[0] * box["width"], box["y"] + pixel[1] / SCAN[1] * box["height"]


def tap(page, *pixels):
    for pixel in pixels:
        page.mouse.click(*on_screen(page, pixel))
        idle(page)


def drag(page, first, *rest):
    page.mouse.move(*on_screen(page, first))
    page.mouse.down()
    for pixel in rest:
        page.mouse.move(*on_screen(page, pixel), steps=2)
    page.mouse.up()
    idle(page)


def saved(page, name="Our-own-game.toml"):
    page.get_by_text(f"{name}, saved").wait_for()
    hotwash(f"check club/{name}")
    return tomllib.loads(Path("club", name).read_text())


def test_a_dropped_picture_becomes_a_game(page, home):
    begin(page, "A short start")
    drop(page, "scan.png")
    press(page, "Fit the grid by tapping")
    tap(page, middle(1, 1), middle(2, 1), middle(10, 7))
    press(page, "Right")
    press(page, "Terrain", "tab")
    drag(page, middle(3, 2), middle(3, 4))
    drag(page, middle(9, 1), middle(9, 2))
    press(page, "Undo")
    press(page, "Roads", "radio")
    drag(page, middle(1, 5), middle(2, 5), middle(3, 6))
    press(page, "Hexsides", "radio")
    x, y = middle(6, 2)
    drag(page, (x - 22, y + 38), (x + 22, y + 38))
    press(page, "Units", "tab")
    tap(page, middle(1, 1))
    drag(page, middle(1, 1), middle(4, 4))
    drop(page, "face.png")
    page.get_by_role("combobox", name="Side").press("ArrowDown")
    tap(page, middle(5, 4))
    page.reload()
    idle(page)
    press(page, "Try", "tab")
    tap(page, middle(4, 4), middle(5, 4))
    expect(page.get_by_role("row", name="the target loses 1")).to_contain_text("41.7%")  # 15 in 36
    page.keyboard.type("4 5\n")
    expect(page.locator(".story")).to_contain_text("4 5")
    page.get_by_text("Red Infantry is down to 1").wait_for()
    assert screens.faults(page.locator("body"), "editor tried") == []
    assert not list(Path("club").glob("[!.]*"))
    press(page, "Start a game")
    page.keyboard.press("Enter")
    data = saved(page)
    assert data["map"]["grid"]["size"] == [10, 7]
    assert data["map"]["picture"]["offset"] == pytest.approx([91, 80], abs=1.5)
    assert data["map"]["grid"]["exceptions"] == {"woods": ["0302", "0303", "0304"]}
    assert data["map"]["roads"] == [{"terrain": "road", "through": ["0105", "0205", "0306"]}]
    assert data["map"]["hexsides"] == [{"terrain": "river", "between": [["0602", "0603"]]}]
    assert [unit["place"] for unit in data["units"].values()] == ["0404", "0504"]
    assert Path("club", data["kinds"]["infantry"]["picture"]).exists()
    page.get_by_role("button", name="Start", exact=True).click()
    page.get_by_role("button", name="umpire").click()
    page.wait_for_selector(".page-header")


def test_areas_are_drawn_on_a_picture_and_a_unit_is_placed_by_keyboard(page, home):
    begin(page, "A short start")
    drop(page, "scan.png")
    press(page, "Areas", "tab")
    for name, (west, east) in {"Wold": (100, 400), "Fen": (404, 800)}.items():
        press(page, "Draw an area")
        page.keyboard.type(name)
        tap(page, (west, 100), (east, 100), (east, 500), (west, 500), (west, 100))
    page.get_by_text("Next to Wold").wait_for()
    assert screens.faults(page.locator("body"), "editor area") == []
    press(page, "Units", "tab")
    page.get_by_role("application").focus()
    for key in ["ArrowRight"] * 12 + ["Enter"]:
        page.keyboard.press(key)
    idle(page)
    page.keyboard.press("Control+s")
    page.get_by_label("Name of the file").press("Enter")
    data = saved(page)
    wold, fen = data["map"]["places"]
    assert (fen["neighbours"], fen["shape"][0]) == (["wold"], wold["shape"][1])
    assert data["units"]["blue-infantry"]["place"] == "fen"


def test_a_broken_text_loses_nothing_and_a_newer_save_is_not_replaced_unasked(page, home):
    Path("ours.toml").write_text(
        'ruleset = "homebrew"\nmap.picture = { file = "scan.png", cell = 80 }\n'
        'map.grid = { layout = "square", size = [4, 4] }\n'
    )
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file…")
    chooser.value.set_files(["ours.toml", "scan.png"])
    press(page, "Edit it")
    press(page, "Rules", "tab")
    box = page.get_by_label("The scenario's text")
    box.press("Control+End")
    page.keyboard.type("turns = = 5")
    page.reload()
    press(page, "Line 4")
    expect(page.locator(".ground image")).to_have_count(1)
    assert screens.faults(page.locator("body"), "editor error") == []
    box.focus()
    page.keyboard.type("turns = 5")
    page.get_by_text("This can be played.").wait_for()
    Path("club/ours.toml").write_text("# newer")
    press(page, "Save")
    page.get_by_text("has been changed since").wait_for()
    assert Path("club/ours.toml").read_text() == "# newer"
    press(page, "Replace it with mine")
    assert saved(page, "ours.toml")["turns"] == 5


@pytest.mark.parametrize("size", screens.SIZES.values(), ids=screens.SIZES)
def test_every_panel_fits_the_screen_and_passes_axe(page, home, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    begin(page, "A copy of Quatre Bras")
    found = []
    for tab in ("Map", "Areas", "Terrain", "Units", "Rules", "Try"):
        press(page, tab, "tab")
        found += screens.faults(page.locator("body"), f"editor {tab}")
    assert found == []


def test_a_grid_that_has_been_worked_on_gives_way_to_areas_only_when_the_user_says_so(page, home):
    begin(page, "A copy of Quatre Bras")
    press(page, "Areas", "tab")
    press(page, "Draw an area")
    expect(page.get_by_text("its units must be placed again")).to_be_visible()
    expect(page.get_by_role("button", name="Keep the grid")).to_be_focused()
    assert screens.faults(page.locator("body"), "editor replacing") == []
    press(page, "Keep the grid")
    expect(page.get_by_label("Name of the new area")).to_be_hidden()
    press(page, "Draw an area")
    press(page, "Replace the grid")
    expect(page.get_by_label("Name of the new area")).to_be_focused()
