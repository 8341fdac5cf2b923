"""The routes that judge orders: a review of the game, a retry and its rating, and a hint. None writes to the game."""

from collections.abc import Callable
from typing import TypedDict

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from hotwash.adapters.viewer.analysis import of_hint, of_rating
from hotwash.adapters.viewer.analysis_types import Advice, Analysis
from hotwash.adapters.viewer.wording import refusal_text
from hotwash.adapters.web import objections, retries
from hotwash.adapters.web.jobs import Details, Subject
from hotwash.adapters.web.replies import JobHandle, JSONRoute, Reply
from hotwash.adapters.web.reviews import UnderWay
from hotwash.adapters.web.session import Context, RequestContext
from hotwash.domain.errors import Refused
from hotwash.replays.log.lines import Line
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import split
from hotwash.replays.review import hint, review, search
from hotwash.replays.review.wording import check_judged
from hotwash.replays.whatif.playouts import check_games
from hotwash.replays.whatif.runner import Runner


def _may_look(context: Context) -> None:
    """A seat that must wait for the end of the game is told so first, whatever else is wrong with its request."""
    with context.view():
        pass


router = APIRouter(prefix="/api", route_class=JSONRoute, dependencies=[Depends(_may_look)])

SIZES = {"Quick review": review.BUDGET // 4, "Full review": review.BUDGET}
"""With less than a quarter, a whole game has too few games from each mark to be given any verdict."""
NO_REVIEW = "Bots have no rules or no victory conditions to play this game by, so its orders cannot be judged."


class ReviewState(TypedDict):
    """`undone` says that there was a review, of play that has since been taken back."""

    refusal: str | None
    under_way: UnderWay | None
    analysis: Analysis | None
    undone: bool


class Size(TypedDict):
    name: str
    games: int
    seconds: float


class ReviewRequest(BaseModel):
    games: int = review.BUDGET


class HintRequest(BaseModel):
    at: int
    games: int = search.BUDGET


class RatingRequest(BaseModel):
    at: int
    words: str
    better: str | None = None
    games: int = hint.RATING_GAMES


@router.get("/review")
def state(context: Context) -> ReviewState:
    reviews = context.session.reviews
    with context.view() as (_, _, line, side):
        # In this order, a review that ends between the two is not missed.
        under_way, kept = reviews.under_way(line, side), reviews.finished(line, side)
        shown = kept.shown if kept and kept.holds_for(line) else None
        undone = kept is not None and shown is None
        return {"refusal": _refusal(line, side), "under_way": under_way, "analysis": shown, "undone": undone}


@router.get("/review/sizes")
def sizes(context: Context) -> list[Size]:
    """The reviews on offer, with about how long each would take here."""
    with context.view() as (_, _, live, side):
        line = _to_judge(live, side)
    each = context.session.reviews.game_seconds(line) / context.session.jobs.workers
    return [{"name": name, "games": games, "seconds": games * each} for name, games in SIZES.items()]


@router.post("/review")
def start(context: Context, body: ReviewRequest) -> JobHandle:
    check_games(body.games, review.MOST_BUDGET)
    with context.view() as (page_data, _, live, side):
        line = _to_judge(live, side)
    return context.session.reviews.start(page_data.sheet, line, side, body.games)


@router.get("/retry")
def retry(context: Context, at: int, words: str = "", aim: str = "") -> Reply:
    """As `/question`, for an order that is only to be rated."""
    with context.view() as view:
        n = position(view.log, view.line, at)
        if aim:
            return {"barred": objections.barred(view, n, split(words), aim)}
        return {"question": retries.question(view.line, n, view.side, split(words))}


@router.post("/rating")
def rate(context: Context, body: RatingRequest) -> JobHandle:
    # A seat may ask for this, and so may not make it larger.
    check_games(body.games, hint.RATING_GAMES)
    with context.view() as (page_data, log, live, side):
        line, n = _to_judge(live, side), position(log, live, body.at)

    def advice(runner: Runner) -> Advice:
        found = hint.rate(line, n, body.words, side, better=body.better, games=body.games, runner=runner)
        return of_rating(page_data.sheet, line, side, found, body.better)

    return _advise(context, line, n, side, advice)


@router.post("/hint")
def suggest(context: Context, body: HintRequest) -> JobHandle:
    check_games(body.games, hint.MOST_BUDGET)
    with context.view() as (page_data, log, live, side):
        line, n = _to_judge(live, side), position(log, live, body.at)

    def advice(runner: Runner) -> Advice:
        return of_hint(page_data.sheet, line, side, hint.hint(line, n, side, games=body.games, runner=runner))

    return _advise(context, line, n, side, advice)


def _advise(
    context: RequestContext, line: Line, n: int, side: str | None, advice: Callable[[Runner], Advice]
) -> JobHandle:
    def work(runner: Runner) -> tuple[Advice, Details]:
        try:
            return advice(runner), None
        except Refused as refusal:
            raise Refused(refusal_text(str(refusal), line.state(n, side))) from None

    jobs = context.session.jobs
    return jobs.handle(jobs.start(work, Subject("advice", side, context.seat.name if context.seat else None)))


def _refusal(line: Line, side: str | None) -> str | None:
    if side is not None and side not in line.opening.rulebook.sides:
        return "A review is made in the view of the umpire or of a side."
    try:
        check_judged(line)
    except Refused:
        return NO_REVIEW
    return None


def _to_judge(line: Line, side: str | None) -> Line:
    """A copy of a line for another thread, which later play does not change."""
    if refusal := _refusal(line, side):
        raise Refused(refusal)
    return Line(line.name, line.stream, list(line.events), list(line.hashes))
