"""The `whatif`, `balance` and `swings` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from hotwash.adapters.cli import INTERRUPTED
from hotwash.adapters.cli.options import AsPlayer, At, Author, Branch, Force, GameFile, Json, Options, Readings
from hotwash.adapters.runners.cluster import ClusterRunner
from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.storage import files
from hotwash.adapters.storage.games import load_scenario
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.storage.whatif_sheet import write_findings
from hotwash.adapters.terminal.progress import progress_bar, stop_on_interrupt
from hotwash.adapters.terminal.prompt import score
from hotwash.adapters.terminal.screen import complain, say, say_json
from hotwash.adapters.terminal.whatifs import show_findings, show_swings
from hotwash.domain.errors import Refused
from hotwash.domain.model import remark
from hotwash.domain.scenarios import loading
from hotwash.projections.phrases import side_name
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings
from hotwash.replays.review.results import Effort
from hotwash.replays.review.swings import swings as find_swings
from hotwash.replays.whatif import alternatives
from hotwash.replays.whatif.alternatives import GAMES, SavedRun, WhatIf
from hotwash.replays.whatif.balance import balance as play_variants
from hotwash.replays.whatif.findings import Findings
from hotwash.replays.whatif.playouts import SEED
from hotwash.replays.whatif.runner import Runner

Games = Annotated[int, Option("--games", "-n", metavar="N", help="Games to play for each thing tried.")]
Seed = Annotated[int, Option("--seed", metavar="N", help="Another seed gives other games.")]
Workers = Annotated[int | None, Option("--workers", metavar="N", help="Processes to use. Default: every core.")]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")]
Bots = Annotated[
    list[str] | None,
    Option("--bot", metavar="[SIDE=]NAME", help="sensible (the default), random or strong. Repeatable."),
]
For = Annotated[str | None, Option("--for", metavar="SIDE", help="The side whose score is compared.")]
Sheet = Annotated[Path | None, Option("--csv", "-o", metavar="FILE.csv", help="Write the figures as a sheet too.")]


class _WhatIfWithSaved(WhatIf):
    saved: list[SavedRun]


def whatif(
    game: GameFile,
    at: At = None,
    tries: Annotated[
        list[str] | None, Option("--try", metavar="WORDS", help="An order or a plan to try. Repeatable.")
    ] = None,
    games: Games = GAMES,
    save: Annotated[
        list[str] | None, Option(metavar="RUN", help="Keep a game as a branch: median, best, worst or its number.")
    ] = None,
    name: Annotated[str, Option(metavar="STEM", help="How the saved branches' names begin.")] = "what-if",
    bot: Bots = None,
    scored_for: For = None,
    seed: Seed = SEED,
    workers: Workers = None,
    scheduler: Scheduler = None,
    csv: Sheet = None,
    force: Force = False,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: AsPlayer = None,
    json: Json = False,
) -> None:
    """Play many games on from a position, once for each order or plan tried, and compare them.

    A plan has later orders and umpire's edits: "until t3: UNIT stay; from t3: UNIT to PLACE; umpire: move UNIT PLACE".
    """
    _check_sheet(csv, force, game)
    with open_log(game) as log:
        line = log.line(branch)
        viewer, author = line.side(side), remark(author, "author")
        n = position(log, line, at, viewer)
        names = alternatives.branch_names(log, len(tries or ()), save or (), name)
        with running(workers, scheduler) as runner:
            found = alternatives.whatif(
                line, n, tries or (), games, viewer, scored_for=scored_for, bots=bot or (), seed=seed, runner=runner
            )
        saved = [
            alternatives.save_run(log, line, found, index, run, new, author) for new, (index, run) in names.items()
        ]
    if not json:
        say(f"After event {n} of {line.name}: {found['question'] or 'the game ends.'}")
        if viewer and found["redealt"]:
            say(f"What {side_name(line.opening, viewer)} could not know was drawn afresh for each game.")
        show_findings(line.opening, found)
        for kept in saved:
            say(f"Saved game {kept['run']} as the branch {kept['name']}. {score(line.opening, kept['vp'])}")
    output: _WhatIfWithSaved = {**found, "saved": saved}
    _write_sheet(found, csv, force, json)
    finish(output, json)


def balance(
    scenario: Annotated[str, Argument(metavar="SCENARIO", help="A scenario's name or file.")],
    games: Games = GAMES,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=A,B", help="A scenario key, a reading, or an optional rule (on,off). Repeatable."),
    ] = None,
    reading: Readings = None,
    option: Options = None,
    bot: Bots = None,
    scored_for: For = None,
    seed: Seed = SEED,
    workers: Workers = None,
    scheduler: Scheduler = None,
    csv: Sheet = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Play a scenario many times from set-up, and see what a change to it does."""
    _check_sheet(csv, force, Path(scenario))
    loaded = load_scenario(scenario)
    with running(workers, scheduler) as runner:
        found = play_variants(
            loaded,
            games,
            vary or (),
            readings=settings(reading or ()),
            options=option or (),
            scored_for=scored_for,
            bots=bot or (),
            seed=seed,
            runner=runner,
        )
    if not json:
        show_findings(loading.opening(loaded), found)
        if caveat := loaded.bot_caveat():
            complain(caveat)
    _write_sheet(found, csv, force, json)
    finish(found, json)


def swings(
    game: GameFile,
    games: Annotated[
        int | None, Option("--games", "-n", metavar="N", help="Games from each mark. Default: a few seconds' worth.")
    ] = None,
    bot: Bots = None,
    scored_for: For = None,
    seed: Seed = SEED,
    workers: Workers = None,
    scheduler: Scheduler = None,
    branch: Branch = MAIN,
    side: AsPlayer = None,
    json: Json = False,
) -> None:
    """Find a game's turning points, and say whether choices or dice made them."""
    with open_log(game) as log:
        line = log.line(branch)
    with running(workers, scheduler) as runner:
        found = find_swings(
            line, games, line.side(side), scored_for=scored_for, bots=bot or (), seed=seed, runner=runner
        )
    if not json:
        show_swings(found)
    finish(found, json)


@contextmanager
def running(count: int | None, scheduler: str | None) -> Iterator[Runner]:
    if scheduler is not None and count is not None:
        raise Refused("A cluster has its own workers. Give --workers or --scheduler, not both.")
    with (
        stop_on_interrupt() as stop,
        progress_bar("Games", "Ctrl-C stops with the results so far") as progress,
        ProcessRunner(count, progress, stop)
        if scheduler is None
        else ClusterRunner(scheduler, progress, stop) as runner,
    ):
        yield runner


def _check_sheet(csv: Path | None, force: bool, source: Path) -> None:
    """Refuse a sheet that cannot be written, before any game is played."""
    if csv:
        files.check_sheet(csv, force, source)


def _write_sheet(found: Findings, csv: Path | None, force: bool, json: bool) -> None:
    if csv:
        write_findings(csv, found, force)
        if not json:
            say(f"Wrote {csv}.")


def finish(found: Findings | Effort, json: bool) -> None:
    if json:
        say_json(found)
    if found["stopped"]:
        raise Exit(INTERRUPTED)
