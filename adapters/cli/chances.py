"""The `odds` and `luck` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hotwash.adapters.cli.options import As, Branch, GameFile, Json
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.chances import show_luck, show_odds
from hotwash.adapters.terminal.screen import say_json
from hotwash.domain.errors import Refused
from hotwash.projections.face_counts import Rolls
from hotwash.projections.luck import luck as luck_of
from hotwash.replays.disputes import chances
from hotwash.replays.log.journal import MAIN
from hotwash.replays.play.positions import position


def odds(
    game: GameFile,
    at: Annotated[str | None, Option(metavar="POS", help="A roll's event number, or where one was open.")] = None,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Give the exact chances of the open roll or draw, or of one in the log."""
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        found = chances.odds(line, None if at is None else position(log, line, at, viewer), viewer)
    if json:
        say_json(found)
    else:
        show_odds(found)


def luck(
    games: Annotated[list[Path], Argument(metavar="GAME...", help="One game file, or several.", show_default=False)],
    every: Annotated[bool, Option("--all", help="List what has too few rolls to judge as well.")] = False,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Test each side's and each player's dice for fairness, and set each rule's results against their odds."""
    rolls: list[Rolls] = []
    counted: set[str] = set()
    for game in games:
        with open_log(game) as log:
            try:
                line = log.line(branch)
                viewer = line.side(side)
            except Refused as cause:
                raise (Refused(f"{game}: {cause}") if games[1:] else cause) from None
            rolls.append(chances.rolls(log, line, viewer, counted))
    found = luck_of(rolls)
    if json:
        say_json(found)
    else:
        show_luck(found, every)
