"""A what-if's plan, built in a real browser with no id typed."""

import pytest
from playwright.sync_api import expect

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.replays.play.positions import position
from tests.adapters.web import screens
from tests.adapters.web.gestures import press
from tests.replays.whatif.test_plans import raid


def fill_in(page, **fields):
    for name, value in fields.items():
        control = page.locator(f"dialog [name={name}]")
        if value.isdigit():
            control.fill(value)
        else:
            control.select_option(label=value)


def begin(page, plan, what):
    page.get_by_role("group", name=plan).get_by_role("button", name=what).click()
    expect(page.locator("dialog")).to_be_visible()


def add(page):
    press(page, "Add to the plan")
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.long
@pytest.mark.parametrize(("width", "height"), [(390, 844), (820, 1180), (1280, 800)])
def test_two_plans_are_built_from_forms_and_give_what_the_command_gives(page, open_page, width, height):
    screens.prepare(page.context)
    page.set_viewport_size({"width": width, "height": height})
    open_page(raid())
    page.get_by_role("tab", name="What if").click()

    begin(page, "Or try a plan", "Add a later order")
    fill_in(page, unit="The convoy", what="Stay where it is", lasts="Until a later turn", until="1")
    press(page, "Add to the plan")
    expect(page.locator("dialog .refusal")).to_have_text(
        "It would end before it began, since turn 1 is not after turn 1."
    )
    fill_in(page, until="6")
    add(page)
    begin(page, "Plan 1", "Add a later order")
    fill_in(page, unit="The convoy", what="Leave", turn="6")
    faults = screens.faults(page.locator("dialog"), "a later order")
    add(page)

    begin(page, "Another plan", "Add an umpire's edit")
    fill_in(page, unit="Chalk 4", place="Olympic Street C")
    faults += screens.faults(page.locator("dialog"), "an edit in a plan")
    add(page)
    page.locator(".order-builder").get_by_role("button", name="Done").click()
    page.get_by_role("group", name="Plan 2").get_by_role("button", name="Begin it with “Done”").click()
    expect(page.get_by_role("group", name="Plan 2")).to_contain_text("First: Done")
    faults += screens.faults(page.locator(".whatif"), "two plans")

    page.get_by_label("Games each").fill("2")
    press(page, "Run")
    expect(page.locator(".plan-outcomes").last).to_contain_text(
        "move Chalk 4 to Olympic Street C. Made in 2 of 2 games"
    )
    page.locator(".whatif .headline").evaluate("(verdict) => verdict.scrollIntoView()")
    assert faults + screens.faults(page.locator(".whatif"), "the plans' results", keyboard=False) == []
    convoy = "until t6: convoy stay; from t6: convoy leave"
    typed = hotwash(
        f"whatif game.hotwash -n 2 --workers 1 --try '{convoy}' --try 'umpire: move chalk-4 olympic-c; done'"
    )
    expect(page.locator(".whatif .headline")).to_have_text(
        typed.out.splitlines()[1].replace(' "', " “").replace('"', "”")
    )


@pytest.mark.long
def test_a_side_plans_only_for_its_own_units_in_a_homebrew_game(page, open_page):
    whole = log_of(generated("frontier"))
    log = log_of(whole.line().events[: position(whole, whole.line(), "t1")])
    open_page(log, "#as=west")
    page.get_by_role("tab", name="What if").click()
    begin(page, "Or try a plan", "Add a later order")
    offered = page.locator("dialog [name=unit] option").evaluate_all("(all) => all.map((one) => one.value)")
    units = log.line().state().units
    assert {units[unit].side for unit in offered if unit in units} == {"west"}
    fill_in(page, unit="Foresters", place="Silver Hill", turn="2")
    add(page)
    page.get_by_label("Games each").fill("2")
    press(page, "Run")
    expect(page.locator(".plan-outcomes")).to_contain_text("From turn 2 on, Foresters: head for Silver Hill. Given in")
