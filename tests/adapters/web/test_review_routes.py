"""The routes for a review, a retry and a hint."""

import io
import json
import re
from threading import Event

import pytest
from PIL import Image

from hotwash.adapters.reports.debrief import write_report
from hotwash.adapters.web import reviews
from hotwash.adapters.web.routes.review import NO_REVIEW
from hotwash.replays.play import answering, branching, settings
from hotwash.replays.review import swings
from hotwash.replays.review.review import review
from tests.adapters.web.blunders import WALKED_AWAY, in_one_process, race
from tests.adapters.web.games import skirmish
from tests.adapters.web.test_server import client_for
from tests.replays.whatif import wager

pytestmark = pytest.mark.slow


def result(client, path, view=None, **body):
    reply = client.post(f"api/{path}", params=view, json=body)
    assert reply.is_success, reply.text
    client.app.state.session.jobs.get(reply.json()["job"])._thread.join()
    status = client.get(f"api/jobs/{reply.json()['job']}", params=view).json()
    return status["result"] or status["error"]


def asked(client, at, words="", **view):
    reply = client.get("api/retry", params={"at": at, "words": words} | view).json()
    return reply.get("refused") or reply["question"]


def in_report(client):
    packed = re.search(r'id="game">(.*?)</script>', client.get("report").text)[1]
    return json.loads(packed)["lines"]["main"]["analysis"]


@pytest.fixture
def walked(monkeypatch, folder):
    log = race(monkeypatch, folder, WALKED_AWAY)
    return log, client_for(log, write_report=write_report)


@pytest.fixture
def bets(monkeypatch):
    wager.install(monkeypatch)
    in_one_process(monkeypatch)


def test_a_review_is_kept_for_its_view_with_both_orders_drawn_and_goes_into_the_report(walked):
    log, client = walked
    before = log.rows()
    assert in_report(client) is None
    found = result(client, "review", games=400)
    mistake = found["mistakes"][0]
    assert mistake["heading"] == "Turn 1: it cost Blue 20.0 points"
    assert (mistake["played"]["words"], mistake["better"]["words"]) == ("a2", "c2")
    start, west, east = (mistake[role]["points"][k] for role, k in (("played", 0), ("played", 1), ("better", 1)))
    assert west[0] < start[0] < east[0]
    assert (found["curve"][0][1], found["curve"][-1][1]) == (20, 0)
    assert client.get("api/review").json()["analysis"] == in_report(client) == found
    assert client.get("api/review", params={"as": "red"}).json()["analysis"] is None
    assert ", by 20.0" in client.get("api/download", params={"kind": "html"}).text
    assert log.rows() == before


def test_a_mistake_that_repeats_a_worse_one_names_it_and_claims_no_cost_of_its_own(walked, monkeypatch):
    def with_a_repeat(*given, **named):
        found = review(*given, **named)
        worst = found["mistakes"][0]
        return found | {"mistakes": [worst, worst | {"n": worst["n"] + 1, "repeats": worst["n"]}]}

    monkeypatch.setattr(reviews, "review", with_a_repeat)
    first, second = result(walked[1], "review", games=400)["mistakes"]
    assert first["repeats"] is None
    assert second["heading"] == "Turn 1: Blue missed another chance at what mistake 1 lost"
    assert "charged to mistake 1 and not again here" in second["repeats"]


def test_a_review_outlasts_later_play_and_a_stopped_one_but_not_an_undo(bets, monkeypatch):
    log = wager.game("bold 4 safe")
    client = client_for(log)
    found = result(client, "review", games=20)
    answering.do(log, log.line(), "safe")

    def stopped_at_once(*given, runner, **named):
        runner.stop.set()
        return review(*given, runner=runner, **named)

    monkeypatch.setattr(reviews, "review", stopped_at_once)
    assert "stopped early" in result(client, "review", games=20)["cautions"][-1]
    assert client.get("api/review").json()["analysis"] == found
    assert found["length"] < len(log.line())
    assert in_report(client) is None
    for _ in range(2):
        branching.undo(log, log.line(), "A slip")
    assert client.get("api/review").json() == {"refusal": None, "under_way": None, "analysis": None, "undone": True}


def test_a_review_shows_its_first_curve_while_it_runs_and_a_hint_does_not_stop_it(bets, monkeypatch):
    client, drawn, go_on = client_for(log := wager.game("bold 4 safe")), Event(), Event()

    def pausing(*given, on_curve, **named):
        return review(*given, on_curve=lambda points: (on_curve(points), drawn.set(), go_on.wait(60)), **named)

    monkeypatch.setattr(reviews, "review", pausing)
    handle = client.post("api/review", json={"games": 20}).json()
    job = client.app.state.session.jobs.get(handle["job"])
    try:
        assert drawn.wait(60)
        for _ in range(client.app.state.session.jobs.KEPT + 1):
            assert result(client, "hint", at=len(log.line()), games=4)["order"]["role"] == "hint"
        running = client.get("api/review").json()["under_way"]
        assert running["handle"] == handle and len(running["curve"]) > 1
        assert not job.stop.is_set()
    finally:
        go_on.set()


def test_a_retry_is_rated_against_what_was_played_and_writes_nothing(walked):
    log, client = walked
    at = next(n for n, event in enumerate(log.line().events) if getattr(event, "choice", "") == "a2")
    before = log.rows()
    assert {"c2", "hold"} < {option["word"] for option in asked(client, at)["options"]}
    assert asked(client, at, "c2") is None
    assert "g3" in asked(client, at, "g3")
    assert "No order that this view may give" in asked(client, at, **{"as": "red"})
    ratings = [result(client, "rating", at=at, words=words, better="c2") for words in ("c2", "hold", "a2")]
    assert [rating["verdict"] for rating in ratings] == ["best", "better", "unclear"]
    assert ratings[0]["text"] == "Well found. That is the order that the review chose."
    assert ratings[1]["text"].endswith("It gains 10.0 points.")
    assert log.rows() == before


def test_a_retry_goes_on_past_a_roll_even_for_a_side_that_a_bot_now_plays(bets):
    log = wager.game("safe")
    at = next(n for n, event in enumerate(log.line().events) if getattr(event, "choice", "") == "safe")
    settings.change(log, log.line(), bots={"blue": "sensible"})
    client = client_for(log)
    assert asked(client, at)["prompt"] == "Which bet?"
    assert asked(client, at, "bold") is None
    then = asked(client, at, "double")
    assert [option["word"] for option in then["options"]] == wager.PRESS
    assert "A roll comes first" in then["prompt"]
    assert asked(client, at, "double press") is None


def test_a_hint_finds_the_hill(monkeypatch, folder):
    log = race(monkeypatch, folder, "")
    advice = result(client_for(log), "hint", {"as": "blue"}, at=len(log.line()))
    assert advice["order"]["words"] == "c2"
    assert advice["order"]["svg"] and "only what Blue knew" in advice["method"]


def test_a_full_review_is_said_to_take_longer_than_a_quick_one(walked):
    quick, full = walked[1].get("api/review/sizes").json()
    assert full["games"] == 4 * quick["games"]
    assert full["seconds"] > quick["seconds"] > 0


def test_a_game_that_the_players_judge_has_no_review_hint_or_rating():
    client = client_for(skirmish())
    paths = ("review", "hint", "rating")
    refusals = {client.post(f"api/{path}", json={"at": 9, "words": "x"}).json()["refused"] for path in paths}
    assert refusals == {client.get("api/review").json()["refusal"]} == {NO_REVIEW}


def test_the_turning_points_of_release_1_still_come_as_a_job_and_reach_the_report(walked, monkeypatch):
    monkeypatch.setattr(swings, "_default_games", lambda *_: 2)
    _, client = walked
    found = result(client, "swings")
    assert {"title", "verdict", "chart", "thumbnail", "swings", "method"} <= found.keys()
    assert in_report(client)["curve"] == found["curve"]


def test_the_replay_can_be_downloaded(walked):
    replay = Image.open(io.BytesIO(walked[1].get("api/download", params={"kind": "gif"}).content))
    assert (replay.format, replay.is_animated) == ("GIF", True)
