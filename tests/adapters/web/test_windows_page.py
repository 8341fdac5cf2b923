"""A map of windows in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.adapters.drawing.pictured_games import pictured_log

pytestmark = pytest.mark.long


def test_pointing_at_a_stack_names_its_place_and_shows_every_piece(page, open_page):
    open_page(pictured_log(), "#as=blue")
    page.hover('[data-piece="unit/guns"]')
    expect(page.locator(".map-panel .pointer-name")).to_have_text("Guns · 0101")
    expect(page.locator(".map-panel .pointer-name .face")).to_have_count(2)


def test_the_picker_goes_to_another_window(page, open_page):
    open_page(pictured_log(), "#as=blue")
    page.get_by_label("Map window").press("ArrowDown")
    page.hover('[data-piece="unit/wreck"]')
    expect(page.locator(".map-panel .pointer-name")).to_contain_text("Wreck · Dead")


def test_a_spectator_gets_a_masks_picture_and_not_the_one_under_it(page, open_page):
    open_page(pictured_log(), "#as=spectator")
    expect(page.locator('[data-piece="marker/mask-1"]')).to_be_visible()
    expect(page.locator('image[id^="picture-"]')).to_have_count(3)
    assert "Spy" not in page.content()
