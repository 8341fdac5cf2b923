"""Settling an argument: explaining an event, re-judging a game, and correcting it."""

from typing import Annotated

from typer import Argument

from hotwash.adapters.cli.options import As, Branch, GameFile, Json
from hotwash.adapters.sqlite_store import open_log
from hotwash.adapters.terminal.screen import say_json
from hotwash.adapters.terminal.why import explain
from hotwash.projections import why as explaining
from hotwash.replays.journal import MAIN
from hotwash.replays.positions import position

Event = Annotated[str, Argument(metavar="N", help="An event number, or a bookmark.")]


def why(game: GameFile, n: Event, branch: Branch = MAIN, side: As = None, json: Json = False) -> None:
    """Explain an event: its causes, dice, table, rule and readings, and what followed."""
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        at = position(log, line, n, viewer)
    line.state()
    found = explaining.why(line.events, at, viewer)
    if json:
        say_json(found)
    else:
        explain(line.opening, found)
