import pytest

from hotwash.adapters.vassal.reading.logs import read_log
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.adapters.vassal.reading.players import NOBODY
from hotwash.adapters.vassal.reading.table import Table
from tests.adapters.vassal import writer as w

HERE, THERE = (w.MAP, 10, 10), (w.MAP, 90, 90)
IMAGES = {"a.png": w.png((40, 20)), "b.gif": w.png((10, 10)), "mask.png": w.png((50, 50))}
THREE = [*(w.add(id, w.basic(id, at=HERE)) for id in "abc"), w.stack("s", HERE, "a", "b", "c")]


def played(start, steps=(), *inside):
    log = read_log("game.vlog", w.vlog(start, steps))
    table = Table(log, read_module("game.vmod", w.vmod(*inside, images=IMAGES))[0])
    return table, [table.step(step) for step in log.steps], log


def piece(*traits):
    return played([w.add("1", *traits, w.basic("Guards", "a.png"))])[0].pieces["1"]


def order(table):
    return {id: (piece.x, piece.height) for id, piece in table.pieces.items()}


def pictures(layers):
    return [layer.picture or layer.text for layer in layers]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (w.move("a", THERE), {"a": (90, 0), "b": (10, 0), "c": (10, 1)}),
        (w.move("a", HERE, onto="b"), {"a": (10, 1), "b": (10, 0), "c": (10, 2)}),
        (w.move("c", HERE), {"a": (10, 1), "b": (10, 2), "c": (10, 0)}),
        (w.move("s", THERE), {"a": (90, 0), "b": (90, 1), "c": (90, 2)}),
        (w.move("never-added", THERE, origin=HERE), {"a": (10, 0), "b": (10, 1), "c": (10, 2)}),
        ("D/s/Main Map;90;90;c;a", {"a": (90, 1), "b": (10, 0), "c": (90, 0)}),
        (w.change("b", [w.basic("b", at=THERE)]), {"a": (10, 0), "b": (90, 0), "c": (10, 1)}),
        (w.remove("b"), {"a": (10, 0), "c": (10, 1)}),
    ],
)
def test_a_command_leaves_a_stack_as_vassal_would(command, expected):
    assert order(played(THREE, [command])[0]) == expected


def test_a_step_reports_only_the_pieces_that_it_changed():
    _, [step], _ = played(THREE, [w.move("b", THERE, player=w.BRAM)])
    assert [(old.id, old.height, new.height) for old, new in step.changes] == [("b", 1, 0), ("c", 2, 1)]
    assert step.mover == "Bram"


def test_a_piece_that_does_not_stack_lies_loose_on_a_stack():
    table, _, _ = played([*THREE, w.add("d", ("immob;n;N", ""), w.basic("d"))], [w.move("d", HERE)])
    assert (table.pieces["d"].stack, table.pieces["a"].height) == (None, 0)


def test_layers_and_labels_name_and_draw_a_piece_from_the_inside_out():
    guards = piece(w.label("tired"), w.layer(("", "b"), ("", "Old +"), level=2, offset=(3, 4)))
    assert guards.name == "Old Guards (tired)"
    assert pictures(guards.layers) == ["a.png", "b.gif", "tired"]
    # The label's foot is on the top edge of a piece 20 high, and its type is 10 high.
    assert [layer.at for layer in guards.layers] == [(0, 0), (3, 4), (0, -15)]


def test_a_layer_that_is_off_is_neither_drawn_nor_named():
    guards = piece(w.layer(("b",), ("Wreck",), level=-1))
    assert (guards.name, guards.levels, pictures(guards.layers)) == ("Guards", (-1,), ["a.png"])


def test_a_rotation_turns_only_what_is_inside_it():
    assert [layer.angle for layer in piece(w.layer(("b",)), ("rotate;6;;;;", "2")).layers] == [120, 0]
    assert [layer.angle for layer in piece(("rotate;1;;", "-30.0")).layers] == [30]


def test_others_see_the_mask_and_what_is_outside_it_but_nothing_that_quotes_the_inside():
    following = w.layer(("", "a.png"), ("", "+ strong"), follows="Steps")
    guards = piece(w.label("$Steps$"), following, w.layer(("b",)), w.mask(w.BRAM), w.dynamic("Steps", "2"))
    assert (guards.name, guards.levels) == ("Guards strong (2)", (1, 2))
    assert (guards.masked_by, guards.mask_name, pictures(guards.mask_layers)) == (
        "Bram",
        "Unknown",
        ["mask.png", "b.gif"],
    )


def test_the_files_may_say_whose_a_piece_is_and_who_hid_it():
    assert piece(w.restricted("Red")).side == piece(w.marker(side="RED")).side == "Red"
    assert (piece().side, piece(w.invisible(w.ALICE)).hidden_by) == (None, "Alice")


def test_a_card_is_hidden_from_all_until_it_leaves_a_face_down_deck():
    start = [w.add("1", w.mask(), w.basic("Ace")), w.deck("d", HERE, "1")]
    _, [drawn], log = played(start, [w.move("1", THERE)])
    [(before, after)] = drawn.changes
    assert (before.x, before.deck, before.masked_by, before.hidden_by) == (10, "Cards", NOBODY, NOBODY)
    assert (after.x, after.deck, after.masked_by, after.hidden_by) == (90, None, None, None)
    assert log.not_understood == {"deck": 1}


def test_what_is_not_understood_is_counted_and_the_rest_goes_on():
    start = [w.add("1", ("concealment;x", "y"), w.label("{1 + 1}"), w.basic("Guards", "lost.png"))]
    table, _, log = played(start, [["LOS\t1\t2", w.move("1", THERE), w.move("2", THERE), "D/3/x"]])
    assert table.pieces["1"].x == 90
    assert log.not_understood == {"change to a piece that is not there": 1, "command LOS": 1, "trait concealment": 1}
    assert table.not_understood == {
        "label that the module computes": 1,
        "move of a piece that is not there": 1,
        "picture that is not in the module": 1,
    }


def test_undos_in_a_row_go_further_back_and_can_take_back_an_undo():
    there, back, roll = w.move("a", THERE), w.move("a", HERE), w.rolled("2d6", "Alice", 1, 2)
    steps = [
        there,
        roll,
        w.undo(roll[0]),
        w.undo(back),
        w.said("Bram", "Oh"),
        w.undo(w.said("Bram", "Oh")),
        w.undo(there),
    ]
    _, happened, _ = played(THREE, steps)
    assert [step.undoes for step in happened] == [None, None, 1, 0, None, 4, 3]
    assert [len(step.rolls) + len(step.chat) for step in happened] == [0, 1, 0, 0, 1, 0, 0]


def test_an_undo_of_nothing_in_the_log_takes_back_no_other_step():
    _, happened, log = played(THREE, [w.move("a", THERE), w.undo(w.move("b", THERE))])
    assert happened[1].undoes is None
    assert log.not_understood == {"undo of a step that is not in the log": 1}


def test_each_log_of_a_generated_game_ends_where_the_next_begins():
    vmod, vlogs = w.generated_game(600, 30, (400, 300), logs=3)
    module, ended = read_module("game.vmod", vmod)[0], None
    for data in vlogs:
        log = read_log("game.vlog", data)
        table = Table(log, module)
        assert ended in (None, table.pieces)
        assert sum(bool(table.step(step).changes) for step in log.steps) > 100
        ended = table.pieces
    assert (len(ended), table.turn.name, table.turn.number) == (30, "Turn 2", 2)
