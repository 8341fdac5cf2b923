"""Only what can be read back, and names what the game has, is written."""

import math

import pytest

from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.replays.log.journal import NoteAdded
from hotwash.replays.play import answering

UNIT = {"unit": "u", "side": "blue", "kind": "squad", "name": "U", "strength": 1}
ROLL = {"side": "blue", "sides": 6, "faces": (4, 2), "source": "typed"}
CASUALTY = {"casualty": "c", "unit": "blue-1", "side": "blue", "name": "C", "men": 1}


def extend(log, events):
    log.extend(log.line(), events)


def fork(log, events):
    log.fork(log.line(), len(log.line()), "other", events)


@pytest.mark.parametrize("write", [extend, fork])
@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (ev.RuleApplied.model_construct(result=None), "result: Field required"),
        (ev.MarkerChanged.model_construct(marker="x", value=math.inf), "its value, inf, would be read as None"),
        (ev.MarkerChanged.model_construct(marker="x", value=["a"]), "its value, ['a'], would be read as ('a',)"),
        (ev.MarkerChanged.model_construct(marker="x", value=object()), "Unable to serialize"),
        (ev.UnitChanged.model_construct(unit="blue-1", traits={"x": math.nan}), "its traits, {'x': nan}"),
        (ev.UnitChanged.model_construct(unit="blue-1", strength=1.5), "strength: Input should be a valid integer"),
        (ev.UnitChanged.model_construct(unit="blue-1", name="\ud800"), "surrogates not allowed"),
        (ev.UnitMoved(unit="blue-1", place="moon"), "no place 'moon'"),
        (ev.UnitMoved(unit="blue-1", place="a1", via=("a2", "moon")), "no place 'moon'"),
        (ev.MarkerChanged(marker="x", value=1, place="moon"), "no place 'moon'"),
        (ev.CasualtyChanged(**CASUALTY, status="bored"), "no status 'bored'"),
        (ev.UnitPlaced(**UNIT | {"kind": "dragon"}), "no kind 'dragon'"),
        (ev.PointsScored(side="green", points=1, reason="Why not"), "no side 'green'"),
        (ev.DiceRolled(**ROLL, opposed=ev.Opposition(dice=1, side="green")), "no side 'green'"),
        (ev.PhaseEnded(seen_by=("green",)), "no side 'green'"),
        (ev.GameEnded(result="Won", winner="green"), "no side 'green'"),
        (ev.RuleApplied(rule="magic", result="x"), "no rule 'magic'"),
    ],
)
def test_a_bad_event_is_refused_by_number_and_cause_and_nothing_is_written(write, event, cause):
    log = new_log()
    rows, n = log.rows(), len(log.line())
    with pytest.raises(Refused) as refusal:
        write(log, [ev.StepEnded(), event])
    assert str(refusal.value).startswith(f"Event {n + 2} ({event.type}) cannot be stored: ")
    assert cause in str(refusal.value)
    assert (log.rows(), len(log.line())) == (rows, n)


def test_a_journal_entry_that_cannot_be_read_back_is_refused():
    log = new_log()
    with pytest.raises(Refused, match=r"Journal entry 2 \(note_added\) cannot be stored"):
        log.record(lambda: [NoteAdded.model_construct(kind="note", n=0, hash="", text="x", author="a")])


def test_an_older_game_that_holds_an_unknown_place_plays_on():
    log = log_of([*new_log().line().events, ev.UnitMoved(unit="blue-1", place="moon"), ev.StepEnded()])
    answering.do(log, log.line(), "move blue-1 a1")
    assert [e.origin for e in log.line().events if e.type == "unit_moved"][-1] == "moon"


def test_an_older_game_plays_on_under_a_rule_that_its_own_rulebook_lacks():
    opening, *rest = new_log().line().events
    rules = {name: rule for name, rule in opening.rulebook.rules.items() if name != "points"}
    older = opening.model_copy(update={"rulebook": opening.rulebook.model_copy(update={"rules": rules})})
    log = log_of([older, *rest])
    assert answering.do(log, log.line(), "points blue 2").state.vp["blue"] == 2
