"""The log, a casualty's story and the report's links, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from tests.adapters.web.games import skirmish, with_a_secret
from tests.adapters.web.server import serving

pytestmark = pytest.mark.long


def report_of(log, folder):
    create_file(folder / "game.hotwash", log.rows())
    hotwash("report game.hotwash -o report.html --games 0")
    return (folder / "report.html").as_uri()


def test_a_roll_has_the_number_that_correct_takes_and_the_newest_line_is_the_end(page, folder):
    create_file(folder / "game.hotwash", skirmish().rows())
    (roll,) = hotwash("log game.hotwash --type dice-rolled --json").lines()
    with serving("game.hotwash") as address:
        page.goto(f"{address}#at=t1")
        page.locator(".log .entry.roll").click()
        expect(page.locator(".log .entry.roll .number")).to_have_text(str(roll["n"]))
        expect(page.locator(".position")).to_contain_text(f"Event {roll['n']} of")
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        page.wait_for_url(re.compile(r"at=\d+$"))
        page.locator(".log .entry").last.click()
        page.wait_for_url("**at=end")


def test_a_casualtys_story_has_his_medic_roll_and_his_points(page, folder):
    hotwash("new game.hotwash --scenario gothic-serpent --dice typed")
    hotwash("do game.hotwash front front back back")
    with serving("game.hotwash") as address:
        page.goto(address)
        page.get_by_role("tab", name="Casualties").click()
        page.locator(".roster .line").click()
        hotwash("do game.hotwash 4 5")
        expect(page.locator(".inspector .entry.roll")).to_contain_text("4 5")
        expect(page.locator(".inspector .entry.points")).to_contain_text("Man wounded (Chalk 1")


def test_an_undo_and_its_reason_show_in_the_log_and_in_the_report(page, folder):
    create_file(folder / "game.hotwash", skirmish().rows())
    hotwash("undo game.hotwash --why 'Red had no right to it'")
    hotwash("report game.hotwash -o report.html --games 0")
    with serving("game.hotwash") as address:
        page.goto(address)
        expect(page.locator(".log .undone")).to_contain_text("Red had no right to it")
    page.goto((folder / "report.html").as_uri())
    for part in (".log .undone", "#disputes-and-notes li"):
        expect(page.locator(part)).to_contain_text("Red had no right to it")


def test_a_reports_link_works_a_second_time(page, folder):
    page.goto(report_of(skirmish(), folder))
    for _ in range(2):
        page.locator("#points a.event").first.click()
        expect(page.locator(".caption")).to_contain_text("+3 to Blue")
        expect(page.locator(".caption")).to_be_in_viewport()


def test_a_full_report_that_is_asked_for_a_sides_view_shows_nothing_until_told_to(page, folder):
    page.goto(report_of(with_a_secret("zebra", "k8", 5), folder) + "#as=blue")
    expect(page.get_by_role("heading", name="This report shows every secret")).to_be_visible()
    assert "Zebra" not in page.locator("body").inner_text()
    page.get_by_role("button", name="Show everything").click()
    expect(page.locator(".map-panel [data-piece='unit/zebra']")).to_be_visible()
    expect(page.get_by_label("View", exact=True)).to_have_value("")
