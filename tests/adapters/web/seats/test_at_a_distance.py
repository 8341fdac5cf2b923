"""Receipts, messages, and a game with secrets played to its end."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue
from random import Random
from threading import Thread

import pytest

from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.adapters.viewer import cards
from hotwash.domain import events as ev
from hotwash.domain.model import sees
from hotwash.domain.scenarios import loading
from hotwash.replays.log import chain
from hotwash.replays.log.journal import JOURNAL, ROOT
from hotwash.replays.play import answering
from tests.adapters.web.games import with_a_secret
from tests.adapters.web.seats.club import GAME, events

pytestmark = pytest.mark.slow


def take_away(person):
    """Save the game and the receipts as the page does, and make a game of the first."""
    Path("game.jsonl").write_bytes(person.client.get("api/download").content)
    key = person.client.get("api/receipts/key").json()["key"]
    Path("receipts.txt").write_text("\n".join([f"key {key}", *person.receipts]))
    Path("mine.hotwash").unlink(missing_ok=True)
    hotwash("import game.jsonl mine.hotwash")


def test_a_seat_is_warned_when_a_secret_is_rewritten_and_can_prove_it_afterwards(club):
    log = with_a_secret("tiger", "c3", 4)
    blue = club.add(log).seat("blue")
    blue.says("move blue-1 c4")
    assert blue.look().status["past"] == "stands"
    club.restart(blue)
    forged = [e.model_copy(update={"faces": (6,)}) if e.type == "dice_rolled" and e.seen_by else e for e in events()]
    create_file(Path(GAME), log.streams.rows[JOURNAL] + chain.seal(ROOT, 0, chain.ZERO, forged), force=True)
    hotwash(f"verify {GAME}")
    assert blue.look().status["past"] == "missing"
    hotwash(f"umpire {GAME} end-game --why Time")
    blue.look()
    assert blue.post("receipts", receipts=blue.receipts).json() == ["missing", "missing", "stands", "stands"]
    take_away(blue)
    assert "2 of its 4 receipts" in hotwash("verify mine.hotwash --receipts receipts.txt", code=1).out


def test_an_open_undo_breaks_no_receipt_and_does_not_show_whether_a_choice_was_made_again(club):
    blue = club.add(new_log(seed=None)).seat("blue")
    hotwash(f"do {GAME} move red-1 c3")
    first, before = blue.look().status["receipt"], events()
    hotwash(f"undo {GAME}")
    hotwash(f"do {GAME} move red-1 c3")
    assert events() == before and blue.look().status["receipt"] != first and blue.status["past"] == "left"
    hotwash(f"umpire {GAME} end-game --why Time")
    take_away(blue.look())
    hotwash("verify mine.hotwash --receipts receipts.txt")


@pytest.mark.parametrize("text", ["", "key abc", "12-ab", "key abc\n12-ab"])
def test_a_file_that_is_not_receipts_is_refused(club, text):
    club.add(new_log())
    Path("receipts.txt").write_text(text)
    assert "receipt" in hotwash(f"verify {GAME} --receipts receipts.txt", code=2).err


@pytest.fixture
def inbox(monkeypatch):
    """Yields an address for Apprise on loopback, and a queue of what is sent to it."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    messages = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            messages.put((self.path, json.loads(self.rfile.read(int(self.headers["content-length"])))["message"]))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"json://127.0.0.1:{server.server_port}", messages
        server.shutdown()


def test_buttons_have_the_scenarios_names_and_their_hints_do_not_repeat_them(club):
    red = club.add(new_log("angola", 2)).seat("communist")
    assert red.question["options"][1]["name"] == "Maniobra XXXI Aniversario"
    assert cards.option(new_log("angola").line().state(), "q9", "Mavinga: Mavinga Base")["hint"] == "Mavinga Base"


def test_a_player_is_told_once_when_it_becomes_their_move(club, inbox):
    (address, messages), host = inbox, club.add(new_log("angola")).host()
    first, second = club.seat("communist"), club.seat("anti-communist")
    assert (first.status["your_move"], second.status["your_move"]) == (True, False)
    assert "does not know" in host.post("api/seats/notify", json={"seat": "communist", "address": "x"}).text
    for seat in ("anti-communist", "communist"):
        host.post("api/seats/notify", json={"seat": seat, "address": f"{address}/{seat}"})
    assert messages.get(timeout=60)[0] == "/communist"
    club.restart(first, second)
    first.look().says("pass")
    path, message = messages.get(timeout=60)
    assert path == "/anti-communist" and message.endswith(f"it is your move. http://127.0.0.1:80/games/{GAME}/")
    assert second.look().status["your_move"] and messages.empty()
    assert address not in "".join(first.heard + second.heard)


def first_seen(played, side):
    """For each unit and marker, the first event that shows it to a side. A rule's id is no secret."""
    named = [(n, e) for n, e in enumerate(played, 1) if isinstance(e, ev.WholeUnit | ev.MarkerChanged)]
    shown = {}
    for n, event in named:
        name, never = getattr(event, "marker", None) or event.unit, len(played) + 1
        shown[name] = min(shown.get(name, never), n if sees(side, event.seen_by) else never)
    return {name: n for name, n in shown.items() if name not in played[0].rulebook.rules}


def secrets_in(text, n, side, played, shown, keys):
    """What a reply that was sent at event `n` holds of a side's unknowns: names, events, questions, hashes and keys."""
    found = {name for name, first in shown[side].items() if first > n and re.search(rf'["/]{name}"', text)}
    found |= {code for code in re.findall(r"[0-9a-f]{20,}", text) if code[:20] in keys}
    if text.startswith('{"version"'):
        sent = json.loads(text)
        numbers = [row["n"] for row in sent["reel"]["rows"]] + [change[0] for change in sent["reel"]["changes"]]
        found |= {f"event {k}" for k in numbers if not sees(side, played[k - 1].seen_by)}
        if sent["question"] and sent["question"]["side"] not in (None, side):
            found.add("the other side's question")
    return found


@pytest.mark.parametrize("turns", [1, pytest.param(None, marks=pytest.mark.long)])
def test_two_seats_play_angola_to_the_end_and_neither_is_sent_the_others_secrets(club, turns):
    scenario = loading.varied(loading.built_in("angola"), {"turns": turns} if turns else {})
    club.add(log_of(answering.begin(loading.opening(scenario), 7)))
    people, random = {side: club.seat(side) for side in ("communist", "anti-communist")}, Random(7)
    sent = []
    while True:
        for side, person in people.items():
            person.look()
            sent += [(side, person.head["length"], text) for text in person.heard]
            person.heard.clear()
        if person.status["over"]:
            break
        (mover,) = (person for person in people.values() if person.status["your_move"])
        mover.plays_at_random(random)
    with open_log(Path(GAME)) as log:
        line = log.line()
    keys = {code[:20] for code in (*line.hashes, line.events[1].key, club.sharing.game(GAME).record.receipt_key)}
    known = line.events, {side: first_seen(line.events, side) for side in people}, keys
    assert not set().union(*(secrets_in(text, n, side, *known) for side, n, text in sent))
    whole = club.seat("umpire").heard[-1]
    for side, person in people.items():
        found = secrets_in(whole, sent[0][1], side, *known)
        assert found & keys and any(one.startswith("event ") for one in found), "The umpire's page has them."
        assert person.client.get("api/verify").json()["ok"] and person.client.get("api/audit").json()["ok"]
        take_away(person)
        hotwash("verify mine.hotwash --receipts receipts.txt")
        assert events("mine.hotwash") == line.events
    assert all(e.player == e.side for e in line.events if e.type == "choice_made" and e.by == "person")
