import random

import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from hotwash.domain.engine.dice import derive_key
from hotwash.domain.errors import Refused
from hotwash.domain.kit import Order
from hotwash.domain.rulesets.freeform import orders
from hotwash.replays.correction.correct import same_dice
from hotwash.replays.disputes.audit import WITHHELD, audit
from hotwash.replays.log.verify import verify
from hotwash.replays.play import answering, branching
from tests.disputed_games import LATER, altered, find, played, raid, return_fire


def faults(log, name="main", **settings):
    return [(finding["n"], finding["kind"]) for finding in audit(log, log.line(name), **settings)["findings"]]


def test_a_forged_consequence_with_recomputed_hashes_passes_the_chain_and_is_caught():
    events = raid().line().events
    n = find(events, "points_scored", points=-3)
    log = log_of(altered(events, n, points=-1))
    assert verify(log.rows()).findings == []
    (finding,) = audit(log, log.line())["findings"]
    assert (finding["n"], finding["kind"], finding["rule"]) == (n, "wrong-consequence", events[n - 1].rule)
    assert "-1 to US" in finding["recorded"] and "-3 to US" in finding["expected"]


def test_one_finding_does_not_hide_the_next_and_an_audit_can_start_late():
    events = raid().line().events
    target = find(events, "choice_made", choice="clump-2")
    moved = find(events, "unit_moved", unit="delta-1")
    log = log_of(altered(altered(events, target, choice="clump-5"), moved, place="yard"))
    assert faults(log) == [(target, "illegal-order"), (moved, "wrong-consequence")]
    assert "cannot see Clump 5" in audit(log, log.line())["findings"][0]["expected"]
    assert faults(log, start=moved - 1) == [(moved, "wrong-consequence")]


def test_a_free_choice_cannot_pass_as_forced():
    events = played("move blue-1 c3").line().events
    n = find(events, "choice_made", choice="c3")
    assert faults(log_of(altered(events, n, by="rule"))) == [(n, "illegal-order")]


def test_events_that_read_alike_are_told_apart():
    events = played("move blue-1 c3").line().events
    log = log_of(altered(events, find(events, "unit_moved"), seen_by=("blue",)))
    assert "seen_by: ['blue']" in audit(log, log.line())["findings"][0]["recorded"]


@pytest.mark.parametrize(("seed", "caught"), [(1, True), (None, False)])
def test_a_die_changed_along_with_its_result_is_caught_only_by_the_seed(seed, caught):
    events = played("roll blue d6 roll", seed=seed).line().events
    n = find(events, "dice_rolled")
    face = events[n - 1].faces[0] % 6 + 1
    forged = altered(altered(events, n, faces=(face,)), n + 1, result=str(face))
    assert faults(log_of(forged)) == [(n, "wrong-dice")] * caught


def test_a_card_that_the_seed_does_not_give_is_caught():
    events = generated("gothic-serpent")
    n = find(events, "card_drawn", deck="house")
    other = "empty" if events[n - 1].card == "occupied" else "occupied"
    forged = altered(events[:n], n, card=other, copies=events[n - 1].among - events[n - 1].copies)
    assert faults(log_of(forged)) == [(n, "wrong-dice")]


def test_a_roll_relabelled_as_typed_at_an_engine_table_is_listed_apart():
    events = generated("gothic-serpent")[:200]
    n = find(events, "dice_rolled", rule="medic")
    log = log_of(altered(events, n, source="typed"))
    assert [roll["n"] for roll in audit(log, log.line())["typed"]] == [n]


def test_a_carried_roll_is_held_to_its_original():
    log = played("roll blue d6 roll", "roll blue d6 roll")
    line = log.line()
    first = find(line.events, "dice_rolled")
    same_dice(log, line, first - 1, "again")
    assert faults(log, "again") == []
    carried, face = log.line("again").events, line.events[first - 1].faces[0] % 6 + 1
    second = next(n for n in range(first + 3, len(carried)) if carried[n - 1].type == "dice_rolled")
    twice = altered(carried, second, faces=carried[first].faces, original=carried[first].original)
    forgeries = {
        "other-faces": (altered(altered(carried, first + 1, faces=(face,)), first + 2, result=str(face)), first + 1),
        "no-original": (altered(carried, first + 1, original="0" * 64), first + 1),
        "used-twice": (altered(twice, second + 1, result=carried[first + 1].result), second),
    }
    for name, (events, n) in forgeries.items():
        log.fork(line, first - 1, name, events[first - 1 :], why="correction")
        assert faults(log, name) == [(n, "wrong-dice")]


def test_a_forged_roll_is_not_made_good_by_carrying_it():
    events = played("roll blue d6 roll").line().events
    n = find(events, "dice_rolled")
    face = events[n - 1].faces[0] % 6 + 1
    log = log_of(altered(altered(events, n, faces=(face,)), n + 1, result=str(face)))
    same_dice(log, log.line(), n - 1, "washed")
    assert faults(log, "washed") == [(n + 1, "wrong-dice")]


def test_a_new_key_must_come_at_a_fork_and_follow_from_the_last():
    log = played("move blue-1 c3")
    line, n = log.line(), len(log.line())
    honest = branching.branch(log, line, n, "honest").events
    assert honest[-1].key == derive_key(line.state().dice_key, n, 0)
    assert faults(log, "honest") == []
    assert faults(log_of(honest)) == [(n + 1, "wrong-dice")]
    for name, key in ("picked", "lucky"), ("pretended", "what-if:lucky"):
        log.fork(line, n, name, [ev.DiceKeyed(seen_by=(), key=key)])
        assert faults(log, name) == [(n + 1, "wrong-dice")]
    log.fork(line, n, "saved", [ev.DiceKeyed(seen_by=(), key="what-if:lucky")], why="what-if")
    assert faults(log, "saved") == []


def test_edits_and_undone_rolls_are_listed_apart_even_when_one_undo_hides_another():
    log = played("roll red d6 5", "roll blue d6 1")
    branching.undo(log, log.line(), "Cocked")
    branching.undo(log, log.line(), "Out of turn")
    answering.umpire(log, log.line(), ["points", "red", "2"], "Sportsmanship")
    rows = log.rows()
    found = audit(log, log.line())
    assert found["findings"] == [] and log.rows() == rows
    assert ["Sportsmanship" in edit["text"] for edit in found["edits"]] == [True]
    undone = [(undo["reason"], [roll["text"][-2] for roll in undo["rolls"]]) for undo in found["undone"]]
    assert undone == [("Cocked", ["1"]), ("Out of turn", ["5"])]


def test_a_game_stored_before_a_rule_changes_stands_can_be_finished_and_the_difference_is_named(monkeypatch):
    log = played("points blue 3", "move blue-1 c3", "points red")
    rows, states = log.rows(), [log.line().state(n) for n in range(1, len(log.line()) + 1)]

    def points_go_to_the_phasing_side(table, _):
        table.score("red", 1, "points", "As the new rule has it")

    monkeypatch.setitem(orders.ENTRIES.orders, "points", Order("", points_go_to_the_phasing_side))
    log = log_of(log.line().events)
    assert [row.hash for row in log.rows()[1:]] == [row.hash for row in rows[1:]]
    answering.do(log, log.line(), "end-game")
    line = log.line()
    assert [line.state(n) for n in range(1, len(states) + 1)] == states
    assert (line.state().over, line.state().vp) == (True, {"blue": 3, "red": 0})
    old, unfinished = audit(log, line)["findings"]
    assert (old["n"], old["rule"]) == (find(line.events, "choice_made", choice="blue"), "points")
    assert "As the new rule has it" in old["expected"]
    assert (unfinished["n"], unfinished["kind"]) == (len(states), "rules-changed")


def test_another_reading_lists_only_the_moments_that_it_changes_with_both_outcomes():
    # A clump of four needs 3 or less as played, and 4 or less under the other reading. Only a 4 can matter.
    other = {"clump-target": "or-less"}
    assert faults(raid(), readings=other) == []
    log = raid("chalk-3-alpha fire clump-2 5 6 2 5 1 4", *LATER)
    (moment,) = audit(log, log.line(), readings=other)["findings"]
    assert (moment["n"], moment["kind"], moment["rule"]) == (return_fire(log) + 1, "reading", "fire")
    assert "Nobody is hit" in moment["recorded"] and "is hit by Clump 2" in moment["expected"]
    assert moment["expected"].endswith("roll 2d6."), "the step ends at the Medic roll, which nobody made"
    assert faults(log, readings={"clump-target": "under"}) == []


def test_a_side_learns_that_a_hidden_event_is_wrong_and_no_more():
    events = generated("dimmetrus")[:300]
    n = find(events, "unit_placed", seen_by=("insurgents",))
    log = log_of(altered(events, n, strength=9))
    finding = audit(log, log.line(), side="coalition")["findings"][0]
    assert [finding[key] for key in ("n", "kind", "rule", "recorded", "expected")] == [
        n,
        None,
        None,
        WITHHELD,
        WITHHELD,
    ]
    with pytest.raises(Refused, match="keeps secrets from coalition"):
        audit(log, log.line(), readings={"first-fire": "always-insurgents"}, side="coalition")


def test_events_that_cannot_have_happened_are_findings():
    events = new_log().line().events
    ghost = ev.UnitMoved(unit="ghost", place="c3")
    unheard_of = ev.ReadingChanged(reading="luck", value="mine", author="A", reason="B")
    found = faults(log_of([*events, ghost, ghost, ev.StepEnded(), unheard_of]))
    assert [kind for _, kind in found] == ["wrong-consequence", "impossible", "impossible"]


@pytest.mark.parametrize("scenario", ["gothic-serpent", "space-marines", "st-nazaire", "dimmetrus", "angola"])
def test_any_event_dropped_or_repeated_elsewhere_is_caught_without_a_crash(scenario):
    chance, honest = random.Random(scenario), generated(scenario)[:300]
    for _ in range(5):
        events, at = list(honest), chance.randrange(2, len(honest) - 20)
        events[at : at + 1] = chance.choice([[], [chance.choice(honest), events[at]]])
        assert min(n for n, _ in faults(log_of(events))) > at


def test_a_change_of_dice_is_listed_with_the_try_that_it_stands_for_and_no_thrown_roll_in_the_file():
    log = played("move blue-1 c3")
    line, n = log.line(), len(log.line())
    for name in "abc":
        branching.branch(log, line, n, name)
    log.fork(line, n, "main", branching.fresh_key(log, line, n), why="undo")
    found = audit(log, log.line())
    assert (found["findings"], found["undone"]) == ([], [])
    assert [(key["n"], key["why"], key["tries"]) for key in found["keys"]] == [(n + 1, "undo", 5)]
    assert "may have been left out" in found["keys"][0]["text"]


def test_a_fork_may_neither_keep_the_old_key_nor_bring_a_seed_of_its_own():
    log = played("move blue-1 c3")
    line, n = log.line(), find(log.line().events, "choice_made")
    log.fork(line, n - 1, "old-key", line.events[n - 1 :])
    log.fork(line, 1, "other-seed", played(seed=8).line().events[1:])
    log.fork(line, 1, "no-seed", played(seed=None).line().events[1:], why="import")
    assert [faults(log, name) for name in ("old-key", "other-seed", "no-seed")] == [
        [(at, "wrong-dice")] for at in (n, 2, 2)
    ]
    again = branching.branch(log, branching.branch(log, line, 1, "restart"), 1, "again")
    assert faults(log, again.name) == []


def test_only_a_correction_carries_dice_and_leaving_one_out_or_swapping_two_shows():
    log = played(*["roll blue d20 roll"] * 3)
    line = log.line()
    n = find(line.events, "dice_rolled")
    same_dice(log, line, n - 1, "again")
    events = log.line("again").events
    assert ["3 rolls" in run["text"] for run in audit(log, log.line("again"))["carried"]] == [True]
    log.fork(line, n - 1, "plain", events[n - 1 : n + 1])
    assert faults(log, "plain") == [(n + 1, "wrong-dice")]
    last = next(event for event in reversed(events) if event.type == "dice_rolled")
    early = altered(events, n + 1, faces=last.faces, original=last.original)
    log.fork(line, n - 1, "swapped", early[n - 1 : n + 1], why="correction")
    (run,) = audit(log, log.line("swapped"))["carried"]
    assert f"from event {events.index(last)} of" in run["text"]


def test_a_card_that_the_seed_does_not_give_is_not_made_good_by_carrying_it():
    events = generated("gothic-serpent")
    n = find(events, "card_drawn", deck="house")
    other = "empty" if events[n - 1].card == "occupied" else "occupied"
    log = log_of(altered(events[:n], n, card=other, copies=events[n - 1].among - events[n - 1].copies))
    same_dice(log, log.line(), n - 1, "washed")
    assert faults(log, "washed", start=n - 1) == [(n + 1, "wrong-dice")]


def test_an_undone_reveal_is_listed():
    events = generated("dimmetrus")
    n = find(events, "unit_revealed")
    log = log_of(events[:n])
    log.fork(log.line(), n - 1, "main", branching.fresh_key(log, log.line(), n - 1), why="undo")
    (undo,) = audit(log, log.line(), start=n - 1)["undone"]
    assert (undo["rolls"], [reveal["n"] for reveal in undo["reveals"]]) == ([], [n])
