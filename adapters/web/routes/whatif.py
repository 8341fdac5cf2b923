"""The requests that set bots to playing: what-ifs from the cursor, and turning points."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from hotwash.adapters.viewer.turning_points import turning_points
from hotwash.adapters.web.session import Visiting
from hotwash.domain.errors import Refused
from hotwash.replays.log.lines import Line
from hotwash.replays.play.positions import position
from hotwash.replays.whatif import alternatives
from hotwash.replays.whatif.playouts import check_games
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.summary import cautions, summary_rows
from hotwash.replays.whatif.turning_points import swings

router = APIRouter(prefix="/api")


class WhatIf(BaseModel):
    at: int
    games: int
    tries: list[str] = []
    bot: str = "sensible"


class Keeping(BaseModel):
    index: int
    run: str


@router.post("/whatif")
def whatif(visit: Visiting, body: WhatIf) -> dict[str, int]:
    check_games(body.games)
    with visit.seated() as (_, log, live, side):
        line, n = _still(live), position(log, live, body.at)
    # One order tried is only a number. Beside the bot's own, it is a comparison.
    tries = [*body.tries, ""] if len(body.tries) == 1 else body.tries

    def work(runner: Runner) -> tuple[Any, Any]:
        found = alternatives.whatif(line, n, tries, body.games, side, bots=[body.bot], runner=runner)
        return {
            "verdict": found["text"],
            "method": f"From event {n} of {line.name}. {found['method']}",
            "cautions": cautions(found),
            "tried": [result["tried"] for result in found["results"]],
            "rows": list(summary_rows(line.opening, found, found["results"])),
        }, (line, found)

    return {"job": visit.session.jobs.start(work)}


@router.post("/swings")
def turning(visit: Visiting) -> dict[str, int]:
    with visit.seated() as (_, _, live, side):
        line = _still(live)

    def work(runner: Runner) -> tuple[Any, Any]:
        shown = turning_points(line, swings(line, side=side, runner=runner))
        visit.session.turning[line.name, side] = (line.stream, len(line)), shown
        return shown, None

    return {"job": visit.session.jobs.start(work)}


@router.get("/jobs/{number}")
def news(visit: Visiting, number: int) -> dict[str, Any]:
    return visit.session.jobs.get(number).news()


@router.post("/jobs/{number}/stop")
def stop(visit: Visiting, number: int) -> dict[str, Any]:
    visit.session.jobs.get(number).stop.set()
    return {}


@router.post("/jobs/{number}/keep")
def keep(visit: Visiting, number: int, body: Keeping) -> dict[str, Any]:
    """Save one of a what-if's games as a branch."""
    line, found = visit.session.jobs.get(number).workings or (None, None)
    if line is None or found is None or not 0 <= body.index < len(found["results"]):
        raise Refused("That what-if has no such game to keep. Run it again.")
    with visit.seated() as (_, log, _, _):
        stem = body.run if body.run in alternatives.NAMED_RUNS else "what-if"
        saved = alternatives.save_run(log, line, found, body.index, body.run, log.journal.unused_name(stem))
    return {"branch": saved["name"], "notice": f"That generated game is now the branch {saved['name']}."}


def _still(line: Line) -> Line:
    """A copy for another thread, which play cannot move from under it."""
    return Line(line.name, line.stream, list(line.events), list(line.hashes))
