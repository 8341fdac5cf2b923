"""Fingers on a phone, an order for a group that is refused or dropped, and what a dialog must leave in sight."""

import pytest
from playwright.sync_api import expect

from tests.adapters.web.games import skirmish
from tests.adapters.web.gestures import choose, click_unit, counter, point_in, press, settle
from tests.adapters.web.screens import SIZES
from tests.disputed_games import SET_UP, played, raid, return_fire

pytestmark = pytest.mark.long


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end, steps=12):
    """One finger, as the browser itself gets it from the screen."""
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for k in range(steps + 1):
        x, y = (a + (b - a) * k / steps for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def set_up():
    return played(SET_UP, scenario="gothic-serpent", dice="typed")


def test_a_finger_drags_a_counter_up_the_map_and_the_page_stays_still(page, open_page):
    resize(page, "phone")
    open_page(skirmish())
    press(page, "Show the whole map (0)")
    swipe(page, middle(counter(page, "blue-2")), point_in(page, "b1"))
    expect(page.get_by_role("dialog").locator("[name=place]")).to_have_value("b1")
    assert page.evaluate("scrollY") == 0


def test_a_swipe_up_the_map_scrolls_the_page_and_one_along_the_chart_moves_the_cursor(page, open_page):
    resize(page, "phone")
    open_page(skirmish(), "#at=2")
    x, y = middle(page.locator(".scrubber"))
    swipe(page, (x - 80, y), (385, y))
    page.wait_for_function("() => location.hash.includes('at=end')")
    x, y = point_in(page, "f7")
    swipe(page, (x, y), (x, y - 120))
    page.wait_for_function("() => scrollY > 0")


@pytest.mark.parametrize("size", SIZES)
def test_a_correction_leaves_the_map_in_sight(page, open_page, size):
    resize(page, size)
    open_page(log := raid(), f"#at={return_fire(log)}")
    press(page, "Correct this")
    dialog, board = page.get_by_role("dialog").bounding_box(), page.locator(".map-panel").bounding_box()
    assert board["x"] + board["width"] <= dialog["x"] + 1 or board["y"] + board["height"] <= dialog["y"] + 1
    expect(counter(page, "clump-2")).to_be_in_viewport()


def test_a_phone_shows_the_whole_of_the_last_event(page, open_page):
    resize(page, "phone")
    open_page(log := raid(), f"#at={return_fire(log)}")
    caption = page.locator(".caption > span:last-child")
    assert caption.evaluate("(text) => text.scrollHeight <= text.clientHeight + 1")


def test_the_umpire_allows_some_of_a_group_a_shot(page, open_page):
    open_page(set_up())
    choose(page, "chalk-4")
    expect(page.locator(".orders .draft")).to_be_visible()
    press(page, "Show the whole map (0)")
    click_unit(page, "clump-8")
    press(page, "Allow it anyway")
    for team in ("Command", "Heavy"):
        page.get_by_role("checkbox", name=f"Chalk 4 {team}").uncheck()
    page.get_by_label("Reason, for the log").fill("Through the gate")
    page.keyboard.press("Enter")
    expect(page.locator(".orders .headline")).to_contain_text("Chalk 4 Alpha fires at Clump 8")
    expect(page.locator(".plan")).to_contain_text("Still to do. Chalk 4 Bravo")


@pytest.mark.parametrize(
    ("leave", "cause"),
    [
        (lambda page: page.reload(), "loaded again"),
        (lambda page: page.get_by_label("View").select_option("us"), "view"),
    ],
)
def test_a_player_is_told_when_the_rest_of_an_order_is_dropped(page, open_page, leave, cause):
    open_page(set_up())
    choose(page, "chalk-4")
    expect(page.locator(".orders .draft")).to_be_visible()
    settle(page)
    page.keyboard.type("Souk Lane 5\n")
    expect(page.locator(".plan")).to_contain_text("Still to do")
    leave(page)
    expect(page.locator(".plan")).to_contain_text(cause)


def test_what_if_spells_an_order_in_names_and_numbers_the_event_as_the_readout_does(page, open_page):
    open_page(set_up())
    page.get_by_role("tab", name="What if").click()
    for name in ("Chalk 3 Alpha", "Fire", "Clump 2"):
        page.locator(".order-builder").get_by_role("button", name=name, exact=True).click()
    spelt = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(("Chalk 3 Alpha", "Fire", "Clump 2"))
    expect(page.locator("[name=tries]")).to_have_value(f"{spelt}\n")
    number = page.locator(".readout .position").inner_text().split()[1]
    expect(page.locator(".whatif h3").first).to_have_text(f"Play on from event {number}")
    page.route("**/api/whatif?*", lambda route: route.fulfill(status=400, json={"refused": "Not now."}))
    with page.expect_request("**/api/whatif?*") as request:
        press(page, "Run")
    assert request.value.post_data_json["tries"] == ["chalk-3-alpha fire clump-2"]


def test_a_sides_note_is_its_own_unless_it_is_warned(page, open_page):
    open_page(log := raid(), f"#as=us&at={return_fire(log)}")
    press(page, "Note")
    readers, warning = page.get_by_label("Who may read it"), page.get_by_text("The other side will read this")
    expect(readers).to_have_value("us")
    expect(warning).to_be_hidden()
    readers.select_option("all")
    expect(warning).to_be_visible()
