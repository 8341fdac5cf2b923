"""Orders from several seats at once."""

import json
from pathlib import Path
from random import Random

import pytest

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.web.seats import limits
from hotwash.adapters.web.seats.record import path_beside
from tests.adapters.web.seats.club import GAME, SIX, choices, events, raid

pytestmark = pytest.mark.slow


@pytest.fixture
def rolling(club):
    """Chalk 1 Command has been told to move, and its real dice are awaited. Yields Chalk 1's and Chalk 2's seats."""
    one = club.add(raid(dice="typed")).seat("chalk-1")
    one.says("chalk-1-command move")
    return one.look(), club.seat("chalk-2")


def finish_moving(one):
    while one.look().question["unit"] == "chalk-1-command":
        one.says(" ".join("1" * one.question["dice"]["count"]) if one.question["dice"] else one.options[0])


def of_chalk_2():
    return [word for seat, word in choices() if seat == "chalk-2"]


def test_orders_that_were_composed_for_the_same_question_are_both_played(club):
    start, one, two = len(raid().line()), club.add(raid()).seat("chalk-1"), club.seat("chalk-2")
    one.says("chalk-1-alpha hold")
    assert two.says("chalk-2-alpha")["question"]["unit"] == "chalk-2-alpha"
    two.says("chalk-2-alpha hold")
    assert [seat for seat, _ in choices(start)] == ["chalk-1", "chalk-1", "chalk-2", "chalk-2"]


def test_an_order_waits_while_another_player_rolls_and_is_then_played(rolling):
    one, two = rolling
    assert not two.status["your_move"] and "chalk-2-alpha" in two.options
    two.says("chalk-2-alpha hold")
    assert not of_chalk_2() and [order["text"] for order in two.look().status["waiting"]] == [
        "Chalk 2 Alpha \u203a Hold"
    ]
    assert "chalk-2-alpha" not in two.options
    finish_moving(one)
    assert of_chalk_2() == ["chalk-2-alpha", "hold"] and two.look().status["waiting"] == []


def test_a_waiting_order_that_no_longer_fits_goes_back_to_its_player(club, rolling):
    one, two = rolling
    two.says("chalk-2-alpha hold")
    two.says("chalk-2-bravo hold")
    assert club.seat("umpire").post("umpire", words="remove chalk-2-alpha", reason="Lost").status_code == 200
    finish_moving(one)
    assert of_chalk_2() == ["chalk-2-bravo", "hold"]
    (notice,) = two.look().status["notices"]
    assert notice.startswith("Chalk 2 Alpha: skipped.") and one.status["notices"] == []


def test_an_order_that_could_never_fit_is_refused_at_once(rolling):
    _, two = rolling
    assert "does not answer" in two.is_refused("chalk-2-alpha dance", 400)
    assert two.look().status["waiting"] == []


def test_only_its_own_seat_can_cancel_a_waiting_order_and_may_give_it_again(rolling):
    one, two = rolling
    for _ in range(2):
        two.says("chalk-2-alpha hold")
        (order,) = two.look().status["waiting"]
        assert "no longer waiting" in one.post("waiting/cancel", id=order["id"]).json()["notice"]
        assert two.post("waiting/cancel", id=order["id"]).json() == {}
    finish_moving(one)
    assert not of_chalk_2()


def test_a_seat_may_have_only_so_many_orders_waiting(rolling, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_ORDERS", 1)
    rolling[1].says("chalk-2-alpha hold")
    assert "Cancel one" in rolling[1].is_refused("chalk-2-bravo hold", 429)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("seat", "words"), [("chalk-2", "chalk-2-alpha hold"), ("chalk-2", "chalk-2 hold"), ("us", "done")]
)
def test_an_order_that_is_sent_twice_is_logged_once(club, seat, words, restart):
    person = club.add(raid()).seat(seat)
    person.says(words)
    once = events()
    if restart:
        club.restart(person)
    assert person.post("answer", words=words).status_code == (409 if restart and seat == "us" else 200)
    assert events() == once
    assert (person.look().status["waiting"], person.status["notices"]) == ([], [])


def test_a_waiting_order_outlives_the_server_and_is_not_played_again_after_a_crash(club, rolling):
    one, two = rolling
    two.says("chalk-2-alpha hold")
    club.restart(one, two)
    two.says("chalk-2-alpha hold")
    assert len(two.look().status["waiting"]) == 1
    unsaved = path_beside(Path(GAME)).read_bytes()
    finish_moving(one)
    # As if it had died between writing the game and writing the file beside it.
    path_beside(Path(GAME)).write_bytes(unsaved)
    club.restart(one, two)
    assert (two.look().status["waiting"], two.status["notices"]) == ([], [])
    assert of_chalk_2() == ["chalk-2-alpha", "hold"]


def test_a_groups_order_goes_on_between_other_players_orders(club):
    one, two = club.add(raid(dice="typed")).seat("chalk-1"), club.seat("chalk-2")
    assert "plan" not in one.says("chalk-1 move hawlwadig-4")
    two.look().says("chalk-2-alpha hold")
    rolled = []
    while one.look().question["dice"]:
        rolled.append(one.question["unit"])
        one.says(" ".join("1" * one.question["dice"]["count"]))
    assert rolled == ["chalk-1-command", "chalk-1-heavy", "chalk-1-alpha", "chalk-1-bravo"]
    assert of_chalk_2() == ["chalk-2-alpha", "hold"]


def test_the_phase_ends_only_when_every_player_is_done(club):
    start, people = len(club.add(log := raid()) and log.line()), [club.seat(name) for name in SIX]
    for person in people[:-1]:
        person.says("done")
        assert len(events()) == start and not person.look().status["your_move"]
    people[-1].says("done")
    assert choices(start)[0] == ("convoy", "done")
    assert not any(person.look().status["waiting"] for person in people)


def test_a_game_with_players_names_is_audited_corrected_and_transcribed(club):
    one, two = club.add(raid(dice="typed")).seat("chalk-1"), club.seat("chalk-2")
    two.says("chalk-2-alpha hold")
    n = next(n for n, event in enumerate(events(), 1) if getattr(event, "player", None))
    one.look().says("chalk-1-command move")
    finish_moving(one)
    signed = [event.player for event in events() if getattr(event, "player", None)]
    with open_log(Path(GAME)) as log:
        assert log.format_version == 2
    hotwash(f"audit {GAME}")
    assert "Chalk 2 gave the order" in hotwash(f"why {GAME} {n + 1}").out
    hotwash(f"export {GAME} -o g.txt")
    hotwash("record again.hotwash g.txt")
    again, first = (json.loads(hotwash(f"show {name} --json").out)["units"] for name in ("again.hotwash", GAME))
    assert again == first
    assert [event.player for event in events("again.hotwash") if getattr(event, "player", None)] == signed
    roll = next(n for n, event in enumerate(events(), 1) if event.type == "dice_rolled" and event.player)
    assert "typed in by Chalk 1." in hotwash(f"why {GAME} {roll}").out
    shown = two.client.get("api/why", params={"n": roll}).json()
    assert (shown["giver"], shown["roll"]["facts"][-1]) == ("Chalk 1", "Typed in by Chalk 1.")
    hotwash(f"correct {GAME} {n} chalk-2-bravo hold --name made --why Misheard")
    with api.Game(GAME, branch="made") as game:
        assert [event["player"] for event in game.log() if event.get("player")] == signed[2:]
    hotwash(f"audit {GAME} --branch made")


@pytest.mark.long
@pytest.mark.parametrize("dice", ["engine", "typed"])
def test_six_players_play_two_turns_in_any_order_and_nobody_is_ever_stuck(club, dice):
    random, people = Random(3), [club.add(raid(dice=dice)).seat(SIX[0]), *map(club.seat, SIX[1:])]
    while sum(event.type == "turn_started" for event in events()) < 3:
        random.shuffle(people)
        ready = next(person for person in people if person.look().question["asks"] != "hidden")
        ready.plays_at_random(random)
    assert {seat for seat, _ in choices(len(raid().line()))} == set(SIX)
    units = {name: {*club.sharing.game(GAME).seat(name).units} for name in SIX}
    given = [event for event in events() if getattr(event, "player", None) and event.unit and event.side == "us"]
    assert all(event.unit in units[event.player] for event in given)
    hotwash(f"audit {GAME}")


def test_one_players_page_does_not_alter_the_question_that_the_whole_side_is_shown(club):
    club.add(raid())
    one, side = club.seat("chalk-1"), club.seat("us")
    hints = [next(o["hint"] for o in seat.question["options"] if o["word"] == "done") for seat in (one, side)]
    assert ["other players" in hint for hint in hints] == [True, False]
    assert "chalk-2-alpha" in side.options and "chalk-2-alpha" not in one.options
