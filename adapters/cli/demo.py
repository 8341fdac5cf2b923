"""The command `demo`: plays, verifies, branches, compares and reports a generated game."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from hotwash.adapters.api import Game
from hotwash.adapters.cli import run
from hotwash.adapters.cli.options import Force
from hotwash.adapters.storage import files
from hotwash.adapters.terminal.screen import command, heading, say
from hotwash.domain import registry

SEED = 1


def demo(
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="Where to put it. Default: a new folder.")] = None,
    force: Force = False,
) -> None:
    """Play a game with bots, verify it, branch it, compare the two, and write the report."""
    names = (Path("hotwash-demo" if k == 1 else f"hotwash-demo-{k}") for k in count(1))
    folder = folder or next(name for name in names if force or not name.exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise files.cannot("make the folder", folder, error) from None
    game, report = folder / "demo.hotwash", folder / "report.html"
    for path in (game, report):
        files.check_absent(path, force)
    overwrite = ["--force"] * force

    _show("A new game", "new", game, "--scenario", registry.SHOWPIECE, "--seed", SEED, *overwrite)
    _show("A bot plays it to the end", "auto", game)
    _show("Is the log as it was written?", "verify", game)
    with Game(game) as opened:
        hit = next(event for event in opened.log(type="casualty_changed") if event["turn"] and event.get("hit_by"))
    _show("Why was the first man hit?", "why", game, hit["n"])
    _show("What if turn 3 had gone another way?", "branch", game, "what-if", "--at", "t3")
    _show("The bot plays the branch, with new dice", "auto", game, "--branch", "what-if")
    _show("How do the two differ?", "diff", game, "main", "what-if")
    _show("The debrief", "report", game, "-o", report, "--games", 4, *overwrite)

    heading("What to try next")
    say(f"  Open {report} in a browser.")
    if shutil.which("hotwash") is None:
        activate = Path(sys.executable).with_name("activate")
        say(("  To put hotwash on your path:", "dim"), "\n    ", (f"{'source ' * (os.name != 'nt')}{activate}", "cyan"))
    for words, what in (
        (("serve", game), "Review, play and branch in the browser:"),
        (("log", game, "--turn", 2), "Read the story of a turn:"),
        (("whatif", game, "--at", "t3", "-n", 100), "Play on from turn 3 a hundred times:"),
        (("new", "mine.hotwash", "--scenario", registry.SHOWPIECE, "--dice", "typed"), "Start your own game:"),
        (("play", "mine.hotwash"), "And referee it:"),
    ):
        say((f"  {what}", "dim"), "\n    ", (command(*words), "cyan"))


def _show(title: str, *words: object) -> None:
    heading(title)
    say((f"$ {command(*words)}", "cyan"))
    if code := run(list(map(str, words))):
        raise Exit(code)
