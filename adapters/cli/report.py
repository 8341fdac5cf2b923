"""The command `report`."""

from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hotwash.adapters.cli.options import As, Branch, Force, GameFile, Json, Output
from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.progress import progress_bar, stop_after, stop_on_interrupt
from hotwash.adapters.terminal.screen import complain, say, say_written
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.adapters.viewer.viewpoints import STILL_MASKED, report_viewpoint
from hotwash.domain.errors import Refused
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line

if TYPE_CHECKING:
    from hotwash.replays.review.results import Review

USUAL_SECONDS = 60
"""How long turning points are looked for, when no number of games is asked for. Some games' bots are slow."""


def report(
    game: GameFile,
    output: Output,
    games: Annotated[
        int | None,
        Option("--games", "-n", metavar="N", help="Games from each mark, to find turning points. 0 plays none."),
    ] = None,
    review: Annotated[
        bool, Option("--review", help="Run a full review, which takes minutes, and put its mistakes in the lessons.")
    ] = False,
    workers: Annotated[int | None, Option(metavar="N", help="Processes to use. Default: every core.")] = None,
    reveal: Annotated[
        bool, Option("--reveal", help="Show the masked pieces of a game from VASSAL, though it is not over.")
    ] = False,
    force: Force = False,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Write the debrief: .html with the viewer inside, .md with maps for a forum, or a replay as .gif or .webp."""
    from hotwash.adapters.reports.debrief import ANIMATED, check_destination, write_report

    files.check_distinct(output, game)
    check_destination(output, force)
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side) or (None if reveal else report_viewpoint(line))
        has_words = output.suffix.lower() not in ANIMATED
        found = _review(line, viewer, workers) if has_words and review else None
        turning = _turning_points(line, viewer, games, workers) if has_words and not review and games != 0 else None
        write_report(log, line, output, side=viewer, force=force, turning=turning, review=found)
    say_written(output, json)
    if viewer and not side and not json:
        say(f"It has a spectator's view. {STILL_MASKED} --reveal shows them.")


def _review(line: Line, side: str | None, workers: int | None) -> "Review | None":
    from hotwash.adapters.runners.processes import ProcessRunner
    from hotwash.replays.review.review import review

    with stop_on_interrupt() as stop, progress_bar("Review") as bar, ProcessRunner(workers, bar, stop) as runner:
        try:
            return review(line, side, runner=runner)
        except Refused as cause:
            complain(f"The report has no review. {cause}")
            return None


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
            with nullcontext() if games else stop_after(USUAL_SECONDS, stop):
                found = swings(line, games, side, runner=runner)
            if found["stopped"] and not games:
                complain("The search for turning points was cut short. --games N plays as many as you ask for.")
            return turning_points(line, found)
        except Refused as cause:
            complain(f"The report has no turning points. {cause}")
            return None
