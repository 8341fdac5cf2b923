"""Corrections, readings, rulings, luck, comparing and what-ifs, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.adapters.web import jobs
from hotwash.projections.narrative import narrate, story
from hotwash.replays.disputes import notes
from hotwash.replays.play import answering, branching
from tests.adapters.web.gestures import press
from tests.disputed_games import AMBUSH, LATER, find, played, raid, return_fire


def type_in(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).click()
    page.keyboard.type(text)


def main_rolls(rule):
    events = hotwash("log game.hotwash --json").lines()
    return [event["faces"] for event in events if (event["type"], event["rule"]) == ("dice_rolled", rule)]


def disputed():
    log = raid()
    notes.add(log, log.line(), "dispute", return_fire(log), "The second die was a 4.", author="Rangers")
    return log


@pytest.mark.slow
def test_a_die_is_corrected_made_the_game_and_its_dispute_settled_in_one_act(page, open_page):
    log = disputed()
    open_page(log, f"#at={return_fire(log)}")
    press(page, "Correct this")
    expect(page.get_by_role("textbox", name="The faces")).to_be_focused()
    page.keyboard.type("1 4\n")
    expect(page.locator("dialog .effects")).to_contain_text("Nobody is hit")
    expect(page.locator("dialog .effects")).to_contain_text("Stays: 3 orders, 3 rolls")
    type_in(page, "Umpire's name", "Cy\n")
    expect(page.locator(".notice")).to_contain_text("Dispute 1 is settled")
    assert main_rolls("fire") == [[5, 6], [1, 4], [2, 3]]
    assert [ruling["author"] for ruling in hotwash("notes game.hotwash --json").json()[0]["rulings"]] == ["Cy"]


@pytest.mark.long
def test_a_correction_asks_for_the_roll_that_nobody_made_and_writes_the_dice_that_it_showed(page, open_page):
    log = raid("chalk-3-alpha fire clump-2 5 6 2 5 5 6 6 6", *LATER)
    open_page(log, f"#at={return_fire(log)}")
    press(page, "Correct this")
    for _ in range(2):
        page.locator("dialog .pad button").first.click()
    page.keyboard.press("Enter")
    expect(page.locator("dialog .asks")).to_contain_text("treats its casualty")
    expect(page.locator("dialog .warning")).to_contain_text("left behind")
    page.locator("dialog").get_by_role("button", name="Roll for me").dblclick()
    expect(page.locator("dialog .asks")).to_contain_text("on record as the branch corrected-1")
    shown = page.locator("dialog h3:text('Rolled anew') + ul").inner_text()
    press(page, "Accept")
    expect(page.locator(".notice")).to_contain_text("now the game")
    assert "{} {}".format(*main_rolls("medic")[-1]) in shown


@pytest.mark.long
def test_an_order_is_corrected_by_names_and_not_written_once_the_game_has_moved_on(page, open_page):
    log = played("move blue-1 c3", "move red-1 g2")
    open_page(log, f"#at={find(log.line().events, 'choice_made')}")
    press(page, "Correct this")
    for name in ("Move", "Blue 2"):
        page.locator("dialog").get_by_role("button", name=re.compile(f"^{name}")).click()
    expect(page.locator("dialog .asks")).to_contain_text("Where does Blue 2 go?")
    page.keyboard.type("d4\n")
    expect(page.locator("dialog .effects")).to_contain_text("Blue 2 moves from a6 to d4")
    hotwash("do game.hotwash end-phase")
    press(page, "Accept")
    expect(page.locator("dialog")).to_contain_text("moved on")
    assert len(hotwash("branches game.hotwash --json").json()) == 1


@pytest.mark.long
def test_the_other_reading_lists_its_moments_and_is_kept_with_the_same_dice_or_adopted(page, open_page):
    log = raid("chalk-3-alpha fire clump-2 5 6 2 5 1 4", *LATER)
    open_page(log, f"#at={return_fire(log)}")
    trial = page.locator(".reading", has_text="clump").get_by_role("button", name="Try the other reading").first
    trial.click()
    expect(page.locator("dialog")).to_contain_text("1 moment would change")
    page.locator("dialog .about").click()
    expect(page.locator(".inspector .headline")).to_contain_text("1 4")
    trial.click()
    press(page, "Adopt by a ruling")
    press(page, "Save the ruling")
    expect(page.locator(".notice")).to_contain_text("from now on")
    hotwash("undo game.hotwash --why Hasty")
    page.reload()
    trial.click()
    press(page, "Keep as a branch, with the same dice")
    type_in(page, "The faces", "1 1\n")
    expect(page.locator("dialog .effects")).to_contain_text("Stays")
    expect(page.locator("dialog .asks")).not_to_contain_text("Needs an answer")
    press(page, "Accept")
    page.wait_for_url("**branch=other-reading-1*")
    kept = [e for e in hotwash("log game.hotwash --branch other-reading-1 --json").lines() if e["rule"] == "fire"]
    assert [e["faces"] for e in kept if e["type"] == "dice_rolled"] == main_rolls("fire")


@pytest.mark.long
def test_a_ruling_is_signed_by_the_umpire_can_be_amended_and_is_not_offered_to_a_side(page, open_page):
    log = raid()
    open_page(log, f"#at={return_fire(log)}")
    press(page, "Dispute")
    type_in(page, "What is in dispute?", "Cocked die")
    type_in(page, "Your name", "Rangers\n")
    press(page, "Give a ruling")
    type_in(page, "Ruling", "It was flat.")
    press(page, "Save the ruling")
    press(page, "Amend the ruling")
    type_in(page, "Umpire's name", "Cy\n")
    expect(page.locator("article.ruling small")).to_have_text(["game master", "Cy"])
    page.goto(f"{page.url}&as=us")
    expect(page.get_by_role("button", name=re.compile("ruling|Correct"))).to_have_count(0)
    expect(page.locator("article.ruling")).to_have_count(2)


@pytest.mark.long
def test_arrow_keys_change_tabs_and_leave_the_cursor_and_luck_leads_with_its_verdict(page, open_page):
    open_page(played(*["roll red 3d6 6 6 6"] * 10), "#at=t1")
    heading = page.locator(".inspector h2").text_content()
    page.get_by_role("tab", name="Log").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".analysis")).to_contain_text("its orders cannot be judged")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".whatif")).to_contain_text("a forecast would mean nothing")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("tab", name="Luck", selected=True)).to_be_focused()
    expect(page.locator(".luck > :first-child")).to_contain_text("hard to put down to chance")
    expect(page.locator(".luck figure").first.locator("rect")).to_have_count(6)
    expect(page.locator(".inspector h2")).to_have_text(heading)


@pytest.mark.long
@pytest.mark.parametrize("address", ["#branch=main&compare=short&at=end", "#branch=short&compare=main&at=end"])
def test_a_line_that_stops_in_mid_turn_is_compared_with_the_same_point_of_the_other(page, open_page, address):
    log = played("move blue-1 c3", "casualty red-1 wounded", "move red-1 g2", "points red 5", "end-phase", "end-phase")
    short = branching.branch(log, log.line(), find(log.line().events, "choice_made") - 1, "short")
    answering.do(log, short, "move blue-1 d4 casualty blue-2 dead")
    open_page(log, address)
    differences = page.locator(".differences")
    expect(differences).to_contain_text("short: Not over. It stops in turn 1.")
    assert sorted(differences.locator("tr", has_text="Red: Wounded").locator("td").all_inner_texts()) == ["0", "1"]
    expect(differences.locator("tr", has_text="Red 1")).not_to_contain_text("g2")
    expect(differences.locator("tr", has_text="Turn 1")).not_to_contain_text("5")


@pytest.mark.long
def test_why_says_that_it_could_not_be_looked_up_and_fills_in_once_it_can_be(page, open_page):
    page.route("**/api/why*", lambda route: route.abort())
    log = raid()
    open_page(log, f"#at={return_fire(log)}")
    expect(page.locator(".why")).to_contain_text("could not be looked up")
    page.unroute("**/api/why*")
    expect(page.locator(".why .roll")).to_be_visible()


@pytest.mark.long
def test_a_sides_what_if_starts_before_the_clicked_order_and_can_be_stopped_after_a_reload(
    page, open_page, monkeypatch
):
    monkeypatch.setattr(jobs, "ProcessRunner", lambda _, *rest: ProcessRunner(1, *rest))
    log = log_of(generated("dimmetrus")[:400])
    order = next(
        n
        for n in range(300, 400)
        if (getattr(event := log.line().events[n - 1], "by", ""), getattr(event, "side", ""))
        == ("sensible", "coalition")
        and log.line().events[n - 2].type != "choice_made"
    )
    open_page(log, f"#at={order}&as=coalition")
    page.get_by_role("tab", name="What if").click()
    expect(page.locator(".whatif h3").first).to_have_text("In place of this order")
    page.get_by_label("Games each").click()
    page.keyboard.press("End")
    page.keyboard.type("000\n")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    page.get_by_role("tab", name="What if").click()
    press(page, "Stop")
    *_, before = story(narrate(log.line().events, "coalition", stop=order - 1))
    expect(page.locator(".whatif")).to_contain_text(f"From event {before.first.n} of main")


@pytest.mark.long
def test_on_a_phone_a_tab_stays_in_sight_and_the_question_comes_back_after_a_correction(page, open_page):
    page.set_viewport_size({"width": 390, "height": 844})
    open_page(raid(AMBUSH))
    page.get_by_role("tab", name="Log").click()
    expect(page.get_by_role("tabpanel")).to_be_in_viewport(ratio=0.5)
    page.locator(".tabs").get_by_text("is down to").last.click()
    press(page, "Correct the roll")
    type_in(page, "The faces", "6 6\n")
    expect(page.locator("dialog .effects")).to_contain_text("Was")
    press(page, "Accept")
    expect(page.locator(".notice")).to_contain_text("now the game")
    assert main_rolls("fire")[-1] == [6, 6]
    expect(page.get_by_role("region", name="Orders").get_by_role("status").first).to_be_in_viewport()


@pytest.mark.long
def test_a_reading_that_is_adopted_from_the_list_does_not_settle_the_dispute_at_the_cursor(page, open_page):
    log = disputed()
    open_page(log, f"#at={return_fire(log)}")
    page.get_by_role("tab", name="Branches").click()
    press(page, "Try another reading")
    page.locator(".doubts button").last.click()
    page.get_by_role("button", name="Adopt by a ruling").first.click()
    press(page, "Save the ruling")
    expect(page.locator(".notice")).to_contain_text("from now on")
    assert [len(note["rulings"]) for note in hotwash("notes game.hotwash --json").json()] == [0, 1]
