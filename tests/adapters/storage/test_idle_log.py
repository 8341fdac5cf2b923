"""A program that is killed while idle leaves nothing that could spoil a file put in its game's place."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hotwash.adapters import api

IDLE = """
import sys
from pathlib import Path
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.replays.play import answering
log = open_log(Path("game.hotwash"))
for _ in range(2):
    answering.do(log, log.line(), "points blue 1")
    log.store.checkpoint()
print("idle", flush=True)
sys.stdin.read()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows replaces no open file")
@pytest.mark.parametrize("replace", [shutil.move, shutil.copyfile])
def test_a_later_copy_that_replaced_an_open_game_keeps_all_of_its_moves(replace, folder):
    api.new("game.hotwash", "freeform").close()
    with subprocess.Popen([sys.executable, "-c", IDLE], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as player:
        assert player.stdout.readline().strip() == b"idle"
        with api.Game(shutil.copy("game.hotwash", "later.hotwash")) as later:
            receipt = later.do("points red 1 " * 50)["receipt"]
        replace("later.hotwash", "game.hotwash")
        player.kill()
    assert api.verify(Path("game.hotwash"), receipt=receipt)["ok"]
    with api.Game("game.hotwash") as game:
        assert game.status()["vp"] == {"blue": 2, "red": 50}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no open file")
def test_a_game_that_was_moved_is_not_shown_as_if_it_were_there(folder):
    with api.new("game.hotwash", "freeform") as game:
        shutil.move("game.hotwash", "moved.hotwash")
        with pytest.raises(api.Refused, match="moved, deleted or replaced"):
            game.status()
