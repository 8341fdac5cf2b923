"""The routes for corrections, rulings, readings, luck and forecasts."""

import pytest

from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.viewer import cards
from hotwash.adapters.web import jobs
from hotwash.adapters.web.routes import whatif
from hotwash.projections.why import Explainer
from hotwash.replays.disputes import notes
from hotwash.replays.play import answering, settings
from tests.adapters.web.test_server import client_for, post
from tests.disputed_games import LATER, played, raid, return_fire
from tests.replays.whatif import wager


@pytest.fixture
def disputed():
    log = raid()
    notes.add(log, log.line(), "dispute", return_fire(log), "It was a 4", author="Rangers")
    return log, client_for(log)


@pytest.fixture
def bets(monkeypatch):
    wager.install(monkeypatch)
    monkeypatch.setattr(jobs, "ProcessRunner", lambda _, *rest: ProcessRunner(1, *rest))
    return wager.game("bold 4 safe")


def finished(client, path, view=None, **body):
    handle = post(client, path, view, **body).json()
    client.app.state.session.jobs.get(handle["job"])._thread.join()
    return handle


def test_accepting_a_correction_makes_it_the_game_and_settles_the_dispute_or_does_neither(disputed):
    log, client = disputed
    proposal, before = {"n": return_fire(log), "answers": ["1,4"]}, log.rows()
    terms = {"code": post(client, "correction/preview", **proposal).json()["code"], "keep": "game", "author": "Cy"}
    assert "no dispute" in post(client, "correction/accept", **proposal, **terms, dispute=2).json()["refused"]
    assert log.rows() == before
    assert post(client, "correction/accept", **proposal, **terms, dispute=1, reason="So it was").is_success
    assert log.line().events[return_fire(log) - 1].faces == (1, 4)
    (ruling,) = notes.notes(log, log.line())[0]["rulings"]
    assert (ruling["author"], ruling["text"], ruling["remedy"]) == ("Cy", "So it was", "branch")


def test_a_side_can_neither_rule_nor_correct_and_signs_with_its_own_name(disputed):
    log, client = disputed
    before, side = log.rows(), {"as": "us"}
    ruled = post(client, "ruling", side, dispute=1, text="I win", remedy="reading", refers_to="clump-target=or-less")
    corrected = post(client, "correction/accept", side, n=return_fire(log), code="", keep="game")
    assert all("Only the umpire" in reply.json()["refused"] for reply in (ruled, corrected))
    assert log.rows() == before
    post(client, "note", side, kind="note", n=3, text="Unsigned")
    assert log.journal.notes[-1].author == log.line().opening.rulebook.sides["us"].name


def test_a_ruling_does_not_drop_a_branch_that_is_named_beside_let_it_stand(disputed):
    log, client = disputed
    reply = post(client, "ruling", dispute=1, text="Hm", remedy="stand", refers_to="fixed")
    assert "fixed" in reply.json()["refused"]
    assert notes.notes(log, log.line())[0]["open"]


def test_another_reading_lists_the_one_shot_that_it_changes():
    """A clump of four threw 1 4. The 4 succeeds only if it may roll its own number."""
    log = raid("chalk-3-alpha fire clump-2 5 6 2 5 1 4", *LATER)
    tried = client_for(log).get("api/reading", params={"name": "clump-target"}).json()
    (moment,) = tried["moments"]["or-less"]
    assert (tried["in_force"], "1 4" in moment["following"], "is hit" in moment["expected"]) == ("under", True, True)


def test_a_reading_is_told_in_its_own_words_and_why_carries_its_id(disputed):
    log, client = disputed
    values = log.line().opening.rulebook.readings["clump-target"].values
    why = client.get("api/why", params={"n": return_fire(log)}).json()
    explained = why["readings"][why["reading_ids"].index("clump-target")]
    assert values["under"] in explained
    ruled = post(client, "ruling", dispute=1, text="So", remedy="reading", refers_to="clump-target=or-less").json()
    shown = client.get("api/outlook").json()
    (row,) = (row for row in shown["reel"]["rows"] if row["kind"] == "umpire")
    told = [ruled["notice"], shown["notes"][-1]["remedy"], row["text"]]
    assert all(values["or-less"].rstrip(".") in text for text in told)
    assert not any("clump-target" in text for text in [explained, *told])


def test_a_seated_bot_plays_on_in_a_new_branch_and_after_a_correction():
    log = raid()
    n, client = return_fire(log), client_for(log)
    settings.change(log, log.line(), bots={"us": "sensible"}, dice={"us": "engine"})
    proposal = {"n": n, "answers": ["1,4"]}
    code = post(client, "correction/preview", **proposal).json()["code"]
    corrected = post(client, "correction/accept", **proposal, code=code, keep="branch").json()
    for reply in (corrected, post(client, "branch", name="again", at=2).json()):
        line = log.line(reply["branch"])
        length = len(line)
        answering.resume(log, line)
        assert len(log.line(line.name)) == length > 3


def test_luck_draws_each_face_and_puts_loaded_dice_first():
    log = played("roll blue 2d6 1 2", *["roll red 3d6 6 6 6"] * 10)
    loaded, few = client_for(log).get("api/luck").json()["faces"]
    assert (loaded["verdict"], few["verdict"]) == ("suspect", "too-few")
    assert "6: 30, against 5.0 expected" in loaded["chart"]


def test_a_game_that_the_players_judge_gets_no_forecast():
    client = client_for(played("move blue-1 c3"))
    refusals = [post(client, path, games=2).json()["refused"] for path in ("whatif", "swings")]
    assert refusals == [client.get("api/forecasts").json()["refusal"]] * 2 == [whatif.NO_FORECASTS] * 2


def test_a_run_is_kept_once_and_never_from_another_servers_job_or_view(bets):
    earlier, client = finished(client_for(bets), "whatif", games=3), client_for(bets)
    handle = finished(client, "whatif", games=3)
    assert earlier["job"] == handle["job"]
    assert client.get("api/forecasts").json()["whatif"] == handle

    def keep(job, **view):
        return client.post(f"api/jobs/{job['job']}/keep", params=job | view, json={"index": 0, "run": "worst"})

    assert not keep(earlier).is_success
    assert not keep(handle, **{"as": "red"}).is_success
    assert [keep(handle).json()["branch"] for _ in range(2)] == ["worst-1", "worst-1"]
    assert list(bets.journal.names) == ["main", "worst-1"]


def test_a_promoted_branch_is_not_listed_beside_the_main_line_that_it_is():
    client = client_for(played("move blue-1 c3"))
    post(client, "branch", name="bolder")
    post(client, "promote", name="bolder")
    assert [line["name"] for line in client.get("api/outlook").json()["branches"]] == ["main", "old-main-1"]


def test_compare_warns_of_fresh_dice_on_a_branch_under_another_reading():
    log = raid()
    client = client_for(log)
    post(client, "branch", name="other", at=return_fire(log) - 1, reading="clump-target=or-less")
    answering.do(log, log.line("other"), "6 6")
    assert "may be luck" in client.get("api/compare", params={"other": "other"}).json()["caution"]


def test_why_sends_all_that_followed():
    found = Explainer(played("move blue-1 c3").line().events, None).why(3)
    effects = [{"n": n, "text": "Something follows."} for n in range(4, 44)]
    assert cards.why(found | {"followed": effects})["followed"] == effects
