"""The commands `serve` and `report`."""

import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Argument, Option

from hotwash.adapters.cli.options import As, Branch, Force, GameFile, Json, Output
from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.progress import progress_bar, stop_on_interrupt
from hotwash.adapters.terminal.screen import complain, console, say, say_written
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.adapters.viewer.viewpoints import STILL_MASKED, report_viewpoint
from hotwash.domain.errors import Refused
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line


def serve(
    game: Annotated[
        Path,
        Argument(
            metavar="[GAME_OR_FOLDER]",
            help="A game, or a folder of them. The default is this folder.",
            show_default=False,
        ),
    ] = Path(),
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="The port. The default is 8765, or any that is free.")
    ] = None,
    browser: Annotated[bool, Option("--open/--no-open", help="Whether to open the page in your browser.")] = True,
    branch: Branch = MAIN,
    side: As = None,
) -> None:
    """Start, play and review games in the browser, until Ctrl-C."""
    from hotwash.adapters.reports.debrief import html_report, write_report
    from hotwash.adapters.web import app
    from hotwash.adapters.web.folder import Folder, open_session
    from hotwash.adapters.web.session import Session

    with ExitStack() as stack:
        served: Session | Folder
        if not files.exists(game) or not game.is_dir():
            served = stack.enter_context(closing(open_session(game, html_report, write_report, branch, side)))
            title = str(game)
        elif branch == MAIN:
            served, title = Folder(game, html_report, write_report, side), f"The folder {game.resolve()}"
        else:
            raise Refused(f"--branch is for one game, and {game.resolve()} is a folder. Name the game.")
        with app.listen(port) as listener, suppress(KeyboardInterrupt):
            address = "http://{}:{}/".format(*listener.getsockname())
            say(f"{title} is at {address}", "" if served.writable else " (read-only)", ". Press Ctrl-C to stop.")
            console().file.flush()
            if browser:
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            app.server(served, listener).run([listener])


def report(
    game: GameFile,
    output: Output,
    games: Annotated[
        int | None,
        Option("--games", "-n", metavar="N", help="Games from each mark, to find turning points. 0 leaves them out."),
    ] = None,
    workers: Annotated[int | None, Option(metavar="N", help="Processes to use. Default: every core.")] = None,
    reveal: Annotated[
        bool, Option("--reveal", help="Show the masked pieces of a game from VASSAL, though it is not over.")
    ] = False,
    force: Force = False,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Write the debrief: one .html file with the viewer inside, or .md with map images for a forum."""
    from hotwash.adapters.reports.debrief import check_destination, write_report

    files.check_distinct(output, game)
    check_destination(output, force)
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side) or (None if reveal else report_viewpoint(line))
        turning = None if games == 0 else _turning_points(line, viewer, games, workers)
        write_report(log, line, output, side=viewer, force=force, turning=turning)
    say_written(output, json)
    if viewer and not side and not json:
        say(f"It has a spectator's view. {STILL_MASKED} --reveal shows them.")


def _turning_points(line: Line, side: str | None, games: int | None, workers: int | None) -> TurningPoints | None:
    """The rest of a report comes from the log alone, so it is written even where bots cannot play the game on."""
    from hotwash.adapters.runners.processes import ProcessRunner
    from hotwash.adapters.viewer.turning_points import turning_points
    from hotwash.replays.review.swings import MOST_GAMES, swings
    from hotwash.replays.whatif.playouts import check_games

    if games is not None:
        check_games(games, MOST_GAMES)
    with (
        stop_on_interrupt() as stop,
        progress_bar("Turning points") as bar,
        ProcessRunner(workers, bar, stop) as runner,
    ):
        try:
            if games is None and not line.referee.rules.judges:
                return None
            return turning_points(line, swings(line, games, side, runner=runner))
        except Refused as cause:
            complain(f"The report has no turning points. {cause}")
            return None
