"""The installed hotwash.exe, as a user of Windows runs it. `make windows` runs these under Wine."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import httpx
import pytest
import typer

from hotwash.adapters.cli import application
from hotwash.adapters.testing.commands import hotwash
from hotwash.domain.registry import scenario_names
from tests.platforms.seeded_games import receipt

PROGRAM = Path(sysconfig.get_path("scripts"), "hotwash.exe")
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

EXAMPLES = {
    "scenarios": "",
    "rules": "gothic-serpent",
    "check": "mine.toml",
    "new": "new.hotwash --scenario mine.toml",
    "status": "g.hotwash",
    "do": "g.hotwash move blue-2 d4",
    "play": "g.hotwash",
    "record": "new.hotwash g.txt",
    "undo": "g.hotwash --why Mistaken",
    "settings": "g.hotwash --dice red=typed",
    "auto": "raid.hotwash --turns 1",
    "umpire": "g.hotwash points red 1 --why Late",
    "show": "raid.hotwash",
    "log": "raid.hotwash",
    "replay": "raid.hotwash",
    "branch": "g.hotwash third --at t1",
    "branches": "g.hotwash",
    "promote": "g.hotwash other",
    "diff": "g.hotwash main other",
    "verify": "raid.hotwash",
    "why": "g.hotwash {roll}",
    "audit": "raid.hotwash",
    "correct": "g.hotwash {roll} 6 6 --name misread",
    "odds": "g.hotwash --at {roll}",
    "luck": "raid.hotwash",
    "note": "g.hotwash end Bold",
    "bookmark": "g.hotwash end here",
    "dispute": "g.hotwash end Unfair",
    "ruling": "g.hotwash 1 Flat",
    "notes": "g.hotwash",
    "report": "raid.hotwash -o raid.md --games 0",
    "sql": "results raid.hotwash",
    "tables": ". -o club.db",
    "export": "g.hotwash -o g.csv",
    "import": "g.jsonl new.hotwash",
    "whatif": "raid.hotwash --try hold --try '' -n 4 --workers 2",
    "balance": "st-nazaire -n 2 --workers 1",
    "review": "raid.hotwash -n 80 --workers 1",
    "hint": "raid.hotwash -n 5 --workers 1",
    "swings": "raid.hotwash -n 2 --workers 1",
}
"""Arguments for each command, but for `demo` and `serve`, which have tests of their own."""


def run(*words, typed=b""):
    ran = subprocess.run([PROGRAM, *words], input=typed, capture_output=True, timeout=300)
    assert ran.returncode == 0, (ran.stdout[-2000:] + ran.stderr).decode(errors="replace")
    assert b"Traceback" not in ran.stderr
    return ran.stdout.decode("utf-8")


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("originals"))
        hotwash("new raid.hotwash --scenario st-nazaire --seed 3")
        hotwash("auto raid.hotwash --turns 2")
        hotwash("new g.hotwash --scenario freeform --seed 1")
        hotwash("do g.hotwash move blue-1 c3 roll blue 2d6 3 4")
        hotwash("branch g.hotwash other --at t1")
        hotwash("dispute g.hotwash end Cocked")
        hotwash("export g.hotwash -o g.txt")
        hotwash("export g.hotwash -o g.jsonl")
        Path("mine.toml").write_text(hotwash("scenarios freeform").out, "utf-8", newline="")
        return Path.cwd()


@pytest.fixture
def games(originals, tmp_path, monkeypatch):
    """The files that the examples name, in a working folder whose name has a space and is not Latin."""
    monkeypatch.chdir(shutil.copytree(originals, tmp_path / "клуб night"))


def test_the_demo_writes_its_report(folder):
    assert "What to try next" in run("demo")
    assert "</html>" in Path("hotwash-demo/report.html").read_text("utf-8")


@pytest.mark.parametrize("name", sorted(typer.main.get_command(application()).commands.keys() - {"demo", "serve"}))
def test_every_command_runs(name, games):
    assert name in EXAMPLES, f"Give `{name}` a line in EXAMPLES."
    (roll,) = hotwash("log g.hotwash --type dice_rolled --json").lines()
    assert run(name, *shlex.split(EXAMPLES[name].format(roll=roll["n"]))).strip()


def test_the_server_sends_scripts_as_scripts(games):
    """Python takes media types from Windows's registry, and a browser refuses a module of the wrong type."""
    with subprocess.Popen([PROGRAM, "serve", "g.hotwash", "--port", "0", "--no-open"], **PIPES) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                script = re.search(r'src="/?([^":]+\.js)"', client.get("").text)[1]
                assert "javascript" in client.get(script).headers["content-type"]
        finally:
            server.terminate()


@pytest.mark.parametrize("scenario", list(scenario_names()))
def test_a_seeded_game_hashes_as_on_linux(scenario, folder):
    assert receipt(scenario, folder) == json.loads(os.environ["HOTWASH_LINUX_RECEIPTS"])[scenario]


@pytest.mark.parametrize("flag", ["--all", "--json"])
def test_a_reader_may_close_the_pipe_after_one_line(flag, folder):
    receipt("gothic-serpent", folder)
    with subprocess.Popen([PROGRAM, "log", "gothic-serpent.hotwash", flag], **PIPES) as log:
        assert log.stdout.readline()
        log.stdout.close()
        assert (log.stderr.read().decode(), log.wait()) == ("", 0)


def test_text_in_any_script_passes_through_pipes(games):
    text = "Żółć Москва 東京"
    run("note", "g.hotwash", "end", text)
    assert text in run("notes", "g.hotwash")
    assert text in [note["text"] for note in json.loads(run("notes", "g.hotwash", "--json"))]
