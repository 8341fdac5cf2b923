"""The served page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import new_log
from tests.adapters.web.games import MARKUP, skirmish, with_a_secret
from tests.adapters.web.gestures import choose, click_place, click_unit, counter, press, settle


def places(*flags):
    return {unit["id"]: unit["place"] for unit in hotwash("show", "game.hotwash", "--json", *flags).json()["units"]}


def test_a_turn_is_played_by_clicks(page, open_page):
    open_page(new_log())
    choose(page, "move")
    expect(page.locator(".map-panel .rings .legal")).to_have_count(6)
    click_unit(page, "blue-2")
    expect(page.locator(".draft")).to_contain_text("Blue 2")
    settle(page)
    page.keyboard.press("Escape")
    click_unit(page, "blue-1")
    expect(page.locator(".orders")).to_contain_text("Where does Blue 1 go?")
    click_place(page, "d4")
    expect(counter(page, "blue-1")).to_have_attribute("data-place", "d4")
    expect(page.locator(".map-panel .arrows > g")).to_have_count(1)
    choose(page, "end-phase")
    expect(page.locator(".clock")).to_contain_text("Combat")
    for word in ("roll", "red", "d6"):
        choose(page, word)
    expect(page.locator(".orders .chance")).to_have_text(["16.7%"] * 6)
    page.locator(".pad button").nth(4).click()
    press(page, "Send")
    expect(page.locator(".roll .die")).to_have_attribute("aria-label", "5 on a d6")
    choose(page, "end-phase")
    expect(page.locator(".clock")).to_contain_text("Turn 2")
    rolls = [e for e in hotwash("log game.hotwash --json").lines() if e["type"] == "dice_rolled"]
    assert [(roll["side"], roll["faces"], roll["source"]) for roll in rolls] == [("red", [5], "typed")]
    assert (places()["blue-1"], places()["blue-2"]) == ("d4", "a6")


@pytest.mark.slow
def test_one_cursor_drives_every_panel_and_the_address(page, open_page):
    open_page(skirmish())
    blue = page.locator(".score[data-side=blue] b")
    expect(blue).to_have_text("3")
    page.get_by_role("slider").click(position={"x": 75, "y": 40})
    expect(page.locator(".map-panel .piece")).to_have_count(0)
    page.keyboard.press("]")
    expect(counter(page, "blue-1")).to_have_attribute("data-place", "a3")
    expect(blue).to_have_text("0")
    for key in ("ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".caption")).to_contain_text("Blue 1 moves from a3 to c3")
    page.keyboard.press("ArrowLeft")
    expect(counter(page, "blue-1")).to_have_attribute("data-place", "a3")
    page.keyboard.press("]")
    expect(page.locator(".log [aria-current]")).to_contain_text("Turn 2")
    page.get_by_role("tab", name="Casualties").click()
    expect(page.locator(".roster .line")).to_contain_text("Wounded")
    page.wait_for_url(f"**at={hotwash('show game.hotwash --at t2 --json').json()['n']}")
    page.reload()
    expect(counter(page, "red-3")).to_have_attribute("data-place", "k5")
    counter(page, "blue-1").click()
    expect(page.locator(".inspector")).to_contain_text("Blue 1 moves from a3 to c3")
    page.keyboard.press(" ")
    expect(counter(page, "red-3")).to_have_attribute("data-place", "h4")


@pytest.mark.slow
def test_acting_in_the_past_makes_a_branch_that_can_be_compared(page, open_page):
    open_page(skirmish(), "#at=t2")
    press(page, "Play on from here")
    page.get_by_label("Or type the order").fill("move red-3 a8")
    page.keyboard.press("Enter")
    page.wait_for_url("**branch=what-if-1*")
    assert (places()["red-3"], places("--branch", "what-if-1")["red-3"]) == ("h4", "a8")
    page.get_by_role("tab", name="Branches").click()
    expect(page.locator(".tree .track")).to_have_count(2)
    press(page, "Compare: main")
    expect(page.locator(".differences tr", has_text="Red 3").locator("td")).to_have_text(["3 at a8", "3 at h4"])
    halves = page.locator(".half [data-piece='unit/red-3']")
    assert [half.get_attribute("data-place") for half in halves.all()] == ["a8", "h4"]


@pytest.mark.slow
def test_a_dispute_is_filed_and_ruled_on_and_markup_stays_text(page, open_page):
    open_page(skirmish(name=MARKUP), "#at=t1")
    page.locator(".log .entry.roll").click()
    expect(page.locator(".why .marked")).to_contain_text("13.9%")
    press(page, "Dispute")
    page.get_by_label("What is in dispute?").fill(MARKUP)
    page.get_by_label("Your name").fill("<b>Blue</b>")
    press(page, "File the dispute")
    expect(page.locator("article.note p")).to_have_text(MARKUP)
    press(page, "Give a ruling")
    page.get_by_role("textbox", name="Ruling", exact=True).fill("The die was flat.")
    press(page, "Save the ruling")
    expect(page.locator("article.ruling")).to_contain_text("The die was flat.")
    click_unit(page, "blue-1")
    expect(page.locator(".subject h3")).to_have_text(MARKUP)
    assert page.locator("img").count() == 0
    (filed,) = hotwash("notes game.hotwash --json").json()
    assert (filed["text"], filed["author"], filed["open"]) == (MARKUP, "<b>Blue</b>", False)


@pytest.mark.slow
def test_a_projector_follows_the_command_line_and_a_stale_answer_gets_a_notice(page, open_page):
    page.route("**/api/pulse*", lambda route: None)
    open_page(new_log())
    projector = page.context.new_page()
    projector.goto(page.url.partition("#")[0] + "#view=projector")
    expect(counter(projector, "red-1")).to_have_attribute("data-place", "l3")
    hotwash("do game.hotwash move red-1 g2")
    expect(counter(projector, "red-1")).to_have_attribute("data-place", "g2")
    choose(page, "end-phase")
    expect(page.locator(".notice")).to_contain_text("moved on")
    expect(counter(page, "red-1")).to_have_attribute("data-place", "g2")
    assert hotwash("show game.hotwash --json").json()["phase"] == "movement"


@pytest.mark.slow
def test_the_viewpoint_hides_a_unit_and_the_umpire_can_edit(page, open_page):
    open_page(with_a_secret("zebra", "k8", 5), "#as=red")
    page.get_by_label("View", exact=True).select_option("")
    press(page, "Show the umpire's view")
    press(page, "Umpire")
    page.get_by_role("combobox", name="Unit").select_option(label="Zebra")
    page.get_by_role("combobox", name="To").select_option("a1")
    page.get_by_label("Reason").fill("It was knocked")
    press(page, "Make the edit")
    expect(counter(page, "zebra")).to_have_attribute("data-place", "a1")
    page.get_by_label("View", exact=True).select_option("blue")
    page.wait_for_url("**as=blue")
    assert "zebra" not in page.content().lower()


@pytest.mark.slow
def test_bots_play_a_turn_and_a_what_if_runs_from_the_cursor(page, open_page):
    open_page(new_log("space-marines", options=["solo"]))
    press(page, "Bots and dice")
    expect(page.locator("dialog")).to_be_visible()
    for player in page.locator("dialog select[name^=bots]").all():
        player.select_option("sensible")
    page.get_by_label("Bots have every side").select_option("turn")
    press(page, "Play on")
    expect(page.locator(".clock")).to_contain_text("Turn 2")
    page.get_by_role("tab", name="What if").click()
    page.locator(".order-builder").get_by_role("button", name="Done").click()
    expect(page.get_by_label("Orders to try")).to_have_value("Done\n")
    page.get_by_label("Games each").fill("2")
    press(page, "Run")
    expected = hotwash("whatif game.hotwash --try done --try '' -n 2 --workers 1 --json").json()["text"]
    in_names = re.sub('"(.*?)"', "“\\1”", expected).replace("“done”", "“Done”")
    expect(page.locator(".whatif")).to_contain_text(in_names)
    page.get_by_role("button", name="median").first.click()
    expect(page.locator(".clock")).to_contain_text("Game over")
    assert [line["name"] for line in hotwash("branches game.hotwash --json").json()] == ["main", "median-1"]


@pytest.mark.slow
def test_a_read_only_game_opens_for_review(page, open_page):
    open_page(skirmish(), writable=False)
    expect(page.locator(".orders")).to_contain_text("read-only")
    expect(counter(page, "red-3")).to_have_attribute("data-place", "h4")
    expect(page.get_by_role("button", name=re.compile("Dispute|Umpire"))).to_have_count(0)


@pytest.mark.slow
def test_a_sides_report_opens_at_its_first_screen_and_a_link_to_a_moment_at_the_replay(page, folder):
    create_file(folder / "game.hotwash", skirmish().rows())
    hotwash("report game.hotwash -o report.html --games 0 --as blue")
    address = (folder / "report.html").as_uri()
    page.goto(address)
    expect(counter(page, "blue-1")).to_be_attached()
    assert (page.url, page.evaluate("() => scrollY")) == (address, 0)
    page.goto("about:blank")
    page.goto(f"{address}#at=t2")
    page.wait_for_function("() => scrollY > 0")


@pytest.mark.slow
def test_the_report_replays_offline_with_no_request_and_no_error(page, folder):
    create_file(folder / "game.hotwash", skirmish(name=MARKUP).rows())
    hotwash("branch game.hotwash bolder --at t2")
    hotwash("do game.hotwash --branch bolder move red-3 a8")
    hotwash("note", "game.hotwash", "t2", MARKUP)
    hotwash("report game.hotwash -o report.html --games 0")
    logged, address = [], (folder / "report.html").as_uri()
    page.on("console", lambda message: logged.append(message.text))
    page.on("request", lambda request: request.url.startswith((address, "data:")) or logged.append(request.url))
    page.context.set_offline(True)
    page.goto(address)
    page.locator("#points a.event").first.click()
    expect(page.locator(".caption")).to_contain_text("+3 to Blue")
    expect(page.locator(".why .rule")).to_be_visible()
    page.get_by_label("Line").first.select_option("bolder")
    expect(counter(page, "red-3")).to_have_attribute("data-place", "a8")
    expect(counter(page, "blue-1")).to_have_attribute("data-place", "c3")
    page.get_by_role("link", name="Compare the two.").click()
    expect(page.locator(".differences")).to_contain_text("3 at a8")
    expect(page.locator("#disputes-and-notes")).to_contain_text(MARKUP)
    assert (page.locator("img").count(), logged) == (0, [])
