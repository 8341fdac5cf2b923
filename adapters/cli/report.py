"""The command `report`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from hotwash.adapters.cli.options import As, Branch, Force, GameFile, Json, Output
from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.screen import complain, say, say_written
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.adapters.viewer.viewpoints import STILL_MASKED, report_viewpoint
from hotwash.domain.errors import Refused
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line

if TYPE_CHECKING:
    from hotwash.replays.review.results import Review


def report(
    game: GameFile,
    output: Output,
    games: Annotated[
        int | None,
        Option(
            "--games",
            "-n",
            metavar="N",
            help="Games from each mark, for the expected result: 8, or 0 for none. With --review, its size: 1,000.",
        ),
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
        searched = output.suffix.lower() not in ANIMATED and (review or games != 0)
        turning, found = _search(line, viewer, games, workers, review) if searched else (None, None)
        write_report(log, line, output, side=viewer, force=force, turning=turning, review=found)
    say_written(output, json)
    if viewer and not side and not json:
        say(f"It has a spectator's view. {STILL_MASKED} --reveal shows them.")


def _search(
    line: Line, side: str | None, games: int | None, workers: int | None, in_full: bool
) -> "tuple[TurningPoints | None, Review | None]":
    """The rest of a report comes from the log alone, so it is written even where bots cannot play the game on."""
    from hotwash.adapters.cli.whatif import running
    from hotwash.adapters.viewer.turning_points import turning_points
    from hotwash.replays.review.review import BUDGET, MOST_BUDGET, review
    from hotwash.replays.review.swings import MOST_GAMES, swings
    from hotwash.replays.whatif.playouts import check_games
    from hotwash.replays.whatif.results import FEWEST_TO_JUDGE

    if games is not None:
        check_games(games, MOST_BUDGET if in_full else MOST_GAMES)
    with running(workers, None) as runner:
        try:
            if in_full:
                return None, review(line, side, games=games or BUDGET, runner=runner)
            if games or line.referee.rules.judges:
                return turning_points(line, swings(line, games or FEWEST_TO_JUDGE, side, runner=runner)), None
        except Refused as cause:
            complain(f"The report has no {'review' if in_full else 'turning points'}. {cause}")
    return None, None
