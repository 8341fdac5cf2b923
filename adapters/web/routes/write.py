"""The routes that play. A request to play is refused if the line has changed since the page loaded it."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from hotwash.adapters.web import order_entry
from hotwash.adapters.web.changes import Change, current_view, umpire_only
from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.session import Context
from hotwash.domain.errors import Refused
from hotwash.replays.play import answering, branching
from hotwash.replays.play.edit_checks import NearMiss, new_name_notice
from hotwash.replays.play.positions import position

router = APIRouter(prefix="/api", route_class=JSONRoute)
Bots = Annotated[dict[str, Literal["random", "sensible"]], Field(default_factory=dict)]


class Answer(Change):
    words: str
    at: int
    seats: Bots


class Auto(Change):
    seats: Bots
    turns: int | None = None


class Edit(Change):
    words: str
    new: bool = False


@router.post("/answer")
def answer(context: Context, body: Answer) -> Reply:
    with current_view(context, body, body.at) as view:
        answering.check_seats(view.line, body.seats, context.session.only)
        return order_entry.answer(view, position(view.log, view.line, body.at), body.words, body.seats)


@router.post("/auto")
def auto(context: Context, body: Auto) -> Reply:
    with current_view(context, body) as (_, log, line, _):
        answering.check_seats(line, body.seats, context.session.only)
        if body.seats:
            answering.auto(log, line, body.seats, body.turns)
    return {}


@router.post("/undo")
def undo(context: Context, body: Change) -> Reply:
    with current_view(context, body) as (_, log, line, side):
        umpire_only(side, "undo")
        undone = branching.undo(log, line, body.reason or None, body.author_name)
    return {"notice": f"Undone: {undone.words}. That line is kept as {undone.kept_as}."}


@router.post("/umpire")
def umpire(context: Context, body: Edit) -> Reply:
    with current_view(context, body) as (_, log, line, side):
        umpire_only(side, "edit the table")
        words = order_entry.edit_words(body.words)
        try:
            played = answering.umpire(log, line, words, body.reason, body.author_name, insist=body.new)
        except NearMiss as refusal:
            raise Refused(f'{refusal} If the name is meant, tick "The name is new".') from None
    return {"notice": " ".join(map(new_name_notice, played.new))} if played.new else {}
