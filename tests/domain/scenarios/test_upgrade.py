"""A rule set renames a scenario key, and its older games and files go on working."""

from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash
from tests import hill

RENAMED = {
    "range: int": "reach: int",
    "scenario.range": "scenario.reach",
    "range = 2": "reach = 2",
    "version=1": "version=2",
}
UPGRADE = """
def upgrade(data, version):
    if version == 1 and "range" in data:
        data["reach"] = data.pop("range")
    return data


RULES = RuleSet(
    upgrade=upgrade,"""


@pytest.fixture
def old_game(folder, monkeypatch):
    hill.install(monkeypatch, folder / "first")
    hotwash("new game.hotwash --scenario hill --seed 1")
    hotwash("auto game.hotwash --turns 2")
    Path("whole.toml").write_text(hotwash("scenarios hill --json").json()["toml"])


def test_without_an_upgrade_the_old_key_is_refused(old_game, folder, monkeypatch):
    hill.install(monkeypatch, folder / "second", RENAMED)
    complaint = hotwash("do game.hotwash hold", code=2).err
    assert "range: unknown key" in complaint
    assert "version 2 has no upgrade" in complaint


def test_an_upgraded_game_goes_on_and_audits_and_its_first_event_is_untouched(old_game, folder, monkeypatch):
    first = hotwash("log game.hotwash --json").lines()[0]
    hill.install(monkeypatch, folder / "second", RENAMED | {"RULES = RuleSet(": UPGRADE})
    hotwash("do game.hotwash hold")
    audit = hotwash("audit game.hotwash --json").json()
    assert (audit["findings"], audit["version"]) == ([], {"played": 1, "installed": 2})
    assert hotwash("log game.hotwash --json").lines()[0] == first


def test_an_older_scenario_file_is_upgraded_whole_or_extending(old_game, folder, monkeypatch):
    hill.install(monkeypatch, folder / "second", RENAMED | {"RULES = RuleSet(": UPGRADE})
    Path("longer.toml").write_text('extends = "hill"\nrange = 5')
    for name, reach in ("whole", 2), ("longer", 5):
        hotwash(f"new {name}.hotwash --scenario {name}.toml")
        assert hotwash(f"log {name}.hotwash --json").lines()[0]["scenario"]["reach"] == reach


@pytest.mark.parametrize(
    ("version", "cause"),
    [("2", "range: unknown key"), ("3", "newer"), ("0", "whole number"), ('"two"', "whole number")],
)
def test_a_file_that_states_its_version_is_held_to_it(version, cause, folder, monkeypatch):
    hill.install(monkeypatch, folder, RENAMED | {"RULES = RuleSet(": UPGRADE})
    Path("mine.toml").write_text(f'extends = "hill"\nruleset_version = {version}\nrange = 5')
    assert cause in hotwash("new game.hotwash --scenario mine.toml", code=2).err
