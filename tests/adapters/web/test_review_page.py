"""A review in the page: starting it, its curve and marks, a retry by taps, a hint, and the report."""

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.web import reviews
from hotwash.replays.play import answering
from hotwash.replays.review.review import review
from tests.adapters.reports.test_findings import REVIEW, mistake
from tests.adapters.web import screens
from tests.adapters.web.blunders import WALKED_AWAY, race
from tests.adapters.web.gestures import click_place, press
from tests.adapters.web.server import sharing_folder
from tests.replays.review.games import event_of

pytestmark = pytest.mark.long

LEGEND = ".map-panel .order-legend"


def reviewed(page):
    page.get_by_role("tab", name="Review").click()
    page.get_by_role("button", name="Full review").click()
    expect(page.locator(".analysis")).to_contain_text("it cost Blue 20.0 points", timeout=120_000)
    expect(page.locator(".analysis .headline")).to_have_text("It was the plan.")


def first_mark(page):
    return page.get_by_role("group", name="Mistakes and notable rolls").get_by_role("button", name="Mistake 1")


def faults(page, name):
    return screens.faults(page.locator("body"), name)


def branches():
    return [line["name"] for line in hotwash("branches game.hotwash --json").json()]


@pytest.mark.parametrize("size", screens.SIZES)
def test_a_mistake_is_found_opened_and_retried_by_taps(page, open_page, monkeypatch, folder, size):
    screens.prepare(page.context)
    page.set_viewport_size(dict(zip(("width", "height"), screens.SIZES[size], strict=True)))
    open_page(race(monkeypatch, folder, WALKED_AWAY))
    receipt = hotwash("verify game.hotwash --json").json()["receipt"]
    reviewed(page)
    found, legend = faults(page, "review"), page.locator(LEGEND)

    page.reload()
    first_mark(page).press("Enter")
    expect(legend).to_have_text("PlayedBetter")
    expect(page.locator(".map-panel .drawn-orders")).to_be_in_viewport()
    found += faults(page, "mistake")
    page.keyboard.press("Escape")
    expect(legend).to_be_hidden()

    page.get_by_role("tab", name="Review").click()
    press(page, "Retry the mistakes")
    expect(legend).to_have_text("Played")
    expect(page.locator(".mistake")).not_to_contain_text("c2")
    found += faults(page, "retry")
    page.locator(".map-panel").scroll_into_view_if_needed()
    click_place(page, "a2")
    expect(page.locator(".rating")).to_contain_text("No clear difference")
    expect(legend).to_have_text("PlayedYours")
    press(page, "Try again")
    expect(page.locator(".answers")).to_be_visible()
    click_place(page, "c2")
    expect(page.locator(".rating")).to_have_text("Well found. That is the order that the review chose.")
    expect(legend).to_have_text("PlayedBetter")
    assert found + faults(page, "rating") == []
    assert (hotwash("verify game.hotwash --json").json()["receipt"], branches()) == (receipt, ["main"])


def test_the_better_line_is_played_and_the_report_has_the_curve(page, open_page, monkeypatch, folder):
    open_page(race(monkeypatch, folder, WALKED_AWAY))
    reviewed(page)
    (report := folder / "report.html").write_text(
        page.request.get(f"{page.url.partition('#')[0]}report").text(), "utf-8"
    )
    first_mark(page).click()
    press(page, "Play the better line")
    expect(page.locator(".score[data-side=blue] b")).to_have_text("20")
    expect(page.locator(".scrubber .expected")).to_have_count(0)
    assert branches() == ["main", "better-1"]

    page.goto(report.as_uri())
    expect(page.locator(".scrubber .expected")).to_have_count(1)
    first_mark(page).click()
    expect(page.locator(LEGEND)).to_have_text("PlayedBetter")
    expect(page.get_by_role("button", name="Retry")).to_have_count(0)


def test_a_hint_is_drawn_and_given_and_an_earlier_review_says_that_play_has_gone_on(
    page, open_page, monkeypatch, folder
):
    screens.prepare(page.context)
    open_page(race(monkeypatch, folder, "hold hold"))
    page.get_by_role("tab", name="Review").click()
    page.get_by_role("button", name="Quick review").click()
    expect(page.locator(".ledger")).to_be_visible(timeout=120_000)
    press(page, "Hint")
    expect(page.locator(LEGEND)).to_have_text("Hint")
    assert faults(page, "hint") == []
    press(page, "Give this order")
    expect(page.locator("[data-piece='unit/blue-1']").first).to_have_attribute("data-place", "c2")
    expect(page.locator(LEGEND)).to_be_hidden()
    expect(page.locator(".analysis")).to_contain_text("Play has gone on since")


def test_a_review_draws_a_first_curve_outlasts_a_reload_and_is_stopped(page, open_page, monkeypatch, folder):
    def until_stopped(*given, runner, on_curve, **named):
        return review(*given, runner=runner, on_curve=lambda first: (on_curve(first), runner.stop.wait(120)), **named)

    monkeypatch.setattr(reviews, "review", until_stopped)
    open_page(race(monkeypatch, folder, WALKED_AWAY))
    page.get_by_role("tab", name="Review").click()
    page.get_by_role("button", name="Quick review").click()
    expect(page.locator(".scrubber")).to_contain_text("A first rough curve")
    page.reload()
    page.get_by_role("tab", name="Review").click()
    press(page, "Stop")
    expect(page.locator(".analysis")).to_contain_text("stopped early")
    expect(page.locator(".ledger")).to_have_count(0)


def test_a_seat_gets_no_hint_and_retries_the_umpires_review_once_the_game_is_over(page, monkeypatch, folder):
    create_file(folder / "game.hotwash", race(monkeypatch, folder, "a2 hold").rows())
    with sharing_folder(folder) as sharing, page.context.new_page() as umpire, page:
        links = {seat.name: link for seat, link in sharing.links("game.hotwash")}
        umpire.goto(links["umpire"])
        umpire.get_by_role("tab", name="Review").click()
        umpire.get_by_role("button", name="Full review").click()
        expect(first_mark(umpire)).to_be_visible(timeout=120_000)

        page.goto(links["blue"])
        expect(page.locator(".answers")).to_be_visible()
        expect(page.get_by_role("button", name="Hint")).to_have_count(0)
        page.get_by_role("tab", name="Review").click()
        expect(page.locator(".analysis")).to_have_text("A review must wait until the game is over.")
        expect(page.locator(".scrubber .expected")).to_have_count(0)

        hotwash("do game.hotwash hold hold")
        press(page, "Retry the mistakes")
        expect(page.locator(LEGEND)).to_have_text("Played")
        click_place(page, "c2")
        expect(page.locator(".rating")).to_contain_text("Well found")
        expect(page.get_by_role("button", name="Play the better line")).to_have_count(0)


def test_a_phone_shows_all_of_two_orders_that_lie_far_apart_and_then_the_whole_map(page, open_page, monkeypatch):
    """The review is made up."""
    log = new_log("st-nazaire")
    answering.do(log, log.line(), "hold flotilla zone-b")
    line = log.line()
    at = event_of(line, choice="flotilla") - 1

    def order(unit, place):
        return {"text": place, "unit": unit, "events": [{"type": "unit_moved", "unit": unit, "place": place}]}

    far = mistake(at + 1, "campbeltown", []) | {"side": "british", "played": "open-sea", "better": "area-111"}
    far |= {"played_order": order("campbeltown", "open-sea"), "better_order": order("campbeltown", "area-111")}
    monkeypatch.setattr(reviews, "review", lambda *_, **__: REVIEW | {"side": "british", "mistakes": [far]})
    page.set_viewport_size({"width": 390, "height": 800})
    open_page(log)
    layer = page.locator(".map-panel svg:has(.drawn-orders)")
    page.get_by_role("tab", name="Review").click()
    page.get_by_role("button", name="Quick review").click()
    first_mark(page).click()
    expect(page.locator(LEGEND)).to_have_text("PlayedBetter")
    frame, badges = layer.bounding_box(), page.locator(".map-panel .drawn-orders circle[r='46']").all()
    assert len(badges) == 2
    for badge in (one.bounding_box() for one in badges):
        assert frame["x"] <= badge["x"] <= frame["x"] + frame["width"] - badge["width"]
        assert frame["y"] <= badge["y"] <= frame["y"] + frame["height"] - badge["height"]
    page.keyboard.press("Escape")
    expect(page.locator(LEGEND)).to_be_hidden()
    closed = layer.get_attribute("viewBox")
    page.keyboard.press("0")
    expect(layer).to_have_attribute("viewBox", closed)
