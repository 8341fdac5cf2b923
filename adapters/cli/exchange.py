"""Sending a game to someone else, and taking theirs in."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from hotwash.adapters import exports
from hotwash.adapters.cli.options import As, Branch, Force, GameFile, Json, Output
from hotwash.adapters.cli.play import report
from hotwash.adapters.sqlite_store import create_file, open_log
from hotwash.adapters.terminal.screen import say, say_json
from hotwash.replays.journal import MAIN


def export(
    game: GameFile, output: Output, branch: Branch = MAIN, side: As = None, force: Force = False, json: Json = False
) -> None:
    """Write everything (.jsonl), a transcript (.txt) or a spreadsheet (.csv)."""
    with open_log(game) as log:
        line = log.line(branch)
        exports.export(log, line, output, line.side(side), force)
    if json:
        say_json({"file": str(output)})
    else:
        say(f"Wrote {output}.")


def import_(file: Annotated[Path, Argument(metavar="FILE.jsonl")], game: GameFile, json: Json = False) -> None:
    """Make a game from an export, or join the export to the game that it came from."""
    create_file(game, exports.read_export(file))
    with open_log(game) as log:
        report(log, log.line(), json=json)
