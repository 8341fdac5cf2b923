"""Past a limit, Hotwash refuses before it does the work: each refusal here comes under a cap on memory and time."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import PROGRAM, hotwash
from hotwash.adapters.testing.stored import new_log
from hotwash.domain import limits
from hotwash.domain.errors import Refused
from hotwash.replays.play import answering

CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (450 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from hotwash.adapters.testing.commands import hotwash
print(json.dumps([hotwash(*words, code=None) for words in json.load(sys.stdin)]))
"""

CASES = [
    ("status huge.hotwash", "the limit for such a file is 512 MB"),
    ("import huge.hotwash x.hotwash", "the limit for such a file is 512 MB"),
    ("record g.hotwash long.txt", "the limit for such a file is 8 MB"),
    ("new x.hotwash --scenario long.txt", "the limit for such a file is 8 MB"),
    ("new x.hotwash --scenario wide.toml", "a map may have 20,000 places"),
    ("new x.hotwash --scenario deep.toml", "deep.toml is not valid TOML"),
    ("do g.hotwash roll blue 101d6", "from 1 to 100 dice"),
    ("do g.hotwash roll blue 999999999d6", "from 1 to 100 dice"),
    ("do g.hotwash roll blue 1d1001", "from 2 to 1000 sides"),
    (f"note g.hotwash 1 {'x' * (limits.NOTE_LENGTH + 1)}", "the limit is 10,000"),
    (f"umpire g.hotwash end-phase --why {'x' * (limits.NOTE_LENGTH + 1)}", "the limit is 10,000"),
    ("whatif g.hotwash -n 1000001", "1,000,000"),
    ("balance freeform -n 99999999999", "1,000,000"),
]


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")
def test_what_is_past_a_limit_is_refused_quickly_in_little_memory(folder):
    hotwash("new g.hotwash --scenario freeform")
    for name, size in (("huge.hotwash", limits.FILE_BYTES), ("long.txt", limits.TEXT_FILE_BYTES)):
        with Path(name).open("wb") as sparse:
            sparse.truncate(2 * size)
    Path("wide.toml").write_text(f"extends = 'freeform'\nmap.grid.rows = {['.' * 2000] * 2000}")
    Path("deep.toml").write_text("a = " + "[" * 100_000)
    ran = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=json.dumps([command.split() for command, _ in CASES]),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    for (command, message), (code, _, error) in zip(CASES, json.loads(ran.stdout), strict=True):
        assert (code, message in error) == (2, True), (command[:50], error)


def test_a_line_stops_growing_at_the_limit_but_the_game_can_still_be_ended(monkeypatch):
    log = new_log()
    monkeypatch.setattr(limits, "EVENTS", len(log.line()) + 6)
    answering.do(log, log.line(), "move blue-1 c3")
    with pytest.raises(Refused, match="umpire end-game"):
        answering.do(log, log.line(), "move blue-1 c4")
    assert answering.umpire(log, log.line(), ["end-game"], "Too long").state.over


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf8_gets_all_that_it_can_show(folder, encoding):
    hotwash("new g.hotwash --scenario st-nazaire")
    hotwash("note", "g.hotwash", "1", "Penhoët → 港")
    environment = os.environ | {
        "PYTHONIOENCODING": encoding,
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "LC_ALL": "C",
    }
    typed = b"show\nnotes --json\nnotes\nrules\nluck\nlog --help\n\xff\n"
    ran = subprocess.run([*PROGRAM, "play", "g.hotwash"], input=typed, env=environment, capture_output=True)
    assert (ran.returncode, b"Traceback" in ran.stderr) == (0, False), ran.stderr
    assert "Penhoët → 港".encode(encoding, "backslashreplace") in ran.stdout
    assert json.dumps("Penhoët → 港").encode() in ran.stdout
