import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import limits
from hotwash.domain.errors import Refused
from hotwash.replays.disputes.audit import audit
from hotwash.replays.log.verify import verify
from hotwash.replays.play import answering, branching
from hotwash.replays.play.diff import diff
from hotwash.replays.play.positions import position


def played(*lines, **settings):
    log = new_log(**settings)
    for words in lines:
        answering.do(log, log.line(), words)
    return log


def place_of(log, unit, name="main"):
    return log.line(name).state().units[unit].place


def rolls_after(line, n):
    return [event.faces for event in line.events[n:] if event.type == "dice_rolled"]


def test_a_branch_copies_no_events_and_leaves_its_parent_alone():
    log = played("move blue-1 c3", seed=None)
    n = len(log.line())
    answering.do(log, log.line(), "move blue-1 c4")
    before = list(log.line().hashes)
    other = branching.branch(log, log.line(), n, "North")
    assert [row for row in log.rows() if row.stream == other.stream] == []
    answering.do(log, other, "move blue-1 a1")
    assert (place_of(log, "blue-1"), place_of(log, "blue-1", "north")) == ("c4", "a1")
    assert log.line().hashes == before
    assert other.hashes[:n] == before[:n]


def test_a_branch_of_a_branch_may_fork_before_its_parent_did():
    log = played("move blue-1 c3", "move blue-2 c4", seed=None)
    first = branching.branch(log, log.line(), len(log.line()), "first")
    answering.do(log, first, "move blue-3 c5")
    early = branching.branch(log, first, position(log, first, "t1"), "early")
    late = branching.branch(log, first, len(first), "late")
    assert [place_of(log, "blue-1", "early"), place_of(log, "blue-3", "late")] == ["a3", "c5"]
    assert [(b.line.name, b.parent) for b in branching.branches(log)][1:] == [
        ("first", "main"),
        ("early", "main"),
        ("late", "first"),
    ]
    assert len(early) < len(late)
    assert verify(log.rows()).findings == []


def test_a_branch_at_any_event_of_a_reaction_plays_on_under_the_same_rules():
    events = generated("gothic-serpent")
    log = log_of(events)
    reaction = next(n for n, event in enumerate(events, 1) if event.rule == "react")
    start = log.line().step_start(reaction)
    end = next(n for n, event in enumerate(events, 1) if n > reaction and event.type == "step_ended")
    for n in range(start, end + 1):
        line = branching.branch(log, log.line(), n, f"at-{n}")
        assert line.state().units == log.line().state(n).units
        answering.auto(log, line, answering.bot_seats(line, "sensible"), turns=1)
        assert line.state().turn > log.line().state(n).turn
        assert not any(getattr(event, "closed", None) for event in line.events)


def test_a_branch_among_the_consequences_of_an_edit_still_gets_all_of_them():
    log = played()
    edit = answering.umpire(log, log.line(), ["casualty", "blue-1", "dead"], "test").start + 1
    for n in range(edit, len(log.line())):
        line = branching.branch(log, log.line(), n, f"at-{n}")
        answering.do(log, line, "end-phase")
        assert line.state().units["blue-1"].strength == 3
        assert not any(getattr(event, "closed", None) for event in line.events)


def test_a_new_branch_meets_new_dice_whatever_its_name():
    def two_branches(*names):
        log = played()
        n = len(log.line())
        lines = [log.line(), *(branching.branch(log, log.line(), n, name) for name in names)]
        for line in lines:
            answering.do(log, line, "roll blue 20d6 roll")
        return [rolls_after(line, n)[0] for line in lines]

    assert len(set(two_branches("a", "b"))) == 3
    assert two_branches("a", "b") == two_branches("y", "z")


def test_a_branch_that_waits_at_an_engine_roll_takes_typed_faces():
    events = generated("gothic-serpent")
    log = log_of(events)
    n = next(n for n, event in enumerate(events) if event.type == "dice_rolled" and event.rule == "fire")
    line = branching.branch(log, log.line(), n, "sixes")
    answering.do(log, line, "6 6")
    assert rolls_after(line, n)[0] == (6, 6)


def test_a_branch_can_change_a_reading_from_there_on():
    log = log_of(generated("gothic-serpent"))
    line = branching.branch(log, log.line(), 200, "other", readings={"Clump-Target": "or-less"})
    assert [line.state(n).readings["clump-target"] for n in (200, None)] == ["under", "or-less"]


@pytest.mark.parametrize(("name", "cause"), [("main", "already a branch"), ("2nd try", "cannot be an id")])
def test_a_bad_branch_name_writes_nothing(name, cause):
    log = played()
    before = log.rows()
    with pytest.raises(Refused, match=cause):
        branching.branch(log, log.line(), 1, name)
    assert log.rows() == before


def test_undo_takes_back_a_whole_order_and_promote_restores_it():
    log = played("move blue-1 c3", "move blue-2 c4")
    before = list(log.line().hashes)
    undone = branching.undo(log, log.line())
    assert undone.words == "move blue-2 c4"
    assert (place_of(log, "blue-1"), place_of(log, "blue-2")) == ("c3", "a6")
    branching.promote(log, log.line(undone.kept_as))
    assert log.line().hashes == before


def test_undo_again_goes_further_back_until_no_order_is_left():
    log = played("move blue-1 c3", "move red-2 c4")
    assert [branching.undo(log, log.line()).words for _ in range(2)] == ["move red-2 c4", "move blue-1 c3"]
    with pytest.raises(Refused, match="nothing to undo"):
        branching.undo(log, log.line())


def test_undo_past_a_roll_wants_a_reason_and_records_it():
    log = played("roll blue 2d6 4 2")
    with pytest.raises(Refused, match="past a roll"):
        branching.undo(log, log.line(), " ")
    branching.undo(log, log.line(), "Wrong side rolled", "Blue player")
    assert rolls_after(log.line(), 0) == []
    assert [(b.data()["author"], b.data()["reason"]) for b in branching.branches(log) if b.undone] == [
        ("Blue player", "Wrong side rolled")
    ]


def test_undo_passes_over_what_bots_chose_and_takes_back_an_edit():
    log = played("move blue-1 c3")
    answering.auto(log, log.line(), answering.bot_seats(log.line(), "sensible"), turns=1)
    answering.umpire(log, log.line(), ["remove", "red-1"], "A slip")
    assert branching.undo(log, log.line()).words == "umpire remove red-1"
    assert branching.undo(log, log.line(), "Start again").words == "move blue-1 c3"


def test_undos_do_not_count_towards_the_limit_on_depth_but_branches_do(monkeypatch):
    monkeypatch.setattr(limits, "BRANCH_DEPTH", 3)
    log = played()
    for _ in range(5):
        answering.do(log, log.line(), "move blue-1 c3 move blue-1 c4")
        branching.undo(log, log.line())
        answering.do(log, log.line(), "move blue-1 a1")
    line = log.line()
    for name in "abc":
        line = branching.branch(log, line, len(line), name)
    with pytest.raises(Refused, match="may nest 3 deep"):
        branching.branch(log, line, len(line), "d")


def test_promote_names_the_main_line_that_it_leaves():
    log = played("move blue-1 c3")
    old = log.line().hashes
    other = branching.branch(log, log.line(), 1, "other")
    assert log.line(branching.promote(log, other)).hashes == old
    assert log.line().hashes == other.hashes
    with pytest.raises(Refused, match="already the main line"):
        branching.promote(log, other)


def test_diff_finds_the_fork_the_first_different_answer_and_what_differs():
    log = played()
    fork = len(log.line())
    other = branching.branch(log, log.line(), fork, "other")
    answering.do(log, log.line(), "move red-1 k3 move blue-1 c3 points blue 2")
    answering.do(log, other, "move red-1 k3 move blue-1 c4 casualty red-2 dead")
    found = diff(log.line(), other)
    assert found["fork"] == fork
    assert [found["first_difference"][key]["text"] for key in "ab"] == ["Blue 1 chooses c3.", "Blue 1 chooses c4."]
    assert [unit["id"] for unit in found["units"]] == ["blue-1", "red-2"]
    assert [(c["a"], c["b"]["status"]) for c in found["casualties"]] == [(None, "dead")]
    assert found["vp"] == {"blue": {"a": 2, "b": 0}, "red": {"a": 0, "b": 0}}


def test_a_branch_at_the_first_event_of_a_seeded_game_is_seeded_too():
    def from_the_start():
        log = played()
        line = branching.branch(log, log.line(), 1, "again")
        answering.do(log, line, "roll blue 20d6 roll")
        assert audit(log, line)["findings"] == []
        return line.hashes

    assert from_the_start() == from_the_start()
