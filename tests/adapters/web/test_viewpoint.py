"""Whose view a window shows, and which event a link means, in a real browser."""

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from tests.adapters.web.games import with_a_secret
from tests.adapters.web.server import serving

pytestmark = pytest.mark.long


@pytest.fixture
def address(page, folder):
    create_file(folder / "game.hotwash", with_a_secret("zebra", "k8", 5).rows())
    with serving("game.hotwash") as served:
        yield served


def press(page, name):
    page.get_by_role("button", name=name).click()


def view(page):
    return page.get_by_label("View", exact=True)


def shows_the_secret(page):
    view(page).wait_for()
    return "zebra" in page.content().lower()


def test_back_and_a_reload_keep_a_sides_view_and_the_umpires_takes_a_choice(page, address):
    page.goto(address)
    press(page, "The umpire")
    assert shows_the_secret(page)
    view(page).press("ArrowDown")
    page.wait_for_url("**as=blue")
    page.go_back()
    page.wait_for_url("**as=blue")
    assert not shows_the_secret(page)
    page.goto(address)
    assert not shows_the_secret(page)
    for key in ("ArrowUp", "ArrowDown"):
        view(page).press(key)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert (view(page).input_value(), shows_the_secret(page)) == ("blue", False)
    view(page).press("ArrowUp")
    press(page, "Show the umpire's view")
    page.wait_for_url("**at=end")
    page.reload()
    assert shows_the_secret(page)


@pytest.mark.parametrize("slip", ["#as=blue.", "#As=blue", "#view=projector"])
def test_a_link_that_names_no_side_asks_and_loads_nothing_meanwhile(page, address, slip):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(address + slip)
    page.get_by_role("dialog", name="Whose view?").press("Escape")
    page.get_by_role("dialog", name="Whose view?").wait_for()
    assert not [url for url in asked if "/api/" in url]
    press(page, "Blue")
    page.wait_for_url("**as=blue*")
    assert "zebra" not in page.content().lower()


def test_a_sides_link_to_a_line_that_is_not_there_stays_in_that_sides_view(page, address):
    page.goto(address + "#branch=mian&as=blue")
    assert (shows_the_secret(page), view(page).input_value()) == (False, "blue")


def test_a_projector_opened_from_the_umpires_view_asks(page, address):
    page.goto(address)
    press(page, "The umpire")
    with page.context.expect_page() as projector:
        page.get_by_role("link", name="Projector").click()
    projector.value.get_by_role("dialog", name="Whose view?").wait_for()


def test_a_link_keeps_its_event_when_another_line_becomes_main(page, address):
    page.goto(address + "#as=red")
    view(page).wait_for()
    page.keyboard.press("ArrowLeft")
    page.wait_for_url("**line=*")
    link, caption = page.url, page.locator(".caption").inner_text()
    hotwash("branch game.hotwash other --at t2")
    hotwash("promote game.hotwash other")
    later = page.context.new_page()
    later.goto(link)
    later.wait_for_url("**branch=old-main-1*")
    assert later.locator(".caption").inner_text() == caption
    expect(later.locator(".notice")).to_contain_text("main has changed")
    later.goto(address + "#branch=main&line=root&at=2&as=red")
    expect(later.get_by_label("Line").first).to_have_value("main")
