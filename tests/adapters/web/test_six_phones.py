"""Six phones play a turn of Gothic Serpent together, by taps alone."""

import contextlib
import os
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError, expect

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from tests.adapters.web.gestures import choose, press, settle
from tests.adapters.web.seats.club import GAME, SIX, Person, choices, events, raid
from tests.adapters.web.server import sharing_folder

pytestmark = pytest.mark.long

PATIENCE = 120_000
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}


@pytest.fixture
def phone(browser):
    """Opens a link in a browser of its own, which fails the test if any script does."""
    failures = []
    with contextlib.ExitStack() as stack:

        def open_link(link):
            context = stack.enter_context(browser.new_context(**PHONE))
            context.set_default_timeout(PATIENCE)
            context.on("weberror", lambda error: failures.append(error.error))
            (page := context.new_page()).goto(link)
            return page

        yield open_link
    assert not failures


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def tap(page, *words):
    for word in words:
        settle(page)
        choose(page, word)


def picture(page, name):
    if kept := os.environ.get("HOTWASH_SCREENSHOTS"):
        page.screenshot(path=Path(kept, f"{name}.png"))


def test_six_phones_play_a_turn_together(folder, phone):
    log = raid()
    create_file(Path(GAME), log.rows())
    hotwash(f"settings {GAME} --dice us=typed")
    with sharing_folder(folder) as sharing:
        links = {seat.name: link for seat, link in sharing.links(GAME)}
        one, two, three, *others = phones = [phone(links[name]) for name in SIX]
        shows(two, ".seat-bar", "Your move")
        assert two.title().startswith("Your move")
        picture(two, "choosing")

        tap(two, "chalk-2-alpha")
        shows(two, ".orders .draft", "Chalk 2 Alpha")
        three.context.set_offline(True)
        tap(one, "chalk-1-command", "move")
        shows(two, ".seat-bar", "Waiting for Chalk 1 Command. You may order ahead.")
        shows(two, ".orders .draft", "Chalk 2 Alpha")
        tap(two, "hold")
        shows(two, ".seat-bar", "Waiting: Chalk 2 Alpha \u203a Hold")
        expect(two.locator("[data-word=chalk-2-alpha]")).to_have_count(0)
        picture(two, "waiting")

        settle(one)
        picture(one, "rolling")
        for _ in range(2):
            one.locator(".pad button").nth(5).tap()
        press(one, "Send")
        expect(one.locator(".pad")).to_have_count(0, timeout=PATIENCE)
        hotwash(f"settings {GAME} --dice us=engine --answer 'us react never'")
        three.context.set_offline(False)
        for page, unit in zip(
            [three, *others], ("chalk-3-alpha", "chalk-4-alpha", "delta-1", "convoy-command"), strict=True
        ):
            shows(page, ".seat-bar", "Your move")
            tap(page, unit, "hold")
            expect(page.locator(f"[data-word={unit}], .orders .draft")).to_have_count(0, timeout=PATIENCE)
        for page in phones[:4]:
            tap(page, "done")
            shows(page, ".seat-bar", "once the other players say so too")
        while sum(event.type == "turn_started" for event in events()) < 2:
            for page in phones:
                # The question may pass to another phone between the look and the tap.
                with contextlib.suppress(TimeoutError):
                    if page.locator(".seat-bar .yours").count():
                        settle(page)
                        page.locator(".answers [data-word]:visible").last.tap(timeout=5_000)
        for page in phones:
            shows(page, ".clock", "Turn 2")
            expect(page.get_by_role("tab", name="What if")).to_have_count(0)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
    given = choices(len(log.line()))
    assert given[:2] == [("chalk-1", "chalk-1-command"), ("chalk-1", "move")]
    assert {("chalk-2", "chalk-2-alpha"), ("chalk-3", "chalk-3-alpha"), ("delta-teams", "delta-1")} < {*given}
    hotwash(f"audit {GAME}")


def test_the_host_hands_out_and_revokes_a_seat_which_asks_for_an_undo_and_takes_the_game_away(folder, phone):
    create_file(Path(GAME), raid().rows())
    with sharing_folder(folder) as sharing:
        host = phone(sharing.host_link)
        host.get_by_role("link", name=GAME).click()
        press(host, "Link and QR code: Chalk 1")
        picture(host, "code")
        one = phone(first_link := host.get_by_label("Its link").input_value())
        press(host, "Close")
        host.set_viewport_size({"width": 1280, "height": 800})
        picture(host, "host")
        with host.context.expect_page() as opened:
            host.get_by_role("link", name="Open: Umpire").click()

        tap(one, "chalk-1-alpha", "hold")
        expect(one.locator("[data-word=chalk-1-alpha], .orders .draft")).to_have_count(0, timeout=PATIENCE)
        settle(one)
        press(one, "Undo")
        one.get_by_label("Reason").fill("Wrong team")
        press(one, "Ask for it")
        shows(opened.value, ".seat-bar", "Wrong team")
        picture(opened.value, "umpire")
        press(opened.value, "Grant")
        shows(one, ".seat-bar", "granted your undo")
        shows(one, ".seat-bar", "taken back")

        hotwash(f"umpire {GAME} end-game --why Time")
        press(one, "The whole game")
        press(one, "Verify")
        shows(one, ".outcome", "matches all")
        picture(one, "ending")
        with one.expect_download() as saved:
            press(one, "Save my receipts")
        hotwash(f"verify {GAME} --receipts {saved.value.path()}")

        press(host, "Revoke: Chalk 1")
        press(host, "Revoke")
        shows(one, ".seat-bar", "may have been revoked")
        expect(host.get_by_label("Its link")).not_to_have_value(first_link)
        expect(host.locator("[data-seat=chalk-1]")).not_to_contain_text("connected")


def test_a_phone_that_is_scrolled_down_is_told_the_news_and_a_revoked_one_has_no_move(folder, phone):
    create_file(Path(GAME), raid().rows())
    with sharing_folder(folder) as sharing:
        links = {seat.name: link for seat, link in sharing.links(GAME)}
        two, one, host = phone(links["chalk-2"]), Person(links["chalk-1"]), Person(sharing.host_link)
        shows(two, ".seat-bar", "Your move")
        one.says("chalk-1-alpha hold")
        two.get_by_role("tabpanel").get_by_role("button", name="Chalk 1 Alpha").last.click()
        shows(two, ".inspector", "Chalk 1 gave the order.")
        two.evaluate("scrollTo(0, 600)")
        one.look().post("undo/ask", reason="Wrong team")
        shows(two, ".notice", "Wrong team")
        expect(two.locator(".notice")).to_be_in_viewport(ratio=1)
        picture(two, "scrolled")
        two.evaluate("scrollTo(0, 0)")
        header = two.locator(".page-header").bounding_box()
        assert two.locator(".notice").bounding_box()["y"] >= header["y"] + header["height"]
        picture(two, "notice")

        two.keyboard.press("End")
        host.client.post(f"../games/{GAME}/api/seats/revoke", json={"seat": "chalk-2"}).raise_for_status()
        shows(two, ".seat-bar", "may have been revoked")
        expect(two.locator(".seat-bar .yours:visible, .orders button:visible")).to_have_count(0)
        assert not two.title().startswith("Your move")


def test_where_the_units_on_offer_are_far_apart_the_map_shows_several_of_them(folder, phone):
    hotwash(f"new {GAME} --scenario angola --seed 2")
    hotwash(f"do {GAME} maniobra-xxxi pass")
    with sharing_folder(folder) as sharing:
        page = phone(next(link for seat, link in sharing.links(GAME) if seat.name == "communist"))
        shows(page, ".orders", "40th Tank Brigade")
        settle(page)
        picture(page, "far-apart")
        frame = page.locator(".map-panel .frame").bounding_box()
        boxes = [ring.bounding_box() for ring in page.locator(".map-panel .rings rect").all()]
    for start, size in (("x", "width"), ("y", "height")):
        boxes = [box for box in boxes if frame[start] <= box[start] <= frame[start] + frame[size] - box[size]]
    assert len({round(box["x"] + box["width"] / 2) for box in boxes}) >= 3


def test_an_order_whose_answer_a_proxy_loses_is_sent_again_and_logged_once(folder, phone):
    create_file(Path(GAME), raid().rows())
    sent = []

    def proxy(route):
        reply = route.fetch()
        if "hold" in route.request.post_data:
            sent.append(route.request.post_data)
        route.fulfill(status=502) if len(sent) == 1 else route.fulfill(response=reply)

    def holds():
        return sum(event.type == "choice_made" and event.choice == "hold" for event in events())

    with sharing_folder(folder) as sharing:
        page, before = phone(next(link for seat, link in sharing.links(GAME) if seat.name == SIX[0])), holds()
        page.route("**/api/answer*", proxy)
        tap(page, "chalk-1-command", "hold")
        expect(page.locator("[data-word=chalk-1-command], .orders .draft")).to_have_count(0, timeout=PATIENCE)
        settle(page)
        assert (len(sent), holds()) == (2, before + 1)
        expect(page.get_by_text("Hotwash failed")).to_have_count(0)
