"""What a seat is refused within the routes that it reaches."""

import re

import pytest

from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.web.seats import limits
from hotwash.adapters.web.seats.roster import roster
from hotwash.replays.play import answering
from tests.adapters.web.games import with_a_secret
from tests.adapters.web.seats.club import GAME, SIX, choices, events, raid

pytestmark = pytest.mark.slow


def test_gothic_serpent_seats_its_three_players_or_six_who_share_every_team():
    line = raid().line()
    seats = {seat.name: seat for seat in roster(line)}
    assert {*seats} == {"umpire", "us", "first-platoon", "second-platoon", "delta", *SIX, "spectator", "projector"}
    teams = [line.state().units[name] for name in line.opening.scenario["teams"]]
    for table in (SIX, ("first-platoon", "second-platoon", "delta")):
        assert all(sum(seats[name].player.commands(team) for name in table) == 1 for team in teams)


def test_another_games_players_are_the_groups_that_everyone_can_see():
    seats = {seat.name: seat for seat in roster(new_log("angola").line())}
    assert (seats["fapla"].view, seats["unita"].view) == ("communist", "anti-communist")
    assert [seats[name].title for name in ("fapla", "swapo", "unita")] == ["FAPLA", "SWAPO", "UNITA"]
    assert seats["anti-communist-base"].title == "Anti-Communist: Base"
    assert not [seat for seat in roster(new_log("patrol").line()) if seat.kind == "player"]
    assert [seat.name for seat in roster(with_a_secret("tiger-1", "c3", 4).line())] == [
        *("umpire", "blue", "red", "spectator", "projector")
    ]


def test_a_player_is_offered_and_may_order_only_their_own_units(club):
    start, one = len(raid().line()), club.add(raid()).seat("chalk-1")
    assert {word.rpartition("-")[0] for word in one.options if word != "done"} == {"chalk-1"}
    assert [group["id"] for group in one.question["groups"]] == ["chalk-1"]
    assert {words.split()[0] for words in one.question["standing"]} == {"chalk-1", *one.options} - {"done"}
    for words in ("chalk-2-alpha", "chalk-2-alpha hold", "chalk-2 hold", "chalk-1-alpha hold chalk-2-alpha hold"):
        assert "another player" in one.is_refused(words)
    assert "other players" in one.is_refused("chalk-1-alpha hold done")
    one.says("chalk-1-alpha hold")
    assert choices(start) == [("chalk-1", "chalk-1-alpha"), ("chalk-1", "hold")]


def test_a_side_cannot_enter_anything_for_another_where_anyone_keeps_the_log(club):
    blue = club.add(new_log(dice="typed")).seat("blue")
    for words in ("move red-1 c3", "points red 3", "roll red d6 1", "casualty red-1 dead"):
        blue.is_refused(words)
    blue.says("roll blue d6 6")
    assert [(e.player, e.faces) for e in events() if e.type == "dice_rolled"] == [("blue", (6,))]


def test_a_seat_cannot_choose_dice_where_the_engine_rolls(club):
    blue = club.add(new_log(dice="engine")).seat("blue")
    assert "The engine rolls" in blue.is_refused("roll blue d6 6")
    assert blue.post("settings", dice={"blue": "typed"}).status_code == 403
    blue.says("roll blue d6 roll")
    assert [(e.player, e.source) for e in events() if e.type == "dice_rolled"] == [(None, "engine")]


def test_nor_when_a_line_has_stopped_at_the_engines_roll(club):
    log = raid()
    start = len(log.line())
    answering.do(log, log.line(), "chalk-1-alpha move")
    n, roll = next((n, e) for n, e in enumerate(log.line().events[start:], start) if e.type == "dice_rolled")
    log.fork(log.line(), n, "main", why="undo")
    us = club.add(log).seat("us")
    assert (us.question["asks"], us.status["real_dice"]) == ("dice", False)
    assert "The engine rolls" in us.is_refused(" ".join("1" * len(roll.faces)))


def test_only_a_units_own_player_throws_its_real_dice(club):
    one, two = club.add(raid(dice="typed")).seat("chalk-1"), club.seat("chalk-2")
    one.says("chalk-1-command move")
    faces = " ".join("1" * one.look().question["dice"]["count"])
    for words in (faces, "roll"):
        two.look().is_refused(words, 400)
    one.says(faces)
    assert [e.player for e in events() if e.type == "dice_rolled"][-1] == "chalk-1"


def test_a_seat_has_no_other_view_no_other_line_and_no_past_to_play_in(club):
    club.add(with_a_secret("tiger", "c3", 4))
    hotwash(f"branch {GAME} peek --at 30")
    blue = club.seat("blue")
    for query in ({"as": "red"}, {"as": "spectator"}, {"as": ""}, {"branch": "peek"}):
        assert blue.client.get("api/outlook", params=query).status_code == 403
    assert blue.post("answer", words="move blue-1 a1", at=30).status_code == 403
    assert blue.client.get("api/question", params={"at": 30}).status_code == 409
    assert blue.post("answer", words="move blue-1 a1", seats={"red": "random"}).status_code == 403
    assert blue.post("settings", bots={"red": "random"}).status_code == 403
    key = next(event.key for event in events() if event.type == "dice_keyed")
    assert not [word for word in ("tiger", "peek", key) if word in "".join(blue.heard).lower()]


def test_a_seat_cannot_try_an_order_for_nothing_by_adding_a_bad_word_where_there_are_secrets(club):
    club.add(new_log("angola"))
    hotwash(f"settings {GAME} --bot anti-communist=sensible")
    seat = club.seat("communist")
    assert "does not answer" in seat.is_refused("nonsense", 400)
    probe = {"at": seat.head["length"], "words": "pass", "aim": "n8"}
    assert seat.client.get("api/question", params=probe).json() == {"barred": None}
    assert seat.says("pass nonsense")["notice"].startswith("Not used: nonsense.")
    assert choices() == [("communist", "pass")]


def test_and_a_mere_move_stands_only_there(club):
    blue = club.add(with_a_secret("tiger", "c3", 4)).seat("blue")
    assert "Not used" in blue.says("move blue-1 c4 nonsense")["notice"]
    open_game = club.add(new_log(), "open.hotwash").seat("blue", "open.hotwash")
    assert open_game.post("answer", words="move blue-1 c4 nonsense").status_code == 400


def test_a_players_standing_answers_are_for_their_own_units(club):
    one, two = club.add(raid()).seat("chalk-1"), club.seat("chalk-2")
    assert two.post("settings", standing=["chalk-2 react never"]).status_code == 200
    for body in ({"standing": ["chalk-2 react always"]}, {"standing": ["us react never"]}, {"drop": ["all"]}):
        assert one.post("settings", **body).status_code == 403
    theirs = [given["id"] for given in two.client.get("api/settings").json()["standing"]]
    assert one.client.get("api/settings").json()["standing"] == [] and len(theirs) == 1
    assert [person.post("settings", drop=theirs).status_code for person in (one, two)] == [403, 200]


def test_a_seat_notes_and_disputes_under_its_own_name(club):
    one = club.add(raid()).seat("chalk-1")
    one.post("note", kind="dispute", n=5, text="Too far", author="Umpire")
    assert [note["author"] for note in club.seat("umpire").client.get("api/outlook").json()["notes"]] == [
        "Chalk 1 (Umpire)"
    ]


@pytest.mark.parametrize("granter", ["red", "umpire"])
def test_an_undo_is_granted_by_the_other_side_or_the_umpire_and_not_by_whoever_asks(club, granter):
    blue, other = club.add(new_log()).seat("blue"), club.seat(granter)
    blue.says("move blue-1 c3")
    assert other.look().post("undo/ask", reason="Mine?").status_code == 400
    assert blue.look().post("undo/ask", reason="Wrong hex").status_code == 200
    request = other.look().status["undo"]
    assert request["decides"] and "Blue 1" in request["text"] and "Wrong hex" in request["text"]
    assert blue.post("undo/decide", id=request["id"], grant=True).status_code == 403
    assert choices()
    assert other.post("undo/decide", id=request["id"], grant=True).status_code == 200
    assert not choices() and "granted" in blue.look().status["notices"][0]
    assert blue.status["past"] == "left"
    assert other.post("undo/decide", id=request["id"], grant=True).status_code == 409


def test_a_request_to_undo_lapses_when_play_goes_on_and_no_ally_can_grant_it(club):
    one, two = club.add(raid()).seat("chalk-1"), club.seat("chalk-2")
    one.says("chalk-1-alpha hold")
    one.look().post("undo/ask", reason="Misclick")
    request = two.look().status["undo"]
    assert not request["decides"] and two.post("undo/decide", id=request["id"], grant=True).status_code == 403
    two.says("chalk-2-alpha hold")
    assert club.seat("umpire").post("undo/decide", id=request["id"], grant=True).status_code == 409
    notices = one.look().status["notices"]
    assert "lapsed" in notices[0]
    one.post("notices/read", notices=notices)
    assert one.look().status["notices"] == []


def test_a_request_to_undo_an_allys_order_says_whose_it_is(club):
    one, two = club.add(raid()).seat("chalk-1"), club.seat("chalk-2")
    one.says("chalk-1-alpha hold")
    texts = [seat.client.get("api/undoable").json()[0]["text"] for seat in (one, two)]
    assert texts[1] == f"{texts[0]} (from Chalk 1)"
    two.look().post("undo/ask", reason="He meant to fire")
    assert one.look().status["undo"]["text"] == f"Chalk 2 asks to take back {texts[1]}.\nReason: He meant to fire"


def test_a_seat_may_ask_to_undo_a_die_that_it_threw_for_the_militia_but_not_one_of_the_engines(club):
    log = new_log("gothic-serpent", dice="all-typed")
    while (asked := answering.look_ahead(log.line()).question).side != "militia":
        answering.do(log, log.line(), getattr(asked, "default", None) or "roll")
    one, engine = club.add(log).seat("chalk-1"), club.add(raid(), "e.hotwash").seat("chalk-1", "e.hotwash")
    one.says(" ".join("1" * asked.count))
    assert [event.side for event in events() if getattr(event, "player", None)] == ["militia"]
    assert one.look().post("undo/ask", what="die", reason="It was a 6").status_code == 200
    assert "go back with the order" in engine.post("undo/ask", what="die", reason="Unlucky").json()["refused"]


def test_only_its_own_player_says_where_a_team_starts(club):
    one, delta = club.add(new_log("gothic-serpent")).seat("first-platoon"), club.seat("delta")
    assert not one.status["your_move"] and one.question["prompt"] == "Waiting for Delta Teams."
    one.is_refused("back")
    delta.says("back")
    club.seat("us").says("front")
    assert choices() == [("delta", "back"), ("us", "front")]


def test_a_player_is_told_whom_play_is_waiting_for(club):
    one, two, three = club.add(raid()).seat("chalk-1"), club.seat("chalk-2"), club.seat("second-platoon")
    one.says("done")
    three.look().says("done")
    waited_for = one.look().question["prompt"].removeprefix("Waiting for ").removesuffix(".")
    assert {*re.split(", | and ", waited_for)} == {"Chalk 2", "Delta Teams", "Convoy"}
    two.look().says("chalk-2-command move")
    assert club.seat("convoy").status["held_up"] == "Waiting for Chalk 2 Command."


def test_a_seat_is_held_to_the_stated_limits(club, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    monkeypatch.setattr(limits, "REMARKS_A_MINUTE", 2)
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 8)
    blue, red = club.add(new_log()).seat("blue"), club.seat("red")
    assert "1,000 characters" in blue.is_refused("x" * 1001, 400)
    assert [blue.post("note", kind="note", n=1, text="Hm").status_code for _ in range(3)] == [200, 200, 429]
    assert [blue.client.get("api/pulse").status_code for _ in range(3)] == [200, 200, 429]
    assert red.client.get("api/pulse").status_code == 200
    monkeypatch.setattr(limits, "monotonic", lambda: 8)
    assert [blue.client.get("api/pulse").status_code for _ in range(2)] == [200, 429]
