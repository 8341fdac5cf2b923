import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.domain.engine.questions import Roll
from hotwash.domain.errors import Refused
from hotwash.domain.rulesets.freeform import orders as entries
from hotwash.projections.orders import orders
from hotwash.replays.correction.correct import correct, same_dice
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering
from tests.disputed_games import AMBUSH, LATER, find, played, raid, return_fire


def rolls(line, after=0):
    return [(e.rule, e.unit, e.faces) for e in line.events[after:] if e.type == "dice_rolled"]


def picked(line):
    return [e.choice for e in line.events if e.type == "choice_made" and e.topic == "unit"]


def quietly(question, n):
    """An answer after which little happens, so that the team that was hit has no further part in the game."""
    if isinstance(question, Roll):
        return f"6 {5 + n % 2}" if question.count == 2 else "roll"
    idle = [word for word in ("call-support", "hold") if word in question.options]
    return next(word for word in [*idle, *question.options] if word != "super-62")


def test_a_die_corrected_fifty_orders_back_leaves_the_unrelated_ones_as_they_were():
    """The hit becomes a near miss, so the Medic roll goes, and every later event has another number."""
    log = raid(AMBUSH)
    line, n = log.line(), return_fire(log)
    since = len(line)
    while sum(1 for _ in orders(enumerate(line.events[since:]))) < 50:
        answering.do(log, line, quietly(answering.look_ahead(line).question, len(line)))
    found = correct(log, line, n, "1 4", "fixed")
    fixed = log.line("fixed")
    assert rolls(fixed, n) == [("fire", "clump-2", (1, 4)), *rolls(line, since)]
    assert len(rolls(line, since)) > 50 and found["fresh"] == found["illegal"] == []
    assert (line.state().vp["us"], fixed.state().vp["us"]) == (-3, 0)
    assert found["not_reached"] == {"orders": 0, "rolls": 0, "edits": 0}
    assert audit(log, fixed)["findings"] == []


def test_engine_dice_keep_their_faces_though_their_events_are_renumbered():
    log = played("roll blue d6 roll", *["roll red 2d6 roll"] * 50)
    line = log.line()
    correct(log, line, find(line.events, "choice_made", choice="roll"), "move blue-1 c3", "fixed")
    assert rolls(log.line("fixed")) == rolls(line)[1:]
    assert len({faces for *_, faces in rolls(line)}) > 15


def test_a_preview_says_what_the_correction_then_does_and_writes_nothing():
    log = raid()
    rows = log.rows()
    preview = correct(log, log.line(), return_fire(log), "1 4", "fixed", preview=True)
    assert log.rows() == rows
    (change,) = preview["changes"]
    assert "Man killed" in " ".join(change["before"]) and "Nobody is hit" in " ".join(change["after"])
    assert [item["kind"] for item in preview["stays"]] == ["order", "roll"] * 3
    assert correct(log, log.line(), return_fire(log), "1 4", "fixed") == preview | {"written": True}


def test_the_branch_stops_at_an_order_that_has_become_illegal_unless_words_are_given_for_it():
    log = played("remove red-1", "move red-2 c3", "roll blue d6 5")
    line = log.line()
    n, order = find(line.events, "choice_made", choice="red-1"), find(line.events, "choice_made", choice="red-2")
    found = correct(log, line, n, "red-2", "stops")
    assert [item["was"] for item in found["illegal"]] == [order]
    assert (found["stops_at"]["prompt"], found["not_reached"]["rolls"]) == ("Which unit moves?", 1)
    assert rolls(log.line("stops")) == []
    correct(log, line, n, "red-2", "goes-on", then=["red-1 d4"])
    assert log.line("goes-on").state().units["red-1"].place == "d4"
    assert rolls(log.line("goes-on")) == rolls(line)


def test_an_order_is_not_turned_on_the_only_target_left():
    log = played("remove red-1", "remove blue-1", "remove blue-2", "remove blue-3", "remove red-2", "move red-3 c3")
    found = correct(log, log.line(), find(log.line().events, "choice_made", choice="red-2"), "red-3", "fixed")
    assert "red-3 is no longer a choice" in found["illegal"][0]["reason"]
    assert found["stops_at"]["prompt"] == "What happens next?"
    assert log.line("fixed").state().units["red-2"].place == "l6"


def test_teams_that_act_in_another_order_keep_their_own_orders_and_dice():
    log = raid()
    line = log.line()
    found = correct(log, line, find(line.events, "choice_made", choice="chalk-3-alpha"), "chalk-4-heavy", "swapped")
    assert picked(log.line("swapped")) == ["chalk-4-heavy", "chalk-3-alpha", "delta-1"]
    assert sorted(rolls(log.line("swapped")), key=str) == sorted(rolls(line), key=str)
    assert found["illegal"] == []


def test_a_new_roll_waits_for_a_person_at_a_typed_table_and_a_bot_goes_no_further_than_the_old_line():
    log = raid("chalk-3-alpha fire clump-2 5 6 2 5 1 4", *LATER)
    line, n = log.line(), return_fire(log)
    waiting = correct(log, line, n, "1 3", "waits")["stops_at"]
    assert (waiting["asks"], waiting["rule"]) == ("dice", "medic")
    correct(log, line, n, "1 3", "typed", then=["5 6"])
    assert rolls(log.line("typed")) == rolls(raid().line())
    found = correct(log, line, n, "1 3", "rolled", bot="sensible")
    assert "treats its casualty" in found["fresh"][0]["text"]
    assert picked(log.line("rolled")) == picked(line)


def test_an_edit_that_no_longer_makes_sense_stops_the_branch():
    log = played("remove red-1")
    answering.umpire(log, log.line(), ["move", "red-2", "c3"], "Knocked over")
    answering.do(log, log.line(), "roll blue d6 5")
    found = correct(log, log.line(), find(log.line().events, "choice_made", choice="red-1"), "red-2", "fixed")
    assert [item["was"] for item in found["illegal"]] == [find(log.line().events, "umpire_edited")]
    assert rolls(log.line("fixed")) == []


def test_the_same_dice_under_another_reading_come_out_as_that_reading_says():
    log = raid("chalk-3-alpha fire clump-2 5 6 2 5 1 4")
    answering.change_readings(log, log.line(), {"clump-target": "or-less"}, "For a while")
    answering.change_readings(log, log.line(), {"clump-target": "under"}, "And back")
    answering.do(log, log.line(), LATER[0])
    same_dice(log, log.line(), 2, "other", readings={"clump-target": "or-less"}, then=["5 6"])
    state = log.line("other").state()
    assert (state.vp["us"], state.readings["clump-target"], "clump-6" in state.gone) == (-3, "or-less", True)
    assert audit(log, log.line("other"))["findings"] == []


def test_a_roll_that_is_carried_twice_still_names_the_first_original():
    log = played("roll blue d6 roll")
    n = find(log.line().events, "dice_rolled")
    same_dice(log, log.line(), 2, "once")
    same_dice(log, log.line("once"), 2, "twice")
    assert [e.original for e in log.line("twice").events if e.type == "dice_rolled"] == [log.line().hashes[n - 1]]


@pytest.mark.parametrize(
    ("offset", "words", "settings", "cause"),
    [
        (0, "1 9", {}, "is not a roll of 2d6"),
        (0, "fire", {}, "is not a roll of 2d6"),
        (0, "", {}, "Say what event"),
        (0, "1 4 4", {}, "answers nothing in that step"),
        (0, "1 4", {"then": ["nonsense"]}, "'nonsense' does not answer"),
        (0, "1 4", {"name": "main"}, "already a branch"),
        (2, "1 4", {}, "It follows from event {n}: correct that"),
        (9999, "1 4", {}, "There is no event"),
    ],
)
def test_a_bad_correction_names_the_cause_and_writes_nothing(offset, words, settings, cause):
    log = raid()
    rows, n = log.rows(), return_fire(log)
    with pytest.raises(Refused, match=cause.format(n=n)):
        correct(log, log.line(), n + offset, words, **{"name": "fixed"} | settings)
    assert log.rows() == rows


def test_a_step_that_todays_rules_play_differently_is_not_picked_up_half_way(monkeypatch):
    log = played("roll blue d6 5")
    monkeypatch.setitem(entries.ENTRIES.orders, "roll", entries.ENTRIES.orders["points"])
    with pytest.raises(Refused, match="Today's rules"):
        correct(log, log.line(), find(log.line().events, "dice_rolled"), "4", "fixed")


def test_a_side_can_neither_correct_a_secret_nor_scout_by_preview():
    events = generated("dimmetrus")[:400]
    log = log_of(events)
    secret = next(n for n, e in enumerate(events, 1) if e.seen_by == ("insurgents",))
    with pytest.raises(Refused, match=f"^Event {secret} is hidden from coalition. The umpire can correct it.$"):
        correct(log, log.line(), secret, "1", "fixed", side="coalition")
    with pytest.raises(Refused, match="keeps secrets from coalition"):
        correct(log, log.line(), find(events, "dice_rolled", rule="move"), "1", "fixed", preview=True, side="coalition")
