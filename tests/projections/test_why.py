import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.domain.errors import Refused
from hotwash.projections.why import dice_arithmetic, why
from hotwash.replays.play import answering
from tests.disputed_games import AMBUSH, LATER, altered, find, played, raid, return_fire


def test_a_casualty_is_traced_through_the_reaction_back_to_the_order():
    log = raid()
    events = log.line().events
    found = why(events, find(events, "casualty_changed", unit="chalk-3-alpha"))
    assert [cause["rule"] for cause in found["causes"]] == ["us-act", "fire", "react", "fire"]
    assert (found["order"]["words"], found["order"]["by"]) == ("chalk-3-alpha fire clump-2", "person")
    assert [(rule["id"], rule["origin"]) for rule in found["rules"]] == [("fire", "source")]
    roll = found["roll"]
    assert (roll["n"], roll["source"], roll["dice"]["faces"]) == (return_fire(log), "typed", [1, 3])
    # A clump of four needs 3 or less, so each of two dice is a coin.
    assert [(row["chance"], row["came_up"]) for row in roll["table"]] == [(0.25, False), (0.5, False), (0.25, True)]


def test_what_followed_runs_to_the_score_and_leaves_out_later_orders():
    log = raid()
    followed = " ".join(passage["text"] for passage in why(log.line().events, return_fire(log))["followed"])
    assert "Chalk 3 Alpha treats its casualty" in followed and "-3 to US" in followed
    assert "Chalk 4" not in followed


def test_the_reading_shown_is_the_one_in_force_at_the_time():
    log = raid(AMBUSH)
    answering.change_readings(log, log.line(), {"clump-target": "or-less"}, "Agreed")
    changed = len(log.line())
    answering.do(log, log.line(), LATER[0])
    events = log.line().events

    def in_force(n):
        return next((r["value"], r["since"]) for r in why(events, n)["readings"] if r["id"] == "clump-target")

    assert in_force(return_fire(log)) == ("under", 1)
    assert in_force(find(events, "dice_rolled", unit="chalk-4-heavy")) == ("or-less", changed)


def test_modifiers_are_worked_out_with_their_reasons_and_rows_with_their_totals():
    events = played("roll blue 2d6 3 4").line().events
    n, modifiers = find(events, "dice_rolled"), ((2, "aim"), (-1, "smoke"))
    roll = why(altered(events, n, modifiers=modifiers, bands=((4, "miss"), (9, "pin"), (10, "kill"))), n)["roll"]
    assert dice_arithmetic(roll["dice"]) == "7 on the dice, +2 aim, -1 smoke. Total: 8."
    assert [row["totals"] for row in roll["table"]] == ["4 or less", "5-9", "10 or more"]
    # With +1, a pin is 4 to 8 on the dice: 3 + 4 + 5 + 6 + 5 ways.
    assert (roll["result"], roll["chance"]) == ("pin", pytest.approx(23 / 36))
    check = why(altered(events, n, modifiers=modifiers, read="successes", target=3), n)["roll"]
    assert dice_arithmetic(check["dice"]) == "Each die needs 3 or less (2, +2 aim, -1 smoke). Successes: 1."


def test_an_event_that_names_itself_as_its_cause_is_still_explained():
    events = played("roll blue d6 4").line().events
    n = find(events, "dice_rolled")
    assert why(altered(events, n, cause=n), n)["causes"] == []


def test_a_side_is_refused_a_hidden_event_and_told_nothing_of_it():
    events = generated("dimmetrus")
    n = find(events, "unit_placed", seen_by=("insurgents",))
    assert events[n - 1].name in why(events, n, "insurgents")["text"]
    with pytest.raises(Refused) as refusal:
        why(events, n, "coalition")
    assert str(refusal.value) == f"Event {n} is hidden from coalition. The umpire can explain it."
