"""An edit that brings in a new trait or marker."""

from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.commands import hotwash


@pytest.fixture
def game(folder):
    with api.new("g.hotwash", "freeform") as game:
        game.umpire("marker smoke-1 2", why="Fired")
        game.umpire("change red-1 pinned=yes", why="Shot at")
        game.umpire("change red-1 pinned=none", why="Rallied")
        yield game


@pytest.mark.parametrize(
    ("edit", "typed", "meant"),
    [
        ("change blue-1 strenght=2", "strenght", "strength"),
        ("change blue-1 pined=yes", "pined", "pinned"),
        ("marker smok-1 4", "smok-1", "smoke-1"),
    ],
)
def test_a_near_miss_is_refused_until_the_umpire_insists(game, edit, typed, meant):
    before = game.status()
    refusal = hotwash(f"umpire g.hotwash {edit} --why x", code=2).err
    assert f"Did you mean {meant}?" in refusal
    assert "--new" in refusal
    with pytest.raises(api.Refused, match="new=True"):
        game.umpire(edit, why="x")
    assert game.status() == before
    assert hotwash(f"umpire g.hotwash {edit} --why x --new --json").json()["new"] == [typed]
    assert game.audit()["findings"] == []
    game.export("g.txt")
    assert edit in Path("g.txt").read_text("utf-8")
    hotwash("record again.hotwash g.txt")


@pytest.mark.parametrize("edit", ["marker smoke-2 1", "marker fog 1", "change blue-1 mood=grim"])
def test_a_wholly_new_name_is_taken_and_announced_once(game, edit):
    assert "is new" in hotwash(f"umpire g.hotwash {edit} --why x").out
    assert "is new" not in hotwash(f"umpire g.hotwash {edit} --why x").out
