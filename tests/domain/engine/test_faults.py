"""A fault in a rule set's own code names its file and line."""

import pytest

from hotwash.adapters.testing.commands import hotwash
from tests import hill

MOVE = "table.move(squad, order)"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("table.state.units['nobody']", "KeyError: 'nobody'"),
        ("table.move(squad)", "TypeError"),
        ("squad.speed", "AttributeError"),
        ("table.roll('fire', squad, 0)", "fire asks for 0d6"),
    ],
)
def test_a_fault_in_a_rule_is_placed_and_nothing_is_written(mistake, cause, folder, monkeypatch):
    text = hill.install(monkeypatch, folder, {MOVE: mistake})
    before = hotwash("new game.hotwash --scenario hill --json").json()
    complaint = " ".join(hotwash("do game.hotwash b1", code=2).err.split())
    assert cause in complaint
    assert f"(hotwash_hill/__init__.py, line {hill.line_of(text, mistake)}, in act)" in complaint
    assert "Traceback" not in complaint
    assert hotwash("status game.hotwash --json").json()["receipt"] == before["receipt"]


def test_a_fault_in_a_bot_is_placed(folder, monkeypatch):
    text = hill.install(monkeypatch, folder, {"view.units[question.unit": "view.gone[question.unit"})
    hotwash("new game.hotwash --scenario hill")
    complaint = " ".join(hotwash("auto game.hotwash", code=2).err.split())
    assert f"line {hill.line_of(text, 'view.gone')}, in sensible" in complaint


def test_a_fault_in_a_scenarios_model_is_placed(folder, monkeypatch):
    text = hill.install(monkeypatch, folder, {"return self.map": "return self.mapp"})
    complaint = " ".join(hotwash("new game.hotwash --scenario hill", code=2).err.split())
    assert f"line {hill.line_of(text, 'self.mapp')}, in chart" in complaint


def test_debugging_gives_the_traceback(folder, monkeypatch):
    hill.install(monkeypatch, folder, {MOVE: "squad.speed"})
    monkeypatch.setenv("HOTWASH_DEBUG", "1")
    hotwash("new game.hotwash --scenario hill")
    complaint = hotwash("do game.hotwash b1", code=2).err
    assert "Traceback" in complaint
    assert "in step\n    act(table, waiting[0])" in complaint


@pytest.mark.parametrize("mistake", ["def on_map(state: State) -> list[Unit]", "nonsense()\ndef on_map(state):"])
def test_a_rule_set_that_does_not_load_is_placed_and_hides_no_other(mistake, folder, monkeypatch):
    text = hill.install(monkeypatch, folder, {"def on_map(state: State) -> list[Unit]:": mistake})
    complaint = " ".join(hotwash("new game.hotwash --scenario hill", code=2).err.split())
    assert f"__init__.py, line {hill.line_of(text, mistake.partition(chr(10))[0])}" in complaint
    assert "angola" in [scenario["name"] for scenario in hotwash("scenarios --json").json()]
