"""Table settings, plans and undo, from the command line, the prompt and Python."""

import json
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.terminal.keyboard import Keyboard
from hotwash.adapters.testing.commands import hotwash


@pytest.fixture
def raid(folder):
    hotwash("new g.hotwash --scenario gothic-serpent --seed 1 --dice us=typed --answer 'us medic roll'")
    hotwash("do g.hotwash front front back back")


def test_the_flags_of_new_are_kept_and_the_twin_shows_the_same(raid):
    shown = hotwash("settings g.hotwash --bot militia=random --json").json()
    assert shown["settings"]["dice"] == {"us": "typed", "militia": "engine"}
    assert [given["id"] for given in shown["settings"]["standing"]] == ["us:medic:dice"]
    with api.Game("g.hotwash") as game:
        assert game.settings() == shown
        assert game.settings(drop=["all"], dice="engine")["settings"]["dice"]["us"] == "engine"


def test_a_bad_setting_makes_no_game(folder):
    assert "no unit, group" in hotwash("new g.hotwash --scenario freeform --answer 'green move c3'", code=2).err
    assert not Path("g.hotwash").exists()


def test_a_program_passes_the_plan_back_with_its_next_answer(raid):
    first = hotwash("do g.hotwash chalk-4 move hotel --json").json()
    then = hotwash(
        f"do g.hotwash 6 6 --json --expect {first['question_id']} --plan '{json.dumps(first['plan'])}'"
    ).json()
    assert (first["unit"], then["unit"]) == ("chalk-4-command", "chalk-4-heavy")
    assert "moved on" in hotwash(f"do g.hotwash 1 1 --expect {first['question_id']}", code=2).err


def test_the_prompt_keeps_a_plan_through_an_undone_die_and_the_log_shows_the_undo(raid):
    typed = "Chalk 4 move olympic-c\n66\nundo --die --preview\nundo --die --why Misread\n11\n11\ncancel\n11\n"
    ran = hotwash("play g.hotwash", typed=typed)
    assert "This would take back the roll of 6 6" in ran.out
    places = {unit["id"]: unit["place"] for unit in hotwash("show g.hotwash --json").json()["units"]}
    assert [places[f"chalk-4-{team}"] for team in ("command", "heavy", "alpha")] == [*["olympic-c"] * 2, "hawlwadig-4"]
    assert "Reason: Misread" in hotwash("log g.hotwash").out


@pytest.mark.parametrize("typed", ["move blue-2 c4", "undo"])
def test_the_prompt_writes_nothing_if_another_writer_has_moved_on(folder, monkeypatch, typed):
    lines = [typed]

    def read(*_):
        if lines:
            game.do("move blue-1 c3")
        return lines.pop() if lines else None

    monkeypatch.setattr(Keyboard, "read", read)
    with api.new("g.hotwash", "freeform") as game:
        assert "has moved on" in hotwash("play g.hotwash").err
        assert game.story()[-1] == "Blue 1 moves from a3 to c3."
