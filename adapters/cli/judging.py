"""The `review` and `hint` commands."""

from typing import Annotated

from typer import Option

from hotwash.adapters.cli.options import AsPlayer, At, Branch, GameFile, Json
from hotwash.adapters.cli.whatif import For, Scheduler, Seed, Workers, finish, running
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.review import show_hint, show_review
from hotwash.replays.log.journal import MAIN
from hotwash.replays.play.positions import position
from hotwash.replays.review import hint as hints
from hotwash.replays.review import review as reviews
from hotwash.replays.review import search
from hotwash.replays.whatif.playouts import SEED

Budget = Annotated[int, Option("--games", "-n", metavar="N", help="Take about as long as this many whole games.")]


def review(
    game: GameFile,
    scored_for: For = None,
    games: Budget = reviews.BUDGET,
    seed: Seed = SEED,
    workers: Workers = None,
    scheduler: Scheduler = None,
    branch: Branch = MAIN,
    side: AsPlayer = None,
    json: Json = False,
) -> None:
    """Find each side's mistakes, and say how much of the result was the dice."""
    with open_log(game) as log:
        line = log.line(branch)
    with running(workers, scheduler) as runner:
        found = reviews.review(line, line.side(side), scored_for=scored_for, games=games, seed=seed, runner=runner)
    if not json:
        show_review(line.opening, game, found)
    finish(found, json)


def hint(
    game: GameFile,
    at: At = None,
    games: Budget = search.BUDGET,
    seed: Seed = SEED,
    workers: Workers = None,
    scheduler: Scheduler = None,
    branch: Branch = MAIN,
    side: AsPlayer = None,
    json: Json = False,
) -> None:
    """Search for the best order, using only what its side knows."""
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        n = position(log, line, at, viewer)
    with running(workers, scheduler) as runner:
        found = hints.hint(line, n, viewer, games=games, seed=seed, runner=runner)
    if not json:
        show_hint(found)
    finish(found, json)
