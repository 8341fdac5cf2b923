"""The routes that run background jobs: what-ifs from the cursor, and turning points."""

from fastapi import APIRouter
from pydantic import BaseModel

from hotwash.adapters.viewer.page_types import TurningPoints, WhatIfResult
from hotwash.adapters.viewer.turning_points import turning_points
from hotwash.adapters.web.jobs import Details
from hotwash.adapters.web.replies import JobStarted, JobStatus, JSONRoute, Reply
from hotwash.adapters.web.session import Context
from hotwash.domain.errors import Refused
from hotwash.replays.log.lines import Line
from hotwash.replays.play.positions import position
from hotwash.replays.whatif import alternatives
from hotwash.replays.whatif.playouts import check_games
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.summary import cautions, summary_rows
from hotwash.replays.whatif.turning_points import swings

router = APIRouter(prefix="/api", route_class=JSONRoute)


class WhatIfRequest(BaseModel):
    at: int
    games: int
    tries: list[str] = []
    bot: str = "sensible"


class KeepRun(BaseModel):
    index: int
    run: str


@router.post("/whatif")
def whatif(context: Context, body: WhatIfRequest) -> JobStarted:
    check_games(body.games)
    with context.view() as (_, log, live, side):
        line, n = _copy(live), position(log, live, body.at)
    # One order tried is only a number. Beside the bot's own, it is a comparison.
    tries = [*body.tries, ""] if len(body.tries) == 1 else body.tries

    def work(runner: Runner) -> tuple[WhatIfResult, Details]:
        found = alternatives.whatif(line, n, tries, body.games, side, bots=[body.bot], runner=runner)
        return {
            "verdict": found["text"],
            "method": f"From event {n} of {line.name}. {found['method']}",
            "cautions": cautions(found),
            "tried": [result["tried"] for result in found["results"]],
            "rows": list(summary_rows(line.opening, found, found["results"])),
        }, (line, found)

    return {"job": context.session.jobs.start(work)}


@router.post("/swings")
def find_turning_points(context: Context) -> JobStarted:
    with context.view() as (_, _, live, side):
        line = _copy(live)

    def work(runner: Runner) -> tuple[TurningPoints, Details]:
        shown = turning_points(line, swings(line, side=side, runner=runner))
        context.session.turning_points[line.name, side] = (line.stream, len(line)), shown
        return shown, None

    return {"job": context.session.jobs.start(work)}


@router.get("/jobs/{number}")
def status(context: Context, number: int) -> JobStatus:
    return context.session.jobs.get(number).status()


@router.post("/jobs/{number}/stop")
def stop(context: Context, number: int) -> Reply:
    context.session.jobs.get(number).stop.set()
    return {}


@router.post("/jobs/{number}/keep")
def keep(context: Context, number: int, body: KeepRun) -> Reply:
    """Save one of a what-if's games as a branch."""
    line, found = context.session.jobs.get(number).details or (None, None)
    if line is None or found is None or not 0 <= body.index < len(found["results"]):
        raise Refused("That what-if has no such game to keep. Run it again.")
    with context.view() as (_, log, _, _):
        stem = body.run if body.run in alternatives.NAMED_RUNS else "what-if"
        saved = alternatives.save_run(log, line, found, body.index, body.run, log.journal.unused_name(stem))
    return {"branch": saved["name"], "notice": f"That generated game is now the branch {saved['name']}."}


def _copy(line: Line) -> Line:
    """A copy of a line for another thread, which later play does not change."""
    return Line(line.name, line.stream, list(line.events), list(line.hashes))
