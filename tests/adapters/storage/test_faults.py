"""Kills, races, copies, read-only folders and full disks. Whatever was acknowledged is never lost."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from hotwash.adapters.testing.commands import PROGRAM, hotwash
from tests.adapters.web.server import answer_through_the_server

GAME = Path("game.hotwash")
posix_only = pytest.mark.skipif(os.name != "posix", reason="the test itself needs fork, signals or resource limits")

# The parent loads Hotwash once, and each writer is a fork of it, so that 200 kills take seconds.
KILLER = """
import os, random, signal, sys, time
from pathlib import Path
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.replays.play import answering

def write_for_ever(game, acknowledge):
    while True:
        with open_log(game) as log:
            for order in range(3):
                answering.do(log, log.line(), "points blue 1 points red 1")
                os.write(acknowledge, b"%d\\n" % log.line().state().vp["blue"])
                if order:
                    log.store.checkpoint()

with open_log(Path("game.hotwash")) as log:
    answering.do(log, log.line(), "points blue 1 points red 1")
chance = random.Random(8)
for kill in range(200):
    game = Path(f"game-{kill // 20}.hotwash")
    listen, acknowledge = os.pipe()
    if (writer := os.fork()) == 0:
        write_for_ever(game, acknowledge)
    os.close(acknowledge)
    with os.fdopen(listen) as told:
        heard = told.readline() if kill % 4 else ""
        time.sleep(chance.random() * 0.01)
        os.kill(writer, signal.SIGKILL)
        os.waitpid(writer, 0)
        acknowledged = max(map(int, (heard + told.read()).split()), default=0)
    # Looking at the game would tidy it up, so every other writer meets it just as the kill left it.
    if kill % 2:
        with open_log(game) as log:
            line = log.line()
            print(game, acknowledged, *line.state().vp.values(), line.events[-1].type, flush=True)
    else:
        print(game, acknowledged, flush=True)
"""

RACER = """
import sys
from pathlib import Path
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.domain.errors import Stale
from hotwash.replays.play import answering

with open_log(Path("game.hotwash")) as log:
    for receipt in sys.stdin:
        log.refresh()
        try:
            answering.do(log, log.line(), "points blue 1", expect=receipt)
            print("answered", flush=True)
        except Stale:
            print("stale", flush=True)
"""


@pytest.fixture(autouse=True)
def game(folder):
    hotwash("new game.hotwash --scenario freeform --seed 1")


def score(path=GAME):
    return hotwash("show", path, "--json").json()["vp"]


@pytest.mark.slow
@posix_only
def test_two_hundred_kills_lose_no_acknowledged_order_and_leave_none_half_applied():
    most = {shutil.copy(GAME, f"game-{k}.hotwash"): 0 for k in range(10)}
    lines = subprocess.run([sys.executable, "-c", KILLER], capture_output=True, text=True, check=True).stdout
    assert len(lines.splitlines()) == 200
    for game, acknowledged, *found in map(str.split, lines.splitlines()):
        most[game] = max(most[game], int(acknowledged))
        if found:
            blue, red, last = found
            assert int(blue) >= most[game]
            assert (red, last) == (blue, "step_ended")
    for game, orders in most.items():
        assert orders >= 15
        hotwash("verify", game)
        hotwash("do", game, "end-phase")


@pytest.mark.slow
def test_of_four_processes_and_the_server_one_answers_each_question_and_the_rest_are_told_it_is_stale():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    racers = [subprocess.Popen([sys.executable, "-c", RACER], **pipes) for _ in range(4)]
    chance = random.Random(1)
    with answer_through_the_server(GAME) as answer:
        for _ in range(25):
            receipt = hotwash("status game.hotwash --json").json()["receipt"]
            for racer in chance.sample(racers, 4):
                print(receipt, file=racer.stdin, flush=True)
            told = [answer("points blue 1", receipt), *(racer.stdout.readline().strip() for racer in racers)]
            assert Counter(told) == {"answered": 1, "stale": 4}
    for racer in racers:
        racer.communicate()
    assert score()["blue"] == 25
    hotwash("verify game.hotwash")


def test_a_copy_of_the_one_file_taken_while_play_is_idle_has_the_last_move():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PROGRAM, "play", GAME], env=os.environ | {"PYTHONUNBUFFERED": "1"}, **pipes) as playing_:
        print("points blue 7", file=playing_.stdin, flush=True)
        while "+7" not in (line := playing_.stdout.readline()):
            assert line
        while "What happens next?" not in (line := playing_.stdout.readline()):
            assert line
        assert Path("game.hotwash-wal").exists()
        shutil.copy(GAME, "copy.hotwash")
        assert score("copy.hotwash")["blue"] == 7


@posix_only
def test_a_game_in_a_read_only_folder_opens_for_review(folder):
    hotwash("do game.hotwash points blue 7")
    script = (
        "import os, sys; from hotwash.adapters.cli import run\n"
        "commands = [[name, 'game.hotwash'] for name in ('status', 'show', 'log', 'verify')]\n"
        "commands.append(['do', 'game.hotwash', 'no-such-word'])\n"
        "[run(command) for command in commands]\n"  # Loads all that is needed while the code can still be read.
        "os.chmod('game.hotwash', 0o444); os.chmod('.', 0o555)\n"
        "os.geteuid() == 0 and os.setuid(65534)\n"
        "print([run(command) for command in (*commands[:-1], ['do', 'game.hotwash', 'end-phase'])], os.listdir())"
    )
    shelf = Path(tempfile.mkdtemp())
    try:
        shutil.copy(GAME, shelf)
        ran = subprocess.run([sys.executable, "-c", script], cwd=shelf, capture_output=True, text=True, check=True)
    finally:
        shelf.chmod(0o700)
        shutil.rmtree(shelf)
    assert ran.stdout.splitlines()[-1] == "[0, 0, 0, 0, 2] ['game.hotwash']"
    assert "read-only" in ran.stderr


def with_room_for(size, *words):
    """Run a command in a process that cannot make any file larger than this, as on a full disk."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return subprocess.run([*PROGRAM, *words], preexec_fn=limit, capture_output=True, text=True)


@posix_only
def test_a_full_disk_gives_a_clear_error_and_loses_nothing():
    hotwash("do game.hotwash points blue 7")
    before = hotwash("log game.hotwash --json").out
    ran = with_room_for(40_000, "auto", GAME)
    assert (ran.returncode, "Check that the disk has room" in ran.stderr, "Traceback" in ran.stderr) == (2, True, False)
    assert hotwash("log game.hotwash --json").out == before
    hotwash("auto game.hotwash")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "export game.hotwash -o out.jsonl --force",
        "report game.hotwash -o out.html --games 0 --force",
        "new out.hotwash --scenario gothic-serpent --force",
    ],
)
def test_a_file_appears_whole_or_not_at_all(folder, command):
    hotwash("auto game.hotwash")
    old = folder / next(word for word in command.split() if word.startswith("out."))
    old.write_text("the old one")
    ran = with_room_for(40_000, *command.split())
    assert (ran.returncode, "Traceback" in ran.stderr) == (2, False), ran.stderr
    assert old.read_text() == "the old one"
    assert sorted(path.name for path in folder.iterdir()) == ["game.hotwash", old.name]
