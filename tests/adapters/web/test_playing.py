"""The screen for playing, in a real browser."""

import pytest
from playwright.sync_api import expect

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import new_log
from hotwash.replays.play import answering
from tests.adapters.web.games import skirmish
from tests.adapters.web.gestures import choose, click_place, click_unit, counter, point_in, press, prompt, settle

pytestmark = pytest.mark.long


def raid(words="", **settings):
    log = new_log("gothic-serpent", **settings)
    answering.do(log, log.line(), f"front front back back {words}")
    return log


def logged(kind):
    return [event for event in hotwash("log game.hotwash --json").lines() if event["type"] == kind]


def typed_faces():
    return [roll["faces"] for roll in logged("dice_rolled") if roll["source"] == "typed"]


def test_faces_reach_the_roll_from_anywhere_and_one_die_can_be_taken_back(page, open_page):
    open_page(raid(dice="typed"))
    press(page, "Zoom in (+)")
    page.keyboard.type("3 4 5\n")
    expect(page.locator(".notice")).to_contain_text("'3 4 5' is not a roll of 2d6")
    page.keyboard.press("Escape")
    for face in (6, 5):
        page.locator(".pad button").nth(face - 1).click()
    page.keyboard.press("Enter")
    expect(page.locator(".orders")).to_contain_text("Which team acts next?")
    expect(page.locator(".notice")).to_be_empty()
    assert typed_faces() == [[6, 5]]
    press(page, "Undo")
    expect(page.get_by_role("radio", name="Take back the roll of 6 5")).to_be_checked()
    page.get_by_label("Reason").fill("Misread")
    press(page, "Take it back")
    expect(page.locator(".pad")).to_be_visible()
    assert typed_faces() == []
    assert [choice["choice"] for choice in logged("choice_made")] == ["front", "front", "back", "back"]


def test_an_open_dialog_does_not_take_back_a_newer_order(page, open_page):
    open_page(skirmish())
    press(page, "Undo")
    expect(page.get_by_role("dialog")).to_be_visible()
    hotwash("do game.hotwash move red-1 g2")
    expect(counter(page, "red-1")).to_have_attribute("data-place", "g2")
    page.get_by_label("Reason").fill("Mine")
    press(page, "Take it back")
    expect(page.locator(".refusal")).to_contain_text("nothing was written")
    assert len(hotwash("branches game.hotwash --json").json()) == 1


def test_the_newest_line_of_the_log_is_the_end_and_the_step_buttons_are_near(page, open_page):
    open_page(skirmish())
    while not page.locator(".transport :focus").count():
        assert not page.locator(":is(.sidebar, .map-panel, .tabs):focus-within").count()
        page.keyboard.press("Tab")
    page.locator(".log .entry").last.click()
    choose(page, "end-phase")
    expect(page.locator(".clock")).to_contain_text("Combat")
    assert len(hotwash("branches game.hotwash --json").json()) == 1


def test_the_umpire_drags_a_counter_and_edits_by_name(page, open_page):
    open_page(new_log())
    press(page, "Show the whole map (0)")
    counter(page, "blue-1").hover()
    page.mouse.down()
    page.mouse.move(*point_in(page, "d4"), steps=3)
    page.mouse.up()
    expect(page.get_by_label("Reason")).to_be_focused()
    page.keyboard.type("Knocked\n")
    expect(counter(page, "blue-1")).to_have_attribute("data-place", "d4")
    for edit, choices, texts in (
        ("Change a unit", {"Unit": "Blue 1"}, {"Name": "Old Guard", "Strength": "7"}),
        ("Add or change a casualty", {"Casualty, or": "Old Guard", "State": "Dead"}, {}),
        ("Set a marker", {}, {"Name": "Thick smoke", "Value": "2"}),
        ("Award points", {"Side": "Red"}, {"Points": "4"}),
    ):
        press(page, "Umpire")
        page.get_by_role("combobox", name="Edit").select_option(label=edit)
        for name, label in choices.items():
            page.get_by_role("dialog").get_by_role("combobox", name=name).select_option(label=label)
        for name, text in texts.items():
            page.locator(".edit-fields").get_by_label(name).first.fill(text)
        page.get_by_label("Reason").fill("As at the table")
        press(page, "Make the edit")
        expect(page.get_by_role("dialog")).to_have_count(0)
    shown = hotwash("show game.hotwash --json").json()
    (unit,) = (unit for unit in shown["units"] if unit["id"] == "blue-1")
    assert (unit["name"], unit["strength"], unit["place"], shown["vp"]["red"]) == ("Old Guard", 6, "d4", 4)
    assert [(marker["marker"], marker["value"]) for marker in logged("marker_changed")] == [("thick-smoke", 2)]


def test_a_target_out_of_sight_can_be_allowed_there_and_then(page, open_page):
    page.set_viewport_size({"width": 1280, "height": 800})
    open_page(raid())
    assert counter(page, "chalk-3-alpha").bounding_box()["width"] >= 32
    assert page.locator(".orders").evaluate("(panel) => panel.scrollHeight <= panel.clientHeight")
    press(page, "Show the whole map (0)")
    click_unit(page, "chalk-3-alpha")
    click_unit(page, "clump-7")
    press(page, "Allow it anyway")
    page.keyboard.type("Through the alley\n")
    expect(page.locator(".log")).to_contain_text("Chalk 3 Alpha fires at Clump 7")
    (edit,) = logged("umpire_edited")
    assert (edit["words"], edit["reason"]) == (["allow", "chalk-3-alpha", "clump-7"], "Through the alley")


def test_a_standing_answer_outlasts_a_reload(page, open_page):
    open_page(new_log("gothic-serpent"))
    page.get_by_text("Always answer this way").click()
    page.get_by_role("combobox", name="Who").select_option(label="All of US")
    page.get_by_role("combobox", name="Answer", exact=True).select_option(label="Back")
    press(page, "Stop asking")
    expect(page.locator(".orders")).to_contain_text("Which team acts next?")
    assert [(choice["choice"], choice["by"]) for choice in logged("choice_made")] == [("back", "standing")] * 4
    page.reload()
    press(page, "Bots and dice")
    expect(page.get_by_role("checkbox", name="always back")).to_be_checked()


def test_a_seated_bot_still_plays_after_a_reload(page, open_page):
    open_page(new_log("angola"), "#as=communist")
    press(page, "Bots and dice")
    page.get_by_label("Anti-Communist: player").select_option("sensible")
    press(page, "Play on")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    choose(page, "pass")
    expect(page.locator(".clock")).not_to_contain_text("Operation chits")
    assert {c["by"] for c in logged("choice_made") if c["side"] == "anti-communist"} - {"rule"} == {"sensible"}


def test_what_is_no_longer_true_goes_from_the_screen(page, open_page):
    open_page(skirmish())
    page.route("**/api/pulse*", lambda route: route.abort())
    expect(page.locator(".notice")).to_contain_text("not answering")
    page.unroute("**/api/pulse*")
    expect(page.locator(".notice")).to_be_empty()
    counter(page, "blue-2").hover()
    expect(page.locator(".pointer-name .face")).to_have_count(1)
    hotwash("do game.hotwash remove blue-2")
    expect(page.locator(".pointer-name .face")).to_have_count(0)


def test_a_view_chosen_while_a_line_loads_keeps_that_line(page, open_page):
    open_page(skirmish())
    hotwash("branch game.hotwash bolder --at t2")
    expect(page.get_by_label("Line", exact=True)).to_contain_text("bolder")
    held = []
    page.route("**/api/outlook*", lambda route: held.append(route), times=1)
    page.get_by_label("Line", exact=True).select_option("bolder")
    page.get_by_label("View", exact=True).select_option("blue")
    while not held:
        settle(page)
    held[0].continue_()
    page.wait_for_url("**branch=bolder*as=blue")
    assert prompt(page) == "What happens next?"


def test_a_roll_left_to_the_engine_keeps_the_destination_and_what_is_still_to_do(page, open_page):
    page.set_viewport_size({"width": 1280, "height": 800})
    open_page(raid("1 1", dice="typed"))
    page.get_by_text("Always answer this way").click()
    expect(page.get_by_role("button", name="Stop asking")).to_be_in_viewport(ratio=1)
    choose(page, "chalk-2")
    expect(page.locator(".orders")).to_contain_text("Chalk 2: what is the order?")
    press(page, "Show the whole map (0)")
    click_place(page, "e4e")
    expect(page.locator(".pad")).to_be_visible()
    page.get_by_text("Always answer this way").click()
    page.get_by_role("combobox", name="Who").select_option(label="All of US")
    press(page, "Stop asking")
    expect(counter(page, "chalk-2-command")).to_have_attribute("data-place", "olympic-e")
    expect(page.locator(".plan")).to_contain_text("Still to do. Chalk 2 Heavy, Chalk 2 Alpha, Chalk 2 Bravo:")


def test_a_notice_stays_over_the_map(page, open_page):
    page.set_viewport_size({"width": 1280, "height": 800})
    open_page(raid("chalk-3-alpha hold"))
    press(page, "Undo")
    press(page, "Take it back")
    expect(page.locator(".notice")).to_contain_text("Undone")
    notice, area = (page.locator(part).bounding_box() for part in (".notice", ".map-panel"))
    assert area["x"] <= notice["x"] <= area["x"] + area["width"] - notice["width"]


def test_no_question_is_on_show_while_an_allowed_order_is_given_and_early_keys_do_not_stop_it(page, open_page):
    open_page(raid("1 1", dice="typed"))
    press(page, "Show the whole map (0)")
    click_unit(page, "chalk-3-alpha")
    click_unit(page, "clump-7")
    press(page, "Allow it anyway")
    held = []
    page.route("**/api/answer*", lambda route: held.append(route), times=1)
    page.keyboard.type("Through the alley\n")
    while not held:
        expect(page.locator(".busy")).to_contain_text("Giving Chalk 3 Alpha the order")
    expect(page.locator(".orders .headline")).to_be_hidden()
    page.keyboard.type("3")
    held[0].continue_()
    press(page, "Go on")
    assert prompt(page).startswith("Chalk 3 Alpha fires at Clump 7")
    assert typed_faces() == [[1, 1]]


def test_a_list_in_the_umpires_form_is_read_and_typed_with_spaces(page, open_page):
    open_page(raid())
    press(page, "Umpire")
    page.get_by_role("combobox", name="Edit").select_option(label="Change a unit")
    page.get_by_role("dialog").get_by_role("combobox", name="Unit").select_option(label="Chalk 3 Bravo")
    expect(page.get_by_label("Weapons")).to_have_value("saw, law")
    page.get_by_label("Weapons").fill("law, saw")
    page.get_by_text("Give it another trait").click()
    page.get_by_label("Trait", exact=True).fill("Thirsty")
    page.get_by_label("Reason").fill("As at the table")
    press(page, "Make the edit")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert logged("umpire_edited")[0]["words"] == ["change", "chalk-3-bravo", "weapons=law,saw", "thirsty=yes"]


def test_a_move_and_its_roll_can_be_taken_back_together(page, open_page):
    open_page(raid("1 1 chalk-3-alpha move 1 2 d5a", dice="typed"))
    press(page, "Undo")
    page.get_by_role("radio", name="“Chalk 3 Alpha: move”, and all that came of it").check()
    expect(page.get_by_label("Reason")).to_have_attribute("required", "")
    page.get_by_label("Reason").fill("Wrong team")
    press(page, "Take it back")
    expect(page.locator("[data-word=chalk-3-alpha]")).to_be_visible()
    assert typed_faces() == [[1, 1]]
