"""Trying another number for a rule in the page, and adopting it."""

import pytest
from playwright.sync_api import expect

from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.web.rule_values import rule_values
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.amendments import Amendment
from tests.adapters.web.test_server import client_for, post
from tests.disputed_games import raid

RANGERS = "target_numbers.ranger"
CHANGE = "Target numbers \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} Ranger is 5, not 4"


def test_a_table_is_offered_and_the_map_is_not():
    keys = {value["key"] for value in rule_values(new_log("angola").line().opening)}
    assert {"turns", "combat.cut_off", "combat.assault.columns.0.results"} <= keys
    assert not any(key.startswith("map.") for key in keys)


def test_a_row_with_no_name_goes_by_how_it_begins():
    values = rule_values(new_log("dimmetrus").line().opening)
    names = {value["key"]: value["name"] for value in values}
    assert "No. 1 (up to 12)" in names["shooting.ranges.0.need"]
    assert not any(key.startswith("buildings.") for key in names)


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["gothic-serpent", "dimmetrus", "space-marines", "st-nazaire", "angola", "patrol"])
def test_no_kind_of_number_is_offered_that_a_game_under_way_cannot_change(scenario):
    opening, refusals = new_log(scenario).line().opening, []
    numbers = [value for value in rule_values(opening) if not isinstance(value["value"], str)]
    for value in {(value["part"], value["key"].rpartition(".")[2]): value for value in numbers}.values():
        other = not value["value"] if isinstance(value["value"], bool) else value["value"] + 1
        try:
            Amendment({value["key"]: other}).event(opening, "Ann", "Trial")
        except Refused as refusal:
            refusals.append((value["key"], str(refusal)))
    assert [key for key, why in refusals if "under way" in why] == []


def test_trying_a_number_writes_nothing_and_finds_the_miss_that_it_would_make_a_success():
    log = raid()
    before, client = log.rows(), client_for(log)
    first, *_ = post(client, "values/try", key=RANGERS, value=5).json()
    assert "Chalk" in first["following"]
    assert log.rows() == before


@pytest.mark.parametrize(("key", "value", "cause"), [(RANGERS, 9, "Ranger: "), ("map.counter", 1, "no such number")])
def test_a_value_that_cannot_be_is_refused_by_name(key, value, cause):
    log = raid()
    before, client = log.rows(), client_for(log)
    ruling = post(client, "ruling", text="So", question="Why?", remedy="rules", refers_to=key, value=value)
    for reply in (post(client, "values/try", key=key, value=value), ruling):
        assert cause in reply.json()["refused"]
        assert key not in reply.json()["refused"]
    assert log.rows() == before


def test_a_ruling_puts_it_in_force_and_is_told_in_names():
    log = raid()
    client = client_for(log)
    reply = post(client, "ruling", text="So", question="Why?", remedy="rules", refers_to=RANGERS, value=5)
    assert loading.scenario_of(log.line().state().opening).target_numbers.ranger == 5
    shown = client.get("api/outlook").json()
    told = reply.json()["notice"], shown["notes"][-1]["remedy"], shown["reel"]["rows"][-1]["text"]
    assert all(CHANGE in text for text in told)


@pytest.mark.long
def test_the_page_tries_a_number_and_adopts_it(page, open_page):
    open_page(raid())
    page.get_by_role("tab", name="Branches").click()
    page.get_by_role("tabpanel").get_by_role("button", name="Try another number").click()
    page.get_by_label("In place of 4").fill("5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("would change, with the dice as they fell")
    page.get_by_role("button", name="Adopt by a ruling").press("Enter")
    page.get_by_role("button", name="Save the ruling").press("Enter")
    expect(page.locator(".notice")).to_contain_text(CHANGE)
