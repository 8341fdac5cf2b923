"""VASSAL's files on the home page, in a real browser."""

import pytest
from playwright.sync_api import expect

from hotwash.adapters import api
from tests.adapters.vassal.river import KEYS, LOGS, MODULE, keyed, shown
from tests.adapters.web.server import serving_folder
from tests.adapters.web.test_home_page import open_file, press, told

pytestmark = pytest.mark.long


@pytest.fixture
def home(page, folder):
    with serving_folder(folder) as address:
        page.goto(address)
        page.get_by_text("There are no games here yet.").wait_for()
        yield
        page.close()


def test_dropped_logs_become_a_game_that_a_late_log_and_a_new_owner_then_put_right(page, home, folder):
    open_file(page, [LOGS[2], MODULE, LOGS[0]])
    told(page, "This does not start where 01-blue.vlog ended: 9 pieces differ")
    open_file(page, [LOGS[3], LOGS[1]])
    press(page, "Continue River-Crossing.hotwash")
    told(page, "The logs are added to River-Crossing.hotwash")
    page.get_by_text("From VASSAL, up to 04-red.vlog").wait_for()
    assert sorted(path.suffix for path in folder.iterdir() if "-wal" not in path.name and "-shm" not in path.name) == [
        ".hotwash",
        ".vmod",
    ]
    press(page, "Open the game")
    press(page, "umpire")
    page.locator("[data-key=umpire]").wait_for()
    page.locator("[data-key=umpire]").click()
    form = page.get_by_role("dialog")
    form.locator("[name=edit]").select_option(label="Give a unit to a side")
    form.locator("[name=unit]").select_option(label="Pontoon Bridge")
    form.locator("[name=side]").select_option(label="Red")
    form.get_by_label("Reason, for the log").press_sequentially("Captured\n")
    expect(page.get_by_text("Pontoon Bridge belongs to Red.").first).to_be_attached()
    with api.Game(folder / "River-Crossing.hotwash") as game:
        assert shown(game) == keyed(KEYS[3]["pieces"])


def test_logs_with_no_module_are_taken_only_once_the_user_has_been_told(page, home, folder):
    open_file(page, LOGS[0])
    told(page, "This folder has no module for 'River Crossing'")
    assert list(folder.iterdir()) == []
    press(page, "Make a new game")
    told(page, "01-blue.vlog: 25 steps, by Alice")


def test_a_game_is_started_on_a_dropped_module(page, home, folder):
    open_file(page, MODULE)
    press(page, "Start a game with it")
    page.get_by_label("Name of the game").press("Enter")
    page.get_by_role("link", name="All games").wait_for()
    with api.Game(next(folder.glob("*.hotwash"))) as game:
        assert shown(game) == keyed(KEYS[0]["pieces_at_start"])


@pytest.fixture
def river(page, folder):
    api.import_(LOGS, folder / "river.hotwash", module=MODULE)
    with serving_folder(folder) as address:
        page.goto(f"{address.rstrip('/')}/games/river.hotwash/")
        press(page, "umpire")
        page.get_by_text("This is the end of 04-red.vlog").wait_for()
        yield folder / "river.hotwash"
        page.close()


def test_an_imported_game_opens_for_review_and_is_played_on_only_in_a_branch(page, river):
    expect(page.get_by_role("tab")).to_have_text(["Log", "Forces", "Notes", "Luck", "Branches"])
    expect(page.locator(".score, .rings .legal")).to_have_count(0)
    page.locator("[data-piece='unit/long-battery']").click()
    expect(page.locator(".subject h3")).to_have_text("Long Battery")
    press(page, "Play on in a branch")
    page.get_by_role("dialog").get_by_label("Name", exact=True).press_sequentially("trial\n")
    page.get_by_text("What happens next?").wait_for()
    page.get_by_label("Line", exact=True).select_option("main")
    page.get_by_text("This is the end of 04-red.vlog").wait_for()
    press(page, "End the game")
    press(page, "End it")
    page.get_by_role("heading", name="The game is over").wait_for()


def test_a_piece_shows_the_face_that_it_had_at_the_cursor_and_no_other(page, river):
    fusiliers = page.locator("[data-piece='unit/the-3-7-fusiliers'] > g")
    reduced = fusiliers.inner_html()
    page.keyboard.press("[")
    page.keyboard.press("[")
    expect(fusiliers.locator("use")).to_have_count(1)
    assert fusiliers.inner_html() != reduced
