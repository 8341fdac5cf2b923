"""Each command's Python twin gives what the command prints with --json."""

import inspect
import shutil
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.cli import COMMANDS
from hotwash.adapters.testing.commands import hotwash

INTERACTIVE = {"demo", "play", "replay", "serve"}
UNREPEATABLE = {"receipt", "at", "seconds"}


def test_every_command_but_the_interactive_ones_has_a_twin():
    commands = {name for modules in COMMANDS.values() for names in modules.values() for name in names.split()}
    twins = {name.rstrip("_") for name in [*api.__all__, *vars(api.Game)]}
    assert commands - twins == INTERACTIVE


def test_the_manual_names_every_public_function_and_method():
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    methods = [name for name, _ in inspect.getmembers(api.Game, inspect.isfunction) if not name.startswith("_")]
    assert [name for name in [*api.__all__, *methods] if f"`{name}" not in manual] == []


def steady(data):
    if isinstance(data, dict):
        return {key: steady(value) for key, value in data.items() if key not in UNREPEATABLE}
    return [steady(item) for item in data] if isinstance(data, list | tuple) else data


@pytest.fixture
def game(folder):
    with api.new("py.hotwash", "freeform", seed=1) as opened:
        opened.do("move blue-1 c3 roll blue 2d6 4 2 points red 2")
        opened.dispute(21, "Cocked")
        opened.branch("other", at=12).auto(turns=1)
        opened.do(["roll", "red", "d6"])
    shutil.copy("py.hotwash", "cli.hotwash")
    with api.Game("py.hotwash") as opened:
        yield opened


@pytest.mark.parametrize(
    ("command", "twin"),
    [
        ("status", lambda game: game.status()),
        ("status --as red --branch other", lambda game: game.on("other").seen_by("red").status()),
        ("do 3", lambda game: game.do("3")),
        ("auto --turns 1", lambda game: game.auto(turns=1)),
        ("undo", lambda game: game.undo()),
        ("umpire remove red-1 --why Gone", lambda game: game.umpire("remove red-1", why="Gone")),
        ("show --at 20", lambda game: game.show(20)),
        ("branches", lambda game: game.branches()),
        ("promote other", lambda game: game.promote("other")),
        ("diff main other", lambda game: game.diff("main", "other")),
        ("why 22", lambda game: game.why(22)),
        ("audit", lambda game: game.audit()),
        ("correct 22 6 6 --name c --preview", lambda game: game.correct(22, "6 6", name="c", preview=True)),
        ("note 3 Hello --for red", lambda game: game.note(3, "Hello", audience=["red"])),
        ("bookmark 3 start", lambda game: game.bookmark(3, "start")),
        ("ruling 1 Flat --stand", lambda game: game.ruling(1, "Flat", remedy="stand")),
        ("notes", lambda game: game.notes()),
        ("odds", lambda game: game.odds()),
        ("luck", lambda game: game.luck()),
        ("swings -n 2", lambda game: game.swings(games=2)),
        ("verify", lambda _: api.verify("py.hotwash")),
    ],
)
def test_a_twin_returns_the_commands_json(game, command, twin):
    name, *rest = command.split()
    assert steady(twin(game)) == steady(hotwash(name, "cli.hotwash", *rest, "--json").json())


def test_the_log_and_the_story(game):
    assert game.log(rule="roll", turn=1) == hotwash("log cli.hotwash --rule roll --turn 1 --json").lines()
    assert "Blue 1 moves from a3 to c3." in game.story()


def test_an_open_game_sees_what_the_command_line_did(game):
    hotwash("do py.hotwash 5 end-game")
    assert game.status()["over"]


def test_refusals_are_exceptions_that_name_the_rule(game):
    with pytest.raises(api.Illegal) as refusal:
        game.do("7")
    assert refusal.value.rule == "roll"
    with pytest.raises(api.Refused, match="no branch 'nowhere'"):
        api.Game("py.hotwash", branch="nowhere")


def test_files_go_out_and_come_back(game):
    for name in ("out.jsonl", "out.txt"):
        game.export(name)
    game.report("out.html")
    assert api.import_("out.jsonl", "copy.hotwash")["receipt"] == game.status()["receipt"]
    assert api.record("retyped.hotwash", "out.txt")["vp"] == {"blue": 0, "red": 2}
    assert api.sql("SELECT count(*) AS rolls FROM rolls", "py.hotwash", "copy.hotwash") == [{"rolls": 2}]
    assert api.tables(["py.hotwash"], "club.db")["rolls"] == 1
    assert "Cocked" in Path("out.html").read_text("utf-8")


def test_scenarios_rules_and_games_by_the_dozen(game):
    assert api.scenarios() == hotwash("scenarios --json").json()
    assert api.rules("freeform") == hotwash("rules freeform --json").json()
    Path("bad.toml").write_text("ruleset = 'freeform'")
    assert api.check("bad.toml") == hotwash("check bad.toml --json", code=1).json()
    assert steady(api.balance("freeform", games=4)) == steady(hotwash("balance freeform -n 4 --json").json())
    assert game.whatif("t1", games=4)["results"] == hotwash("whatif cli.hotwash --at t1 -n 4 --json").json()["results"]
