"""Help, pipes, encodings and control characters."""

import errno
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from typer.main import get_command

from hotwash.adapters import api, cli
from hotwash.adapters.reports import markdown
from hotwash.adapters.testing.commands import PROGRAM, hotwash


def test_help_shows_no_python_types_or_braces():
    for name in ["", *get_command(cli.application()).commands]:
        shown = hotwash(f"{name} --help").out
        assert not re.findall(r"<\w.*?>|\{\w+|\[\[|\.\.\.\]\.\.\.", shown), shown
    assert "hotwash rules [OPTIONS] SCENARIO [RULE]" in hotwash("rules --help").out


@pytest.mark.parametrize(("platform", "quiet"), [("win32", True), ("linux", False)])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(monkeypatch, platform, quiet):
    monkeypatch.setattr(cli, "run", mock.Mock(side_effect=OSError(errno.EINVAL, "Invalid argument")))
    monkeypatch.setattr(cli, "gc", mock.Mock())
    monkeypatch.setattr(cli.streams, "set_encodings", lambda: None)
    monkeypatch.setattr(cli.streams, "discard_output", lambda: None)
    with mock.patch.object(sys, "platform", platform), pytest.raises(SystemExit if quiet else OSError) as ended:
        cli.main()
    assert ended.value.args[0] == (0 if quiet else errno.EINVAL)


def test_pipes_carry_utf8_whatever_the_systems_encoding(folder):
    hotwash("new g.hotwash --scenario freeform")
    ascii_only = {"PYTHONIOENCODING": "", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}
    typed = "note 1 Żółć\n".encode() + b"\xff\n"
    ran = subprocess.run([*PROGRAM, "play", "g.hotwash"], input=typed, env=os.environ | ascii_only, capture_output=True)
    assert (ran.returncode, "Żółć".encode() in ran.stdout) == (0, True), ran.stderr


@pytest.mark.parametrize("name", ["out.csv", "out.txt", "out.md", "out.html"])
def test_control_characters_are_spelt_out_in_every_file_that_people_read(folder, monkeypatch, name):
    monkeypatch.setattr(markdown, "png", lambda svg, width: svg.encode())
    hostile = "a\x1b[2J\x9b\u202e\u2066\u200fz"
    with api.new("g.hotwash", "freeform") as game:
        game.umpire(["change", "blue-1", f"name={hostile}"], why=hostile)
        game.note(1, hostile)
        (game.export if name.endswith((".csv", ".txt")) else game.report)(name)
    written = Path(name).read_text("utf-8-sig")
    assert "u202e" in written
    assert not set(written) & set("\x1b\x9b\u202e\u2066\u200f")
