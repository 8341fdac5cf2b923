import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.errors import Refused
from hotwash.domain.kit import Objection
from hotwash.projections.views import fold, seen
from hotwash.replays.play import answering
from tests.domain.rulesets.gothic_serpent.positions import clump, position, rangers


def edited(*edits, first=""):
    log = new_log()
    answering.do(log, log.line(), first)
    for edit in edits:
        answering.umpire(log, log.line(), edit.split(), "The table is right", "Umpire")
    return log.line()


def test_placing_moving_changing_and_removing_units():
    units = (
        edited(
            "place scout blue armour f4 2",
            "move Blue-1 OFF-MAP",
            "change red-1 strength=9 dug-in=yes name=Reds",
            "remove red-2",
        )
        .state()
        .units
    )
    assert (units["scout"].place, units["scout"].strength, units["blue-1"].place) == ("f4", 2, None)
    assert (units["red-1"].strength, units["red-1"].name, units["red-1"].traits) == (9, "Reds", {"dug-in": True})
    assert "red-2" not in units


def test_a_casualty_comes_out_of_his_unit_and_goes_back_when_he_recovers():
    state = edited("casualty blue-1 wounded carrier=blue-2").state()
    assert (state.units["blue-1"].strength, state.casualties["blue-1-casualty-1"].carrier) == (3, "blue-2")
    assert (
        edited("casualty blue-1 wounded", "casualty blue-1-casualty-1 recovered").state().units["blue-1"].strength == 4
    )


def test_markers_points_the_phase_and_the_game():
    state = edited("marker smoke 2 c3", "marker fog yes", "marker fog none", "points red -3", "end-phase").state()
    assert (state.markers, state.marked["smoke"].place) == ({"smoke": 2}, "c3")
    assert (state.vp["red"], state.phase) == (-3, "combat")
    assert edited("points blue 1", "end-game").state().ending.winner == "blue"


def test_an_edit_names_its_author_and_reason_and_is_the_cause_of_what_it_changes():
    line = edited("move blue-1 c3")
    n, edit = next((n, e) for n, e in enumerate(line.events, 1) if e.type == "umpire_edited")
    assert (edit.author, edit.reason) == ("Umpire", "The table is right")
    assert (line.events[n].type, line.events[n].cause) == ("unit_moved", n)


def test_options_are_worked_out_again_after_an_edit_in_the_middle_of_an_order():
    line = edited("remove red-1", "place scout blue infantry a1", first="move")
    assert answering.look_ahead(line).question.options == ["blue-1", "blue-2", "blue-3", "red-2", "red-3", "scout"]


def test_removing_the_unit_that_is_acting_closes_its_step():
    line = edited("remove blue-1", first="move blue-1")
    assert line.events[-1].closed == "umpire"
    assert answering.look_ahead(line).question.topic == "action"


def test_an_edit_has_its_normal_consequences_in_the_score():
    log = new_log("gothic-serpent", dice="typed")
    answering.do(log, log.line(), "front front back back 1 1")
    before = log.line().state().vp["us"]
    answering.umpire(log, log.line(), ["casualty", "delta-1", "dead"], "Missed at the table")
    assert log.line().state().vp["us"] < before


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("teleport blue-1", "There is no edit 'teleport'"),
        ("move blue-1", "written: move UNIT PLACE"),
        ("move blue-9 c3", "no unit in play called 'blue-9'"),
        ("move blue-1 z99", "no place 'z99'"),
        ("place blue-1 blue infantry a1", "already in play"),
        ("change blue-1 strength=-1", "not a whole number from 0"),
        ("change blue-1 side=red", "side is not changed this way"),
        ("change blue-1 tired", "not written KEY=VALUE"),
        ("casualty blue-1 sleepy", "no status 'sleepy'"),
        ("points green 1", "no side 'green'"),
        ("points blue 1e9", "not a whole number"),
    ],
)
def test_a_bad_edit_names_the_cause(edit, cause):
    with pytest.raises(Refused, match=cause):
        edited(edit)


def test_a_concealed_unit_moves_unseen_until_it_is_revealed():
    log = new_log()
    answering.umpire(log, log.line(), ["conceal", "blue-1"], "Hidden in the woods")
    answering.do(log, log.line(), "move blue-1 d2")
    assert "blue-1" not in log.line().state(side="red").units
    assert [event for _, event in seen(log.line().events, "red") if "d2" in repr(event) and event.cause] == []
    answering.umpire(log, log.line(), ["reveal", "blue-1"], "Spotted")
    assert fold(log.line().events, "red").units["blue-1"].place == "d2"


def test_allowances_add_up_and_can_be_withdrawn():
    assert edited("allow blue-1 red-1", "allow blue-1 f4").state().units["blue-1"].allowed == ("red-1", "f4")
    assert edited("allow blue-1 red-1", "allow blue-1 none").state().units["blue-1"].allowed == ()


def test_an_allowance_never_names_a_hidden_unit():
    with pytest.raises(Refused, match="Reveal it first"):
        edited("conceal red-1", "allow blue-1 red-1")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("conceal alpha", "rules decide what is hidden"),
        ("allow clump-1 alpha", "takes no orders"),
        ("allow alpha alpha", "another unit"),
    ],
)
def test_an_edit_that_the_rules_could_not_honour_is_refused(words, cause):
    with pytest.raises(Refused, match=cause):
        position(rangers(), clump()).edit(words)


def test_an_objection_that_can_be_lifted_is_still_a_pair():
    marked = Objection("sight", "No.").unless_allowed("alpha", "b3")
    assert (tuple(marked), marked.allowance, Objection("sight", "No.").allowance) == (
        ("sight", "No."),
        ("alpha", "b3"),
        None,
    )


def test_a_typed_name_is_logged_as_its_id():
    log = new_log()
    answering.umpire(log, log.line(), ["move", "Blue 1", "Crossroads"], "It was there")
    assert [event.words for event in log.line().events if event.type == "umpire_edited"] == [("move", "blue-1", "f4")]
