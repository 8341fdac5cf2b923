"""The routes that run background jobs: what-ifs from the cursor, and turning points."""

import re
from typing import Literal, TypedDict

from fastapi import APIRouter
from pydantic import BaseModel

from hotwash.adapters.viewer.page_types import TurningPoints, WhatIfResult
from hotwash.adapters.viewer.turning_points import turning_points
from hotwash.adapters.viewer.wording import order_name, refusal_text
from hotwash.adapters.web.changes import resume
from hotwash.adapters.web.jobs import GONE, Details, Job, Subject
from hotwash.adapters.web.plan_form import PlanForm, plan_form
from hotwash.adapters.web.replies import JobHandle, JobStatus, JSONRoute, Reply
from hotwash.adapters.web.session import Context
from hotwash.domain.errors import Refused
from hotwash.replays.log.lines import Line
from hotwash.replays.play.positions import position
from hotwash.replays.review.swings import swings
from hotwash.replays.whatif import alternatives
from hotwash.replays.whatif.plan_text import PartRefused
from hotwash.replays.whatif.playouts import check_games
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.summary import cautions, labelled, plan_lines, summary_rows

router = APIRouter(prefix="/api", route_class=JSONRoute)

NO_FORECASTS = (
    "The players judge this game, so bots have no rules to play it by, and a forecast would mean nothing. "
    "To try another course, make a branch and play it."
)


class WhatIfRequest(BaseModel):
    at: int
    games: int
    tries: list[str] = []
    bot: str = "sensible"


class KeepRun(BaseModel):
    index: int
    run: str
    stem: Literal["better"] | None = None
    """How the branch's name begins, if not with the run's."""


class Forecasts(TypedDict):
    """What the What if tab shows when it opens."""

    refusal: str | None
    whatif: JobHandle | None


@router.get("/forecasts")
def forecasts(context: Context) -> Forecasts:
    """The view's latest what-if, which may still be running."""
    jobs = context.session.jobs
    with context.view() as (_, _, line, side):
        whatif = jobs.latest(Subject("whatif", side))
        refusal = None if line.referee.rules.judges else NO_FORECASTS
        return {"refusal": refusal, "whatif": jobs.handle(whatif) if whatif else None}


@router.post("/whatif")
def whatif(context: Context, body: WhatIfRequest) -> JobHandle:
    check_games(body.games)
    with context.view() as (page_data, log, live, side):
        line, n = _to_forecast(live), position(log, live, body.at)
        state, start = live.state(n, side), page_data.timeline(live, side).row_at(n)["n"]
    # One order tried is only a number. Beside the bot's own, it is a comparison.
    tries = [*body.tries, ""] if len(body.tries) == 1 else body.tries

    def work(runner: Runner) -> tuple[WhatIfResult, Details]:
        try:
            found = alternatives.whatif(line, n, tries, body.games, side, bots=[body.bot], runner=runner)
        except PartRefused as refusal:
            raise Refused(f"{refusal.name}. {refusal.cause}" if refusal.name else str(refusal)) from None
        plain = [result["tried"] for result in found["results"] if result["tried"] != alternatives.BOT_CHOICE]
        shown = labelled(found, {words: order_name(words, state) for words in plain})

        def named(text: str) -> str:
            return refusal_text(re.sub(r'"([^"]+)"', r"“\1”", text), state)

        return {
            "verdict": named(shown["text"]),
            "method": f"From event {start} of {line.name}. {found['method']}",
            "cautions": list(map(named, cautions(shown))),
            "tried": [result["tried"] for result in shown["results"]],
            "rows": list(summary_rows(line.opening, found, found["results"])),
            "plans": [[named(text) for text in plan_lines(result)] for result in found["results"]],
        }, (line, found)

    return context.session.jobs.handle(context.session.jobs.start(work, Subject("whatif", side)))


@router.get("/plan")
def plan(context: Context, at: int, words: str = "") -> PlanForm:
    """The parts of a plan in names, and what may be added to it. A plan that cannot be read is refused."""
    with context.view() as (_, log, live, side):
        line, n = _to_forecast(live), position(log, live, at)
    return plan_form(line, n, words, side)


@router.post("/swings")
def find_turning_points(context: Context) -> JobHandle:
    """For programs written against release 1. The page asks for a review."""
    with context.view() as (_, _, live, side):
        line = _to_forecast(live)

    def work(runner: Runner) -> tuple[TurningPoints, Details]:
        found = swings(line, side=side, runner=runner)
        shown = turning_points(line, found)
        if not found["stopped"]:
            context.session.turning_points[line.name, side] = (line.stream, len(line)), shown
        return shown, None

    return context.session.jobs.handle(context.session.jobs.start(work, Subject("swings", side)))


@router.get("/jobs/{number}")
def status(context: Context, number: int, token: str = "") -> JobStatus:
    return _job(context, number, token).status()


@router.post("/jobs/{number}/stop")
def stop(context: Context, number: int, token: str = "") -> Reply:
    _job(context, number, token).stop.set()
    return {}


@router.post("/jobs/{number}/keep")
def keep(context: Context, number: int, body: KeepRun, token: str = "") -> Reply:
    """Save one of a what-if's games as a branch. Asking again gives the same branch."""
    job = _job(context, number, token)
    line, found = job.details or (None, None)
    if line is None or found is None or not 0 <= body.index < len(found["results"]):
        raise Refused("That what-if has no such game to keep. Run it again.")
    with context.view() as (_, log, _, _):
        if (run := (body.index, body.run)) not in job.kept:
            name = log.journal.unused_name(
                body.stem or (body.run if body.run in alternatives.NAMED_RUNS else "what-if")
            )
            job.kept[run] = alternatives.save_run(log, line, found, *run, name)["name"]
            resume(log, job.kept[run])
    return {"branch": job.kept[run], "notice": f"That generated game is now the branch {job.kept[run]}."}


def _job(context: Context, number: int, token: str) -> Job:
    """A side is not shown another view's job, whose figures come from other knowledge, and a seat only its own."""
    with context.view() as view:
        job = context.session.jobs.get(number, token)
        if view.side not in (None, job.subject.side) or (context.seat and context.seat.name != job.subject.seat):
            raise Refused(GONE)
    return job


def _to_forecast(line: Line) -> Line:
    """A copy of a line for another thread, which later play does not change."""
    if not line.referee.rules.judges:
        raise Refused(NO_FORECASTS)
    return Line(line.name, line.stream, list(line.events), list(line.hashes))
