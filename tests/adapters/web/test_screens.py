"""Every screen fits a phone, a tablet and a laptop, works by keyboard alone, and has no serious fault by axe-core.

Tabs and dialogs are found by their roles, so a new one is tested as soon as it is on the page.
"""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from tests.adapters.web import screens
from tests.adapters.web.screens import faults
from tests.adapters.web.seats.club import GAME, Person, raid
from tests.adapters.web.server import serving, serving_folder, sharing_folder

pytestmark = pytest.mark.long

ANSWERS_AND_LISTS = "[data-word], .pad *, .tray *, .order-builder *, .entry, .line, .caret, .more, .tool, [role=tab]"


@pytest.fixture(params=screens.SIZES)
def window(request, browser):
    width, height = screens.SIZES[request.param]
    device = {"viewport": {"width": width, "height": height}, "has_touch": request.param != "laptop"}
    with browser.new_context(**device, reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)
        screens.prepare(context)
        failures = []
        context.on("page", lambda page: page.on("filechooser", lambda _: None))
        context.on("weberror", lambda error: failures.append(error.error))
        yield context.new_page()
        assert not failures


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A generated turn of Gothic Serpent with an undo, a branch and a dispute, and the number of the disputed roll."""
    game = str(tmp_path_factory.mktemp("screens") / "game.hotwash")
    hotwash("new", game, "--scenario", "gothic-serpent", "--seed", "1")
    hotwash("auto", game, "--turns", "1")
    hotwash("umpire", game, "points", "us", "1", "--why", "A slip")
    hotwash("undo", game, "--why", "It was right before")
    hotwash("umpire", game, "points", "us", "2", "--why", "So that there is something to undo")
    roll = hotwash("log", game, "--type", "dice-rolled", "--json").lines()[-1]["n"]
    hotwash("branch", game, "bolder", "--at", "t1")
    hotwash("dispute", game, str(roll), "Was it cocked?")
    return game, roll


@pytest.fixture
def address(played, folder):
    with serving(shutil.copy(played[0], folder)) as served:
        yield served


def load(page, address):
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("button:visible")
    screens.settle(page)


def each_tab(page):
    """Choose each tab with the arrow keys, and give its name."""
    tabs = page.get_by_role("tab")
    tabs.first.press("Enter")
    for k in range(tabs.count()):
        if k:
            tabs.nth(k - 1).press("ArrowRight")
        expect(tabs.nth(k)).to_have_attribute("aria-selected", "true")
        yield tabs.nth(k).inner_text()


def faults_of_tabs(page, name):
    return [fault for tab in each_tab(page) for fault in faults(page.get_by_role("tabpanel"), f"{name} {tab}")]


def faults_behind_buttons(page, start, pressed, dialogs):
    """Press each button whose name is new. Check the dialog that it opens, or else the screen that it leads to."""
    found, buttons = [], page.locator(f"button:visible:enabled:not({ANSWERS_AND_LISTS})")
    start()
    while new := [name for name in buttons.all_text_contents() if name not in pressed]:
        pressed.add(name := new[0])
        buttons.nth(buttons.all_text_contents().index(name)).press("Enter")
        screens.settle(page)
        if (dialog := page.get_by_role("dialog")).count():
            dialogs.add(name)
            found += faults(dialog, f"dialog {name}")
            page.keyboard.press("Escape")
            expect(dialog).to_have_count(0)
        else:
            if page.locator(".comparing").count():
                found += faults(page.locator(".compare"), "comparison")
            start()
    return found


def test_an_open_order_and_every_tab(window, address):
    load(window, address)
    expect(window.locator(".orders [data-word]").first).to_be_visible()
    assert faults(window.locator("body"), "order") + faults_of_tabs(window, "tab") == []


def test_an_open_roll_is_answered_by_keys(window, folder):
    hotwash("new game.hotwash --scenario gothic-serpent --dice typed")
    hotwash("do game.hotwash front front back back")
    with serving("game.hotwash") as address:
        load(window, address)
        expect(window.locator(".pad")).to_be_visible()
        assert faults(window.locator("body"), "roll") == []
        load(window, address)
        window.keyboard.type("45\n")
        expect(window.locator(".log")).to_contain_text("4 5")


def test_why_a_story_and_the_key(window, address, played):
    load(window, f"{address}#at={played[1]}")
    found = faults(window.locator("body"), "why")
    window.locator(".key summary").press("Enter")
    found += faults(window.locator(".key"), "key")
    window.locator(".key summary").press("Enter")
    window.get_by_role("tab", name="Casualties").press("Enter")
    window.locator(".roster .line").last.press("Enter")
    expect(window.locator(".subject")).to_be_in_viewport()
    assert found + faults(window.locator(".inspector"), "story") == []


def test_every_dialog(window, address, played):
    pressed, dialogs, past = set(), set(), f"{address}#at={played[1]}"

    # An answer would change the game under the other buttons, and a forecast would keep every core busy.
    def refuse(route):
        route.fulfill(status=400, json={"refused": "Not now."}) if route.request.method == "POST" else route.fallback()

    window.route(re.compile(r"/api/(answer|whatif|hint|review)\?"), refuse)
    found = faults_behind_buttons(window, lambda: load(window, address), pressed, dialogs)
    found += faults_behind_buttons(window, lambda: load(window, past), pressed, dialogs)
    for tab in window.get_by_role("tab").all_inner_texts()[1:]:

        def start(tab=tab):
            if window.url != past or window.locator(".comparing").count():
                load(window, past)
            window.get_by_role("tab", name=tab).press("Enter")
            screens.settle(window)

        found += faults_behind_buttons(window, start, pressed, dialogs)
    assert found == []
    assert {"Undo", "Umpire", "Dispute", "Give a ruling"} <= dialogs


def test_the_home_page_and_its_dialogs(window, played, folder):
    shutil.copy(played[0], folder)
    dialogs = set()
    with serving_folder(folder) as address:
        load(window, address)
        found = faults(window.locator("body"), "home")
        found += faults_behind_buttons(window, lambda: load(window, address), set(), dialogs)
    assert found == []
    assert "Start a game" in dialogs


def test_the_hosts_pages_and_their_dialogs(window, folder):
    hotwash("new border.hotwash --scenario angola")
    with sharing_folder(folder) as sharing:
        window.goto(sharing.host_link)
        game = window.get_by_role("link", name="border.hotwash")
        game.wait_for()
        found = faults(window.locator("body"), "shared games")
        game.click()
        window.get_by_text("Several players for Communist").click()
        found += faults(window.locator("body"), "seats")
        dialogs, address = set(), window.url
        found += faults_behind_buttons(window, lambda: load(window, address), set(), dialogs)
    assert found == []
    assert {"Link and QR code", "Revoke"} <= dialogs


def test_a_seats_page_and_its_dialogs(window, folder):
    create_file(Path(GAME), raid().rows())
    with sharing_folder(folder) as sharing:
        links = {seat.name: link for seat, link in sharing.links(GAME)}
        one, two = Person(links["chalk-1"]), Person(links["chalk-2"])
        one.says("chalk-1-command move")
        two.says("chalk-2-alpha hold")
        two.look().post("undo/ask", reason="He meant to fire").raise_for_status()
        found = []
        for seat in ("umpire", "spectator", "chalk-2"):
            load(window, links[seat])
            found += faults(window.locator("body"), f"seat {seat}")
        for name in ("My units", "Undo", "Standing answers", "The whole game"):
            if name == "The whole game":
                hotwash(f"umpire {GAME} end-game --why Time")
            window.get_by_role("button", name=name, exact=True).press("Enter")
            window.get_by_role("dialog").wait_for()
            found += faults(window.get_by_role("dialog"), f"seat dialog {name}")
            window.keyboard.press("Escape")
        window.goto(f"{links['chalk-2']}x")
        found += faults(window.locator("body"), "no seat", keyboard=False)
    assert found == []


def test_the_report(window, played, folder):
    hotwash("report", played[0], "-o", "report.html", "--games", "0")
    load(window, (folder / "report.html").as_uri())
    assert faults(window.locator("body"), "report") + faults_of_tabs(window, "report") == []
