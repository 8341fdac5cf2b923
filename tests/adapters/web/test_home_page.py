"""The home page, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from tests.adapters.web.games import MARKUP, skirmish, with_a_secret
from tests.adapters.web.server import serving_folder

pytestmark = pytest.mark.long


@pytest.fixture
def home(page, folder):
    """Opens the home page of `club`, which has `raid`, a game with a secret."""
    (folder / "club").mkdir()
    create_file(folder / "club/raid.hotwash", with_a_secret("zebra", "k8", 5).rows())
    with serving_folder("club") as address:
        page.goto(address)
        page.get_by_role("link", name="raid").wait_for()
        yield
        page.close()


def press(page, name):
    page.get_by_role("button", name=name).click()


def open_file(page, name):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file")
    chooser.value.set_files(name)


def told(page, text):
    page.get_by_role("status").filter(has_text=text).wait_for()


def test_a_game_is_started_by_keyboard_alone(page, home):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_label("Scenario").wait_for()
    page.keyboard.type("Freeform")
    page.get_by_label("Name of the game").wait_for()
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    while not page.get_by_label("Name of the game").evaluate("input => input === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.type("Club night\n")
    page.get_by_role("link", name="All games").press("Enter")
    page.get_by_role("link", name="Club-night").wait_for()
    assert hotwash("status club/Club-night.hotwash --json").json()["dice_mode"] == "typed"


def test_an_export_continues_its_game_and_its_cautions_stay_text(page, home):
    hotwash("export club/raid.hotwash -o sent.jsonl")
    hotwash("import sent.jsonl theirs.hotwash")
    create_file(Path("other.hotwash"), skirmish().rows())
    hotwash("umpire", "theirs.hotwash", "points", "red", "5", "--why", MARKUP)
    hotwash("export theirs.hotwash -o back.jsonl")
    open_file(page, "back.jsonl")
    press(page, "Continue raid.hotwash")
    told(page, MARKUP)
    assert hotwash("status club/raid.hotwash --json").json()["vp"]["red"] == 6
    open_file(page, "other.hotwash")
    page.get_by_role("link", name="other").wait_for()


def test_a_game_with_secrets_is_exported_only_once_a_view_is_chosen(page, home):
    press(page, "Share and check raid")
    press(page, "Spreadsheet")
    told(page, "First choose whose view")
    page.keyboard.type("Blue")
    with page.expect_download() as download:
        press(page, "Spreadsheet")
    told(page, "raid-blue.csv is in your downloads")
    hotwash("export club/raid.hotwash -o blue.csv --as blue")
    assert download.value.path().read_bytes() == Path("blue.csv").read_bytes()
    press(page, "Verify")
    told(page, "The file is sound")
    expect(page.locator("code")).to_have_count(0)
