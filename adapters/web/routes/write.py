"""The routes that play. A request to play is refused if the line has changed since the page loaded it."""

from contextlib import nullcontext
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from hotwash.adapters.web import order_entry
from hotwash.adapters.web.changes import Change, current_view, umpire_only
from hotwash.adapters.web.held_plans import HeldPlan
from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.seats import orders, standing
from hotwash.adapters.web.seats.permissions import Forbidden
from hotwash.adapters.web.session import Context
from hotwash.domain.errors import Refused
from hotwash.replays.log.staging import all_or_nothing
from hotwash.replays.play import answering, branching, settings
from hotwash.replays.play.edit_checks import NearMiss, new_name_notice
from hotwash.replays.play.positions import position
from hotwash.replays.play.undo_preview import preview_undo

router = APIRouter(prefix="/api", route_class=JSONRoute)
PLAN_DROPPED = "The rest of your order is dropped, as the players or the dice have changed. Give it again if you wish."
Bots = Annotated[dict[str, Literal["random", "sensible", "strong"]], Field(default_factory=dict)]


class Answer(Change):
    words: str
    at: int
    seats: Bots
    plan: HeldPlan | None = None
    one_roll: bool = False
    """Whether faces are for the open roll alone."""


class Auto(Change):
    seats: Bots
    turns: int | None = None
    plan: HeldPlan | None = None


class NewSettings(Change):
    dice: dict[str, str] = {}
    bots: dict[str, str] = {}
    standing: list[str] = []
    drop: list[str] = []
    plan: HeldPlan | None = None


class Undo(Change):
    what: Literal["order", "die", "action"] | None = None
    """Which of `/undoable`'s answers was chosen. Without one, only the umpire may undo."""


class Edit(Change):
    words: str | list[str]
    also: list[list[str]] = []
    """More edits, for the same reason. All are made, or none."""
    new: bool = False


@router.post("/answer")
def answer(context: Context, body: Answer) -> Reply:
    if context.seat:
        if body.seats:
            raise Forbidden("Only the umpire may hand a side to a bot in a shared game.")
        with context.view() as view:
            return orders.take(
                context.shared, context.seat, view, body.head, body.at, body.words, one_roll=body.one_roll
            )
    with current_view(context, body, body.at) as view:
        answering.check_seats(view.line, body.seats, context.session.only)
        at = position(view.log, view.line, body.at)
        if body.one_roll:
            order_entry.check_faces(view, at, body.words)
        player = context.visit.seat.player if context.visit else None
        return order_entry.answer(view, at, body.words, body.seats, body.plan.data() if body.plan else None, player)


@router.post("/auto")
def auto(context: Context, body: Auto) -> Reply:
    with current_view(context, body) as (_, log, line, _):
        answering.check_seats(line, body.seats, context.session.only)
        if body.seats:
            answering.auto(log, line, body.seats, body.turns)
    return {"remarks": [PLAN_DROPPED]} if body.plan else {}


@router.post("/settings")
def change_settings(context: Context, body: NewSettings) -> Reply:
    if context.seat:
        # A standing answer is for no one question, so others' play since the page was loaded does not matter.
        with current_view(context, body, 0) as view:
            standing.change(context.seat, view, dice=body.dice, bots=body.bots, standing=body.standing, drop=body.drop)
        return {}
    with current_view(context, body) as (_, log, line, side):
        # One person may play from a side's view against a bot. Only a server that is fixed to a side forbids it.
        own = {*body.dice, *body.bots} <= set(answering.own_seats(line, side))
        acting = side if own or body.standing or body.drop else context.session.only
        # A side's plan is never carried on with the umpire's knowledge.
        plan = body.plan.data() if body.plan and acting == side else None
        changes = body.model_dump(exclude={"head", "author", "reason", "plan"})
        played = settings.change(log, line, **changes, side=acting, plan=plan)
        reply = order_entry.rest_of_plan(played, played.state.view(side) if side else played.state)
        return reply | {"remarks": [PLAN_DROPPED]} if body.plan and not plan else reply


@router.post("/undo")
def undo(context: Context, body: Undo) -> Reply:
    with current_view(context, body) as (_, log, line, side):
        if body.what is None:
            umpire_only(side, "undo")
        what = body.what or "order"
        text = preview_undo(log, line, what, side)["text"]
        undone = branching.undo(log, line, body.reason or None, body.author_name, side, what=what)
    return {"notice": f"Undone: {text}. That line is kept as {undone.kept_as}."}


@router.post("/umpire")
def umpire(context: Context, body: Edit) -> Reply:
    with current_view(context, body) as (_, game, line, side):
        umpire_only(side, "edit the table")
        words = order_entry.edit_words(body.words) if isinstance(body.words, str) else body.words
        try:
            with all_or_nothing(game) if body.also else nullcontext(game) as log:
                for edit in (words, *body.also):
                    played = answering.umpire(
                        log, log.line(line.name), edit, body.reason, body.author_name, insist=body.new
                    )
        except NearMiss as refusal:
            raise Refused(f'{refusal} If that is the name you mean, tick "Keep my spelling".') from None
    return {"notice": " ".join(map(new_name_notice, played.new))} if played.new else {}
