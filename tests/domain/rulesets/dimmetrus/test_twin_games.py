"""Two games with different secrets, through every command that takes `--as coalition`.

The secrets take the same number of events, so nothing at all may differ: not even an event's number.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import hotwash

TRANSCRIPT = """
!scenario dimmetrus
!dice typed
west-road north-road east-road
black-1 {activation}
alpha-1a 9 assault bakery north-door stun 8 2 2 3 2 rifle 20 20
done
red-1
black-3 charlie-1a 10 assault clinic south-door no-stun {upstairs}
done
{hidden_move}
red-2
black-2
"""
SECRETS = (
    {"activation": "villa 4 3 5 villa-roof", "upstairs": "5 1 4 clinic-roof", "hidden_move": "villa-1 4 move villa"},
    {
        "activation": "mosque 5 6 3 mosque",
        "upstairs": "4 4 6 clinic-roof",
        "hidden_move": "mosque-1 9 move mosque-roof",
    },
)
VIEWS = (
    *("status", "show", "show --at 70", "log", "log --all", "luck --all", "audit", "notes", "odds --at 67"),
    *("audit --reading first-fire=always-insurgents", "diff main early --all", "why 62", "why 67", "why 116"),
    *("log --unit villa-1", "log --rule occupation", "do villa-1", "do alpha-2a 1 move villa-roof"),
    *("correct 67 6 --name other --preview", "note 67 what"),
    *(f"whatif --at {at} -n 1 --workers 1" for at in (70, 101, "end")),
)
FILES = ("export -o out.jsonl", "export -o out.csv", "export -o out.txt", "report -o out.md --games 0")


def shown(folder, secrets, monkeypatch):
    folder.mkdir()
    monkeypatch.chdir(folder)
    Path("game.txt").write_text(TRANSCRIPT.format(**secrets))
    hotwash("record raid.hotwash game.txt")
    hotwash("branch raid.hotwash early --at 62")

    def run(line):
        command, _, rest = line.partition(" ")
        return hotwash(f"{command} raid.hotwash {rest} --as coalition", code=None)

    found = {line: run(line) for line in (*FILES, "report -o out.html --games 2 --workers 1", "tables -o out.db")}
    found |= {line + flag: run(line + flag) for line in VIEWS for flag in ("", " --json")}
    with closing(sqlite3.connect("out.db")) as tables:
        found["tables"] = list(tables.iterdump())
    files = [path for path in Path().rglob("*") if path.is_file() and str(path).startswith("out")]
    return found | {str(path): path.read_bytes() for path in files if path.suffix != ".db"}


def timeless(output):
    return re.sub(r'\d\d:\d\d:\d\dZ|"seconds": [\d.]+', "", str(output))


@pytest.mark.long
def test_every_command_shows_the_coalition_the_same_in_both(tmp_path, monkeypatch):
    one, other = (shown(tmp_path / str(k), secrets, monkeypatch) for k, secrets in enumerate(SECRETS))
    assert "Insurgent 1 is revealed at the Bakery" in one["log"].out
    assert "the rest of the Clinic" in one["log"].out
    assert {"out.jsonl", "out.csv", "out.md", "out.html"} <= one.keys()
    assert "Mosque insurgent 1 moves" in hotwash("log raid.hotwash").out
    assert [name for name in one if timeless(one[name]) != timeless(other[name])] == []
