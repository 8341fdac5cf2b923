"""Turning points, held to a game whose expected score is known at every moment."""

from threading import Event

import pytest

from hotwash.domain.errors import Refused
from hotwash.replays.play import answering
from hotwash.replays.review.swings import swings
from hotwash.replays.whatif.runner import Runner
from tests.replays.review.games import covers, event_of
from tests.replays.whatif import wager

pytestmark = pytest.mark.usefixtures("wagering")


def expected(line, n):
    """Points so far, 3.5 for each bet still to be settled, and -5 until the storm has been rolled for."""
    told = line.events[:n]
    bets = sum(e.type == "points_scored" and e.reason != "The storm" for e in told)
    storm = any(e.type == "dice_rolled" and e.sides == 20 for e in told)
    return line.state(n).vp["blue"] + 3.5 * (wager.TURNS - bets) - 5 * (not storm)


@pytest.mark.slow
def test_a_blunder_and_a_freak_roll_are_each_found_to_the_event_and_told_apart():
    line = wager.game("bold 3 bold 4 " * 2 + "bold 3 1 bold 4 bold 3 fold bold 4 bold 4").line()
    found = swings(line, 60)
    storm, blunder = found["swings"][:2]
    assert (storm["n"], storm["cause"], storm["clear"]) == (event_of(line, sides=20), "dice", True)
    assert (blunder["n"], blunder["cause"], blunder["clear"]) == (event_of(line, choice="fold"), "choices", True)
    assert covers(storm, -95)
    assert covers(blunder, -43.5)
    assert "The storm: -100" in storm["text"]
    assert len(found["swings"]) == 5
    assert covers(found["choices"], -43.5)
    assert covers(found["dice"], -95 + 0.5)
    assert found["verdict"] == "both"
    # The marks share their luck, and so miss together. Twice the band is four standard errors.
    for point in found["curve"]:
        assert abs(point["mean"] - expected(line, point["n"])) <= point["high"] - point["low"]
    assert found["curve"][-1] == {"n": len(line), "turn": 10, "mean": -108, "low": -108, "high": -108}


@pytest.mark.slow
def test_orders_and_dice_within_one_stretch_are_parted_and_add_up(monkeypatch):
    monkeypatch.setattr("hotwash.replays.review.curve.STRETCHES", 1)
    monkeypatch.setattr("hotwash.replays.review.curve.Curve.bisect", lambda *_: 0)
    line = wager.game("safe bold 6 " * 2 + "safe 9 " + "bold 6 safe " * 2 + "bold 6").line()
    found = swings(line, 200)
    assert covers(found["dice"], 5 * 2.5 + 5)
    first, last = found["curve"]
    parts = found["choices"]["mean"] + found["dice"]["mean"] + found["unexplained"]
    assert parts == pytest.approx(last["mean"] - first["mean"])


@pytest.mark.slow
def test_a_game_with_no_mistake_is_all_dice():
    found = swings(wager.game("bold 6 " * 5 + "1 " + "bold 6 " * 5).line(), 40)
    assert found["choices"] == {"mean": 0, "low": 0, "high": 0}
    assert found["verdict"] == "dice"
    assert found["text"].startswith("It was the dice.")
    assert f"{found['playouts']:,} generated games, 40 from each mark" in found["method"]


def test_an_umpires_edit_is_neither_plan_nor_dice():
    log = wager.game("bold 3 bold 4")
    answering.umpire(log, log.line(), ["points", "blue", "70"], "Agreed")
    answering.do(log, log.line(), "bold 3")
    found = swings(log.line(), 10)
    assert (found["swings"][0]["cause"], found["swings"][0]["n"]) == ("umpire", event_of(log.line(), reason="Agreed"))
    assert covers(found["umpire"], 70)
    assert not found["over"]


def test_a_sides_curve_is_the_same_whatever_it_did_not_know(monkeypatch):
    wager.install(monkeypatch, secret=True)
    low, high = (swings(wager.game(f"{face} bold 2 fold bold 5").line(), 8, "blue") for face in (1, 6))
    assert low | {"seconds": 0} == high | {"seconds": 0}


@pytest.mark.parametrize("after", [1, 45, 80])
def test_a_stop_at_any_stage_leaves_a_whole_curve(after):
    stop = Event()
    line = wager.game("safe bold 6 " * 2 + "safe 9 " + "bold 6 fold " * 2 + "bold 6").line()
    found = swings(line, 10, runner=Runner(lambda done, total: done >= after and stop.set(), stop))
    assert found["stopped"]
    assert found["method"].startswith("Stopped early.")
    assert found["curve"][-1]["mean"] == 9 + 30 - 80
    assert len(found["curve"]) >= 11


def test_a_game_that_has_not_begun_is_refused():
    with pytest.raises(Refused, match="no turning points"):
        swings(wager.game().line())
