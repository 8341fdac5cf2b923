import os
import random
import re
import shutil
import socket
import subprocess
import time

import httpx
import pytest
from fastapi.testclient import TestClient

from hotwash.adapters.reports.debrief import html_report
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.testing.commands import PROGRAM, hotwash
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.web.app import application, listen
from hotwash.adapters.web.session import Session
from hotwash.replays.disputes import notes
from hotwash.replays.play import answering
from tests.adapters.web.games import skirmish, with_a_secret
from tests.adapters.web.server import head_of

HOME = "http://127.0.0.1:8765"


def client_for(log, **settings):
    return TestClient(application(Session(log, html_report, **settings), 8765), HOME)


def post(client, path, view=None, **body):
    head = head_of(client, **view or {})
    return client.post(f"api/{path}", params=view, json={"head": head, "at": head["length"]} | body)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example:8765"},
        {"Host": "127.0.0.1:8766"},
        {"Host": "127.0.0.1.example:8765"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_neither_read_nor_write(headers):
    log = skirmish()
    client, before = client_for(log), log.rows()
    body = {"head": head_of(client), "at": len(log.line()), "words": "end-phase"}
    assert client.get("api/outlook", headers=headers).status_code == 403
    assert client.post("api/answer", json=body, headers=headers).status_code == 403
    assert log.rows() == before
    assert client.post("api/answer", json=body, headers={"Origin": HOME}).status_code == 200


def test_a_link_from_another_site_opens_the_page():
    assert client_for(skirmish()).get("", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_an_order_is_logged_only_when_it_is_whole():
    log = new_log()
    client, before = client_for(log), len(log.line())
    asked = post(client, "answer", words="move blue-1").json()["question"]
    assert (asked["unit"], len(asked["options"]), len(log.line())) == ("blue-1", 12 * 8 - 1, before)
    assert post(client, "answer", words="move blue-1 c3").json() == {}
    assert log.line().state().units["blue-1"].place == "c3"


@pytest.mark.slow
@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_every_word_that_the_page_is_offered_is_accepted(scenario):
    log, chance, words = new_log(scenario, dice="typed"), random.Random(1), []
    with client_for(log) as client:
        snapshot = client.get("api/outlook").json()
        asked = snapshot["question"]
        for _ in range(25):
            if asked is None:
                break
            words.append(chance.choice([option["word"] for option in asked["options"]] + asked["places"] or ["roll"]))
            head = {"stream": snapshot["stream"], "length": snapshot["reel"]["length"]}
            reply = client.post(
                "api/answer", json={"head": head, "at": head["length"], "words": " ".join(words)}
            ).json()
            assert reply.keys() <= {"question"}, (words, reply)
            if not reply:
                snapshot = client.get(f"api/outlook?stream={head['stream']}&after={head['length']}").json()
                assert snapshot["reel"]["length"] > head["length"]
                words = []
            asked = (reply or snapshot)["question"]


def test_an_open_roll_comes_with_its_odds():
    client = client_for(new_log())
    post(client, "answer", words="roll blue 2d6")
    odds = {row["result"]: row["chance"] for row in client.get("api/outlook").json()["question"]["odds"]}
    assert (odds["2"], odds["7"]) == ("2.8%", "16.7%")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("answer", {"words": "points red 9"}),
        ("auto", {"seats": {"blue": "random"}, "turns": 1}),
        ("undo", {}),
        ("umpire", {"words": "remove red-1", "reason": "Why not"}),
    ],
)
def test_a_stale_request_changes_nothing(path, body):
    log = skirmish()
    client = client_for(log)
    head = head_of(client)
    answering.do(log, log.line(), "points blue 1")
    before = log.rows()
    reply = client.post(f"api/{path}", json={"head": head, "at": head["length"]} | body)
    assert (reply.status_code, log.rows()) == (409, before)
    assert "moved on" in reply.json()["refused"]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("answer", {"words": "move nobody"}, "nobody"),
        ("answer", {"words": "move nobody", "at": 12}, "nobody"),
        ("answer", {"words": "end-phase", "at": 0}, "no event 0"),
        ("answer", {"words": " "}, "Type an answer"),
        ("answer", {"words": 7}, "words"),
        ("answer", {"words": "end-phase", "seats": {"red": "clever"}}, "sensible"),
        ("umpire", {"words": "remove red-1"}, "reason"),
        ("branch", {"name": "main"}, "already"),
        ("note", {"kind": "note", "n": 9999, "text": "Hm"}, "no event 9999"),
        ("note", {"kind": "note", "n": 1, "text": "x" * 10_001}, "limit"),
        ("note", {"kind": "note", "n": 1, "text": "x" * 300_000}, "bytes"),
        ("ruling", {"dispute": 4, "text": "Stands"}, "no dispute"),
        ("whatif", {"games": 0}, "games"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(path, body, cause):
    log = skirmish()
    before, reply = log.rows(), post(client_for(log), path, **body)
    assert 400 <= reply.status_code < 500
    assert cause in reply.json()["refused"]
    assert log.rows() == before


def test_a_page_left_open_on_one_game_cannot_answer_in_another():
    head = head_of(client_for(new_log()))
    reply = client_for(new_log()).post("api/answer", json={"head": head, "at": head["length"], "words": "end-phase"})
    assert reply.status_code == 409


def test_an_edit_may_quote_a_name():
    log = skirmish()
    post(client_for(log), "umpire", words='change blue-1 name="Old Guard"', reason="Renamed")
    assert log.line().state().units["blue-1"].name == "Old Guard"


def test_a_side_gets_no_secret_and_a_server_for_one_side_gives_no_other_view():
    log = with_a_secret("zebra", "b6", 5)
    notes.add(log, log.line(), "note", 1, "Red's own ruse", audience=["red"])
    open_to_all, locked = client_for(log), client_for(log, only="blue")
    for path in ("api/outlook?branch=main", "report?branch=main"):
        assert "Zebra" in open_to_all.get(path).text
        for reply in (open_to_all.get(f"{path}&as=blue"), locked.get(path)):
            assert not any(secret in reply.text.lower() for secret in ("zebra", "own ruse"))
    hidden = next(n for n, event in enumerate(log.line().events, 1) if event.seen_by == ("red",))
    assert "hidden" in locked.get(f"api/why?n={hidden}").json()["refused"]
    assert "--as blue" in locked.get("api/outlook?as=red").json()["refused"]
    assert "Only the umpire" in post(locked, "umpire", words="reveal zebra", reason="Peek").json()["refused"]


def test_a_copy_of_the_one_file_taken_while_the_server_is_idle_has_the_last_move(folder):
    create_file(folder / "game.hotwash", new_log().rows())
    with open_log(folder / "game.hotwash") as log, client_for(log) as client:
        post(client, "answer", words="points blue 7")
        for _ in range(100):
            time.sleep(0.1)
            shutil.copy("game.hotwash", "copy.hotwash")
            if points := hotwash("show copy.hotwash --json", code=None).out.count('"blue": 7'):
                break
        assert points


def test_the_command_serves_on_loopback_in_any_locale_until_it_is_stopped(folder):
    create_file(folder / "partie à deux.hotwash", skirmish(name="Zoë").rows())
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*PROGRAM, "serve", "partie à deux.hotwash", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=plain) as server:
        try:
            address = re.search(rb"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0].decode()
            with httpx.Client(base_url=address, trust_env=False, timeout=30) as client:
                assert "Zoë" in client.get("api/outlook").text
                assert "←" in client.get("static/keys.js").text
        finally:
            server.terminate()


def test_a_port_that_is_taken_is_refused(folder):
    create_file(folder / "game.hotwash", new_log().rows())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in hotwash(f"serve game.hotwash --no-open --port {port}", code=2).err


def test_connections_send_small_replies_at_once():
    with listen(0) as listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as connection:
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_misspelt_edit_is_refused_until_its_box_is_ticked():
    client, edit = client_for(new_log()), {"words": "change blue-1 strenght=2", "reason": "Lost two"}
    assert "Did you mean strength?" in post(client, "umpire", **edit).json()["refused"]
    assert "'strenght' is new" in post(client, "umpire", **edit, new="on").json()["notice"]
