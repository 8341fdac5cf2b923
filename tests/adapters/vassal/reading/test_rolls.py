import pytest

from hotwash.adapters.vassal.reading.logs import read_log
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.adapters.vassal.reading.table import Table
from tests.adapters.vassal import writer as w


def played(steps, *buttons):
    log = read_log("game.vlog", w.vlog([], steps))
    table = Table(log, read_module("game.vmod", w.vmod(*buttons))[0] if buttons else None)
    return [table.step(step) for step in log.steps]


def rolls(steps, *buttons):
    found = [roll for step in played(steps, *buttons) for roll in step.rolls]
    return [(roll.button, roll.player, roll.sides, roll.faces, roll.total, roll.sides_assumed) for roll in found]


def button(name="Fire", **attributes):
    return w.element("DiceButton", name=name, **{"nDice": 2, "nSides": 10, **attributes})


@pytest.mark.parametrize(
    ("step", "attributes", "faces", "total"),
    [
        (w.rolled("Fire", "Bram", 9, 2), {}, (9, 2), 11),
        (w.rolled("Fire", "Bram", 9, 2, shows_total=True), {"reportTotal": True}, (2, 9), 11),
        (w.rolled("Fire", "Bram", 11, 3), {"plus": 1}, (10, 2), 14),
        (w.rolled("Fire", "Bram", 9), {"keepDice": True}, (), 9),
        ("CHAT*** Fire = 11 *** <Bram>", {"reportTotal": True}, (), 11),
        ("CHAT*** Fire = 11 *** <Bram>", {"reportTotal": True, "nDice": 1, "addToTotal": 2}, (9,), 11),
        ("CHAT* <b>Red</b> fires: 9,2!", {"reportFormat": "<b>$PlayerId$</b> fires: $result$!"}, (9, 2), 11),
    ],
)
def test_faces_are_given_only_when_the_files_give_every_die(step, attributes, faces, total):
    assert rolls([step], button(**attributes)) == [("Fire", "Bram", 10, faces, total, False)]


def test_buttons_that_share_a_wording_are_told_apart_by_their_properties():
    step = [w.report("Bram rolls 3,4"), *w.rolled("Melee", "Bram", 3, 4)[1:]]
    buttons = [button(name, reportFormat="$PlayerName$ rolls $result$") for name in ("Fire", "Melee")]
    assert rolls([step], *buttons) == [("Melee", "Bram", 10, (3, 4), 7, False)]


def test_with_no_module_a_buttons_size_is_assumed_once_for_the_whole_log():
    steps = [w.rolled("Fire", "Bram", 2), w.rolled("Fire", "Bram", 9), w.rolled("d20", "Bram", 3)]
    assert [(roll[2], roll[5]) for roll in rolls(steps)] == [(10, True), (10, True), (20, True)]


def test_with_no_module_a_lone_number_is_not_taken_for_a_face():
    assert rolls(["CHAT*** Fire = 4 *** <Bram>", "CHAT*** 2d6 = 4 *** <Bram>"]) == [
        ("Fire", "Bram", None, (), 4, False),
        ("2d6", "Bram", 6, (), 4, True),
    ]


def test_vasl_has_lines_of_its_own_for_dice_and_turns():
    line = "CHAT*** (IFT DR) 3,1 ***   <Cy>   [1 / 4   avg   4.00]"
    assert rolls([line]) == [("IFT DR", "Cy", 6, (3, 1), 4, False)]
    turn = played(["CHAT* New: Axis Turn 3 - MPh *"])[0].turn
    assert (turn.name, turn.number) == ("Axis Turn 3 - MPh", 3)


def test_special_dice_give_their_labels():
    die = w.element("SpecialDie", *(w.element("SpecialDieFace", text=t, value=v) for t, v in [("Miss", 0), ("Hit", 1)]))
    step = ["SHOW_RESULTS\tBattle\t1\t0", "CHAT*** Battle = [Hit] [Miss] *** <Alice>"]
    [happened] = played([step], w.element("SpecialDiceButton", die, die, name="Battle"))
    [roll] = happened.rolls
    assert (roll.player, roll.sides, roll.faces, roll.labels, roll.total) == ("Alice", 2, (2, 1), ("Hit", "Miss"), 1)
    assert not happened.chat


@pytest.mark.parametrize("text", ["*** 2d6 = 6,6 *** <Bram>", "*** (IFT DR) 1,1 ***   <Bram>"])
def test_typed_chat_that_imitates_a_roll_is_chat(text):
    [step] = played([w.said("Bram", text)])
    assert (step.rolls, [(line.player, line.text) for line in step.chat]) == ((), [("Bram", text)])


def test_a_property_that_is_only_named_like_a_buttons_is_no_roll():
    assert rolls([[w.report("The attack fails"), "MutableProperty\tcombat_result\t1\t2\tModule"]]) == []


def test_a_report_is_plain_text_and_typed_text_stays_as_it_was_typed():
    [step] = played([[w.report("<b>A</b>&nbsp;&rarr;<br>B &lt;i&gt;"), w.said("Red", "a<b> R&D &amp; &notes")]])
    assert [(line.player, line.text) for line in step.chat] == [(None, "* A → B <i>"), ("Bram", "a<b> R&D & &notes")]
