"""What the debrief makes of a review, and of a short search. The game and the findings are made up."""

import re
from pathlib import Path

import pytest

from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.reports import mistakes, opening
from hotwash.adapters.reports.blocks import Bullets, Link
from hotwash.adapters.reports.debrief import write_report
from hotwash.adapters.reports.source import Source
from hotwash.adapters.reports.turning_points import turning_points as turning_point_maps
from hotwash.adapters.terminal.review import show_review
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.adapters.viewer.drawn_orders import OrderDrawer
from hotwash.adapters.viewer.turning_points import turning_points
from hotwash.domain import events as ev
from tests.adapters.reports.test_reports import prose

CURVE = [{"n": 1, "turn": 0, "mean": 50.0, "low": 45.0, "high": 55.0}]
REVIEW = {
    "as": None,
    "branch": "main",
    "verdict": "choices",
    "headline": "It was the plan.",
    "text": "It was the plan. In figures.",
    "measure": "lead for Blue",
    "side": "blue",
    "spread": 10.0,
    "over": True,
    "stopped": False,
    "caveat": None,
    "method": "By bots.",
    "curve": CURVE,
    "orders": 2,
    "luckiest": [],
    "unluckiest": [],
    "objectives": [],
    "ledger": {"expected": 50.4, "choices": -19.1, "dice": 0, "umpire": 0, "unexplained": 3.7, "final": 35.0},
    "mistakes": [],
}


@pytest.fixture
def log(folder):
    """Ann moves Blue 1, which searches b2, and Bob moves Blue 2."""
    log = new_log()
    events = []
    for player, unit in (("Ann", "blue-1"), ("Bob", "blue-2")):
        events += [
            ev.ChoiceMade(side="blue", unit=unit, topic="place", choice="b2", by="person", player=player),
            ev.UnitMoved(unit=unit, origin=log.line().state().units[unit].place, place="b2"),
        ]
    events += [ev.MarkerChanged(marker="rooms-searched", value=("b2",)), ev.GameEnded(result="A draw."), ev.StepEnded()]
    return log_of([*log.line().events, *events])


def order_of(log, player):
    return next(n for n, event in enumerate(log.line().events, 1) if getattr(event, "player", None) == player)


def mistake(n, unit, better_events, repeats=None):
    played = [{"type": "unit_moved", "unit": unit, "place": "b2"}]
    return {
        "n": n,
        "turn": 1,
        "side": "blue",
        "gain": 19.1,
        "low": 17.9,
        "high": 20.4,
        "repeats": repeats,
        "at": n - 1,
        "question": "Where to? Any open place will do.",
        "as": None,
        "played": "b2",
        "better": "a1",
        "games": 40,
        "played_order": {"text": "Move, b2.", "unit": unit, "events": played},
        "better_order": {"text": "Something else.", "unit": unit, "events": better_events},
        "objectives": [{"side": "blue", "text": "Find him", "played": 0.0, "better": 0.96}],
    }


def written(log, **found):
    """The whole page, and the words of each section by its id."""
    write_report(log, log.line(), Path("report.html"), **found)
    page = Path("report.html").read_text("utf-8")
    return page, {name: prose(part) for name, part in re.findall(r'(?s)<section id="([a-z-]+)">(.*?)</section>', page)}


def test_the_worst_mistake_is_the_first_lesson_once_and_each_player_hears_of_their_own(log):
    anns, bobs = order_of(log, "Ann"), order_of(log, "Bob")
    search = [
        {"type": "choice_made", "unit": "blue-1", "choice": "blue-2"},
        *({"type": "unit_moved", "unit": unit, "place": "a1"} for unit in ("blue-1", "blue-2")),
        {"type": "marker_changed", "marker": "rooms-searched", "value": ["b2", "a1"]},
    ]
    review = REVIEW | {
        "mistakes": [mistake(anns, "blue-1", search), mistake(bobs, "blue-2", [], repeats=anns)],
        "unluckiest": [{"n": anns, "turn": 1, "side": "blue", "text": "Blue 1 rolls 6 6.", "worth": -5.0}],
    }
    _, parts = written(log, review=review)
    sent = "Ann sent Blue 1 to b2, when going to a1 with Blue 2 was better."
    assert list(filter(None, parts["lessons"].splitlines()))[1:] == [
        f"It was the plan. Bots would expect a lead for Blue of about 50, and it ended at 35. {anns}",
        f"In turn 1, {sent} A1 was never searched. That cost about 19 points, and cut the chance of “Find him” from "
        f"96% to 0%. {anns} One other order, in turn 1, gave up the same objective, so that loss is counted once. "
        f"{bobs}",
    ]
    assert parts["turning-points"].count("a mistake") == 1
    assert "luck" not in parts["turning-points"]
    assert f"A mistake. {sent}" in parts["the-story"]
    ann, _, bob = parts["the-players"].partition("Bob gave ")
    assert f"{sent} That cost about 19 points." in ann
    once = f"Like the order at event {anns}, it gave up “Find him”, and that loss is counted once."
    assert f"Bob ordered “Move, b2”, when “Something else” was better. {once}" in bob
    assert "Ann" not in bob
    assert parts["expected-result"].count(once) == 1


def test_an_order_of_no_unit_is_told_with_its_question_and_drawn_as_its_first_move(log):
    found = mistake(order_of(log, "Ann"), None, [])
    moves = [("red-1", "g1", "f1"), ("blue-1", "a1", "b2"), ("blue-2", "a2", "b2")]
    events = [{"type": "unit_moved", "unit": unit, "origin": origin, "place": place} for unit, origin, place in moves]
    found["played_order"] = {"text": "Blue: all, b2.", "unit": None, "events": events}
    _, parts = written(log, review=REVIEW | {"mistakes": [found]})
    assert "Ann answered “Where to?” with “all, b2”, when “Something else” was better." in parts["turning-points"]
    assert mistakes.routes(found) == [("a1", "b2"), ()]
    line = log.line()
    drawn = OrderDrawer(Sheet(line.opening.map), line.state(found["at"]), "blue").intent(
        found["played_order"], "all b2"
    )
    assert [(arrow.unit, arrow.places[-1]) for arrow in drawn.arrows] == [("blue-1", "b2")]


def test_the_map_of_a_roll_by_no_unit_marks_the_place_that_it_was_against(folder):
    events = [*new_log("st-nazaire").line().events]
    events.append(ev.DiceRolled(side="british", against="area-111", sides=6, faces=(6,), source="typed"))
    roll = {"n": len(events), "turn": 1, "side": "british", "text": "The fuses fail.", "worth": -45.0}
    review = REVIEW | {"side": "british", "verdict": "dice", "unluckiest": [roll]}
    *_, last = turning_point_maps(Source(log_of([*events, ev.StepEnded()]).line(), None, review=review))
    assert last.places == ["area-111"]


def test_a_roll_is_a_turning_point_without_its_working_where_the_dice_decided(log):
    text = "St. Ives fires: 6 6. Its range is long, and it moved. The gun bursts."
    roll = {"n": order_of(log, "Ann"), "turn": 1, "side": "blue", "text": text, "worth": -5.2}
    _, parts = written(log, review=REVIEW | {"verdict": "dice", "unluckiest": [roll]})
    told = "Turn 1: bad luck for Blue. St. Ives fires: 6 6. The gun bursts. That was worth about five points."
    assert told in parts["turning-points"]
    assert "It was the dice." in parts["lessons"]


def test_the_terminal_says_which_mistake_a_repeat_is_counted_under(log, capsys):
    anns, bobs = order_of(log, "Ann"), order_of(log, "Bob")
    found = [mistake(anns, "blue-1", []), mistake(bobs, "blue-2", [], repeats=anns)]
    show_review(log.line().opening, Path("game.hotwash"), REVIEW | {"mistakes": found})
    first, _, second = " ".join(capsys.readouterr().out.split()).partition("2. Turn 1")
    assert "Asked: Where to? Any open place will do. Played: Move, b2." in first
    assert "same objective" not in first
    assert "It gave up the same objective as mistake 1, so that loss is counted once below." in second


def test_a_short_search_never_blames_the_dice_not_even_in_the_viewer(log):
    n = order_of(log, "Ann")
    swing = {"n": n, "turn": 1, "from": 1, "to": 1, "single": True, "clear": True, "cause": "dice"}
    swing |= {"text": "Blue 1 rolls 6 6.", "mean": -17.0, "low": -20.0, "high": -14.0}
    found = {"curve": CURVE, "swings": [swing], "measure": "lead", "text": "It was the dice.", "method": "By bots."}
    page, parts = written(log, turning=turning_points(log.line(), found))
    assert not re.search("was the dice|, by the dice", page)
    assert [name for name, text in parts.items() if "rolls 6 6" in text] == ["expected-result"]


@pytest.mark.parametrize(("place", "is_told"), [("the Southern Caisson", True), ("the pump house", False)])
def test_a_missed_objective_is_linked_to_the_last_turns_roll_against_its_place(folder, place, is_told):
    events = [*new_log("st-nazaire").line().events, ev.TurnStarted(turn=9)]
    events.append(ev.DiceRolled(side="british", against="area-111", sides=6, faces=(6,), source="typed"))
    roll, missed = len(events), ev.Objective(side="british", text=f"Destroy {place}", met=False)
    ending = ev.GameEnded(result="A failure.", objectives=(missed,))
    (lessons,), *_ = (
        block.items
        for block in opening.lessons(Source(log_of([*events, ending]).line(), None))
        if isinstance(block, Bullets)
    )
    assert (Link(roll) in lessons) == is_told
