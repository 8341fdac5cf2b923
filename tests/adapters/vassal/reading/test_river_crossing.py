"""Logs that VASSAL wrote, against the state that VASSAL itself had."""

import json
from functools import cache
from pathlib import Path

import pytest

from hotwash.adapters.vassal.reading.layout import Layout
from hotwash.adapters.vassal.reading.logs import Log, read_log
from hotwash.adapters.vassal.reading.module import Module, read_module
from hotwash.adapters.vassal.reading.setups import AT_START, read_setups
from hotwash.adapters.vassal.reading.table import Table

FOLDER = Path(__file__).parents[1] / "river-crossing"
VMOD = (FOLDER / "river-crossing.vmod").read_bytes()
each_log = pytest.mark.parametrize("name", ["01-blue", "02-red", "03-blue", "04-red"])


@cache
def module():
    return read_module("river-crossing.vmod", VMOD)[0]


@cache
def log(file):
    return read_log(file, (FOLDER / file).read_bytes())


def key(name):
    return json.loads((FOLDER / f"{name}.key.json").read_text(encoding="utf-8"))


def state(piece):
    return piece and {
        "map": piece.window,
        "x": piece.x,
        "y": piece.y,
        "location": Layout(module()).locate(piece.window, piece.x, piece.y),
        "layer_level": piece.levels[0] if piece.levels else None,
        "masked": piece.masked_by is not None,
    }


def as_in_key(table):
    return [
        {"id": id, "name": piece.basic_name, **state(piece), "stack": piece.stack, "stack_index": piece.height}
        for id, piece in sorted(table.pieces.items())
    ]


def played(name, module):
    table = Table(log(f"{name}.vlog"), module)
    steps = [table.step(step) for step in log(f"{name}.vlog").steps]
    return table, steps, {step.undoes for step in steps}


@each_log
def test_every_piece_is_where_vassal_had_it_before_and_after(name):
    assert as_in_key(Table(log(f"{name}.vlog"), module())) == key(name)["pieces_at_start"]
    table, steps, _ = played(name, module())
    assert as_in_key(table) == key(name)["pieces"]
    assert len(steps) == key(name)["steps"]
    assert not table.not_understood
    assert not log(f"{name}.vlog").not_understood


@each_log
def test_every_step_changes_what_it_changed_in_vassal(name):
    _, steps, undone = played(name, module())
    for action in key(name)["actions"]:
        changes = {(old or new).id: (state(old), state(new)) for old, new in steps[action["step"]].changes}
        expected = {change["id"]: (change["before"], change["after"]) for change in action["changes"]}
        assert {id: pair for id, pair in changes.items() if pair[0] != pair[1]} == expected
        assert (action["step"] in undone) == action["undone"]
        assert steps[action["step"]].mover in (key(name)["player"], None)


@each_log
@pytest.mark.parametrize("has_module", [True, False])
def test_rolls_chat_and_turns_are_vassals_with_or_without_the_module(name, has_module):
    table, steps, undone = played(name, module() if has_module else None)
    rolls = [(at, roll) for at, step in enumerate(steps) for roll in step.rolls]
    assert [(at, roll.button, roll.player, list(roll.faces), roll.total, at in undone) for at, roll in rolls] == [
        (roll["step"], roll["button"], roll["player"], roll["faces"], roll["total"], roll["undone"])
        for roll in key(name)["rolls"]
    ]
    assert {(roll.sides, roll.sides_assumed) for _, roll in rolls} == {(6, not has_module)}
    assert [
        {"step": at, "player": line.player, "text": line.text, "undone": at in undone}
        for at, step in enumerate(steps)
        for line in step.chat
        if line.player
    ] == key(name)["chat"]
    assert Table(log(f"{name}.vlog"), module() if has_module else None).turn.name == key(name)["turn_at_start"]
    assert table.turn.name == key(name)["turn"]


def test_the_save_is_the_position_after_the_last_log():
    def position(pieces):
        return [{**piece, "stack": None} for piece in pieces]

    assert not log("final.vsav").steps
    assert position(as_in_key(Table(log("final.vsav"), module()))) == position(key("04-red")["pieces"])


def test_the_at_start_stacks_make_the_position_that_the_first_log_starts_from():
    def position(start):
        return sorted(piece._replace(id="", stack="") for piece in Table(start, module()).pieces.values())

    assert position(read_setups(VMOD, module())[AT_START]) == position(log("01-blue.vlog"))


def test_a_masked_and_reduced_piece_has_one_look_for_its_owner_and_one_for_others():
    pieces = {piece.basic_name: piece for piece in played("02-red", module())[0].pieces.values()}
    militia, dragoons = pieces["Tarnwick Militia"], pieces["Moor Dragoons"]
    assert militia.name == "Tarnwick Militia (reduced)"
    assert [layer.picture for layer in militia.layers] == ["tarnwick-militia.png", "tarnwick-militia-reduced.png"]
    assert (dragoons.masked_by, dragoons.mask_name, dragoons.side) == ("Bram", "Unknown unit", "Red")
    assert [(layer.picture, layer.size) for layer in dragoons.mask_layers] == [("red-mask.png", (48, 48))]
    assert dragoons.properties == {"Side": "Red", "Strength": "3", "Movement": "6"}


@each_log
def test_a_log_survives_json_and_holds_no_password(name):
    stored = log(f"{name}.vlog").model_dump_json()
    assert "canary" not in stored
    assert Log.model_validate_json(stored) == log(f"{name}.vlog")


def test_the_module_survives_json():
    assert Module.model_validate_json(module().model_dump_json()) == module()
    assert (module().name, module().sides, module().not_understood) == ("River Crossing", ("Blue", "Red"), {})
