"""What a side may not do, and what it is not told when something fails."""

from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from hotwash.adapters import api
from hotwash.adapters.reports.debrief import html_report
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import file_of, new_log
from hotwash.adapters.web.app import application
from hotwash.adapters.web.session import Session
from hotwash.replays.play import answering
from tests import hill
from tests.adapters.web.games import with_a_secret
from tests.adapters.web.server import head_of
from tests.adapters.web.test_server import client_for, post


@pytest.fixture
def secret(folder):
    """Red has the unit `tiger` and the marker `tiger-plan`, and Blue has seen neither."""
    return file_of(Path("g.hotwash"), with_a_secret("tiger", "c3", 4).line().events)


@pytest.mark.parametrize(
    "edit", ["remove {}", "reveal {}", "move {} a1", "casualty {} dead", "place {} blue armour a1", "marker {}-plan 1"]
)
def test_a_sides_edit_is_refused_alike_whether_or_not_it_has_guessed_a_secret(secret, edit):
    Path("t.txt").touch()
    told = []
    for name in ("tiger", "zebra"):
        Path("t.txt").write_text(f"!umpire {edit.format(name)}")
        typed = hotwash(f"umpire {secret} {edit.format(name)} --why x --as blue", code=2)
        recorded = hotwash(f"record {secret} t.txt --as blue", code=2)
        told.append((typed.err + recorded.err).replace(name, ""))
    assert told[0] == told[1]


def test_a_side_may_edit_what_it_sees_and_only_a_side_with_nothing_hidden_reads_the_reason(folder):
    events = with_a_secret("tiger", "c3", 4).line().events
    last_of_reds = max(n for n, event in enumerate(events, 1) if event.seen_by == ("red",))
    secret = file_of(Path("g.hotwash"), events[:last_of_reds])
    hotwash(f"umpire {secret} move blue-1 a1 --why Knocked --as blue")
    assert "move Blue 1 to a1 (game master: reason withheld)" in hotwash(f"log {secret} --as blue").out
    assert "move Blue 1 to a1 (game master: Knocked)" in hotwash(f"log {secret} --as red").out


def test_a_side_cannot_have_a_bot_play_for_another(folder):
    path = file_of(Path("g.hotwash"), new_log("dimmetrus", 2).line().events)
    for command in ("auto g.hotwash --side insurgents", "play g.hotwash --bot insurgents"):
        assert "Only the umpire may give insurgents" in hotwash(f"{command} --as coalition", code=2).err
    with open_log(path) as log:
        client = TestClient(application(Session(log, html_report, only="coalition"), 80), "http://127.0.0.1")
        head = head_of(client)
        body = {"head": head, "at": head["length"], "words": "x", "seats": {"insurgents": "random"}}
        for route in ("api/auto", "api/answer"):
            assert "Only the umpire may give insurgents" in client.post(route, json=body).json()["refused"]
    hotwash("auto g.hotwash --as coalition")
    with api.Game(path) as game:
        game.seen_by("coalition").auto()
        assert game.status()["side"] == "insurgents"
        assert not [e for e in game.log(type="choice_made") if e["side"] == "insurgents" and e["by"] != "rule"]


def test_a_side_undoes_only_by_naming_its_own_order_or_die():
    log = new_log()
    answering.do(log, log.line(), "roll red d6 4")
    client, before = client_for(log), log.rows()
    for side, what, refusal in (("red", None, "Only the umpire"), ("blue", "die", "was not")):
        assert refusal in post(client, "undo", {"as": side}, what=what, reason="Cocked").json()["refused"]
    assert log.rows() == before
    assert "the roll of 4" in post(client, "undo", {"as": "red"}, what="die", reason="Cocked").json()["notice"]


def test_a_fault_in_a_rule_does_not_name_a_hidden_unit(folder, monkeypatch):
    mistake = "table.conceal(table.state.units['red-2']); table.state.gone['red' + '-2']"
    text = hill.install(monkeypatch, folder, {"table.move(squad, order)": mistake})
    hotwash("new g.hotwash --scenario hill")
    complaint = hotwash("do g.hotwash b1 --as blue", code=2).err
    assert "red-2" not in complaint
    assert f"line {hill.line_of(text, mistake)}, in act" in complaint
    monkeypatch.setenv("HOTWASH_DEBUG", "1")
    assert "KeyError: 'red-2'" in hotwash("do g.hotwash b1", code=2).err
