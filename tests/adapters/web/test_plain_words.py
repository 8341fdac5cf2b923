"""The audit, the luck and the files of a game's page, in a player's words."""

import pytest

from hotwash.adapters.reports.appendices import receipt_and_rules
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.viewer.luck import luck_charts
from hotwash.adapters.web.results import audited
from hotwash.replays.correction.correct import correct
from hotwash.replays.disputes import chances
from hotwash.replays.disputes.audit import audit
from hotwash.replays.disputes.cautions import cautions
from hotwash.replays.log.journal import SettingsChanged
from hotwash.replays.play import answering, branching
from tests.adapters.web.server import serving
from tests.disputed_games import AMBUSH, LATER, raid, return_fire


def corrected():
    log = raid(AMBUSH, "chalk-4-heavy fire clump-6 1 4")
    branching.undo(log, log.line(), "Wrong team", "Ann")
    for words in LATER:
        answering.do(log, log.line(), words)
    correct(log, log.line(), return_fire(log), "1 4", "fixed", author="Cy", reason="It was a 4")
    branching.promote(log, log.line("fixed"))
    return log


def test_the_audit_leads_with_a_sentence_for_each_undo_and_correction_and_loses_nothing():
    log = corrected()
    found = audited(log, log.line(), None)
    correction, undo = found["cautions"]
    assert all(words in correction for words in ("A correction (Cy)", "It was a 4"))
    assert all(words in undo for words in ("Dice were thrown away", "Undo (Ann)", "Wrong team"))
    assert set(cautions(audit(log, log.line()), 0)) <= {*found["cautions"], *found["folded"]}


def test_the_report_sends_a_receipt_to_the_page_and_to_the_command():
    log = raid()
    said = str(list(receipt_and_rules(log, log.line(), log.line().state())))
    assert all(words in said for words in ("Verify, under Files", "hotwash verify --receipt"))


def test_luck_opens_on_the_tables_dice_and_names_places():
    log = raid()
    line = log.line()
    found = chances.luck(log, line, None)
    charts = luck_charts(line.state(), found)
    assert charts["faces"][0]["title"].endswith("d6, thrown at the table")
    places = {r["result"] for rule in found["rules"] for r in rule["results"]} & set(line.opening.map.places)
    drawn = "".join(chart["chart"] for chart in charts["results"])
    assert places
    assert all(line.opening.map.name(place) in drawn for place in places)


@pytest.mark.long
def test_the_page_marks_a_bots_side_names_downloads_after_the_game_and_folds_the_audit(page, folder):
    log = corrected()
    log.record(lambda: [SettingsChanged(bots={"militia": "sensible"})])
    create_file(folder / "Club night.hotwash", log.rows())
    with serving("Club night.hotwash") as address:
        page.goto(f"{address}#as=nobody")
        page.get_by_role("button", name="Militia (played by a bot)").wait_for()
        page.get_by_role("button", name="US", exact=True).wait_for()
        page.get_by_role("button", name="The umpire").click()
        page.get_by_role("button", name="Files").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Whole game").click()
        assert download.value.suggested_filename == "Club-night.jsonl"
        page.get_by_role("button", name="Audit").click()
        page.get_by_text("A correction (Cy)").wait_for()
        assert not page.get_by_text("Carried over from").first.is_visible()
        page.get_by_text("in detail").click()
        page.get_by_text("Carried over from").first.wait_for()
