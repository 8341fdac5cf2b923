"""The routes that change the game. A request to play is refused if the line has changed since the page loaded it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from hotwash.adapters.web import order_entry
from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.session import Context, GameView, RequestContext
from hotwash.domain.errors import Refused, Stale
from hotwash.replays.disputes import notes
from hotwash.replays.disputes.remedies import Remedy
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.play import answering, branching
from hotwash.replays.play.edit_checks import NearMiss, new_name_notice
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings

router = APIRouter(prefix="/api", route_class=JSONRoute)
Bots = Annotated[dict[str, Literal["random", "sensible"]], Field(default_factory=dict)]


class Head(BaseModel):
    """The end of a line, as the page last loaded it."""

    stream: str
    length: int


class Change(BaseModel):
    """What every request to change the game includes."""

    head: Head
    author: str = ""
    reason: str = ""

    @property
    def author_name(self) -> str:
        return self.author.strip() or GAME_MASTER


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


class Fork(Change):
    name: str
    at: int
    reading: str = ""


class Promotion(Change):
    name: str


class Note(Change):
    kind: Literal["note", "bookmark", "dispute"]
    n: int
    text: str
    audience: str = ""


class Ruling(Change):
    dispute: int
    text: str
    remedy: Literal["", "stand", "edit", "branch", "reading"] = ""
    refers_to: str = ""


@contextmanager
def _current_view(context: RequestContext, change: Change, n: int | None = None) -> Iterator[GameView]:
    """Lock the game, and raise `Stale` if its line has changed. A change at an earlier event `n` allows later play."""
    with context.view() as view:
        head, line = change.head, view.line
        moved_on = head.length != len(line) and (n is None or n >= head.length)
        if moved_on or head.stream != view.page_data.stream(line):
            raise Stale("The game has moved on since that question was asked. Nothing was changed.")
        yield view


@router.post("/answer")
def answer(context: Context, body: Answer) -> Reply:
    with _current_view(context, body, body.at) as view:
        answering.check_seats(view.line, body.seats, context.session.only)
        return order_entry.answer(view, position(view.log, view.line, body.at), body.words, body.seats)


@router.post("/auto")
def auto(context: Context, body: Auto) -> Reply:
    with _current_view(context, body) as (_, log, line, _):
        answering.check_seats(line, body.seats, context.session.only)
        if body.seats:
            answering.auto(log, line, body.seats, body.turns)
    return {}


@router.post("/undo")
def undo(context: Context, body: Change) -> Reply:
    with _current_view(context, body) as (_, log, line, side):
        _umpire_only(side, "undo")
        undone = branching.undo(log, line, body.reason or None, body.author_name)
    return {"notice": f"Undone: {undone.words}. That line is kept as {undone.kept_as}."}


@router.post("/umpire")
def umpire(context: Context, body: Edit) -> Reply:
    with _current_view(context, body) as (_, log, line, side):
        _umpire_only(side, "edit the table")
        words = order_entry.edit_words(body.words)
        try:
            played = answering.umpire(log, line, words, body.reason, body.author_name, insist=body.new)
        except NearMiss as refusal:
            raise Refused(f'{refusal} If the name is meant, tick "The name is new".') from None
    return {"notice": " ".join(map(new_name_notice, played.new))} if played.new else {}


@router.post("/branch")
def branch(context: Context, body: Fork) -> Reply:
    with _current_view(context, body, 0) as (_, log, line, _):
        n, name = position(log, line, body.at), _hyphenated(body.name)
        readings, reason = settings([body.reading]), body.reason.strip() or None
        made = branching.branch(log, line, n, name, readings=readings, author=body.author_name, reason=reason)
        return {"branch": made.name}


@router.post("/promote")
def promote(context: Context, body: Promotion) -> Reply:
    with _current_view(context, body, 0) as (_, log, _, side):
        _umpire_only(side, "change the main line")
        left = branching.promote(log, log.line(body.name))
    return {"branch": MAIN, "notice": f"{body.name} is now the main line. The old main line is kept as {left}."}


@router.post("/note")
def note(context: Context, body: Note) -> Reply:
    with _current_view(context, body, 0) as (_, log, line, side):
        text = _hyphenated(body.text) if body.kind == "bookmark" else body.text
        notes.add(
            log, line, body.kind, body.n, text, author=body.author_name, audience=body.audience.split(), side=side
        )
    return {}


@router.post("/ruling")
def ruling(context: Context, body: Ruling) -> Reply:
    with _current_view(context, body, 0) as (_, log, line, side):
        remedy = Remedy(body.remedy, body.refers_to.strip()) if body.remedy else None
        notes.rule(log, line, body.dispute, body.text, remedy, author=body.author_name, side=side)
    return {}


def _hyphenated(name: str) -> str:
    return "-".join(name.split())


def _umpire_only(side: str | None, act: str) -> None:
    if side is not None:
        raise Refused(f"Only the umpire may {act}. Change the view to Umpire first.")
