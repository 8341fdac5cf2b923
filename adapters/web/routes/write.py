"""The requests that change the game. Play names the head that it answers, and is refused if the game has moved on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from hotwash.adapters.web import order_entry
from hotwash.adapters.web.session import Seat, Visit, Visiting
from hotwash.domain.errors import Refused, Stale
from hotwash.replays.disputes import notes
from hotwash.replays.disputes.remedies import Remedy
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.play import answering, branching
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings

router = APIRouter(prefix="/api")
Reply = dict[str, Any]
Bots = Annotated[dict[str, Literal["random", "sensible"]], Field(default_factory=dict)]


class Head(BaseModel):
    stream: str
    length: int


class Change(BaseModel):
    head: Head
    author: str = ""
    reason: str = ""

    @property
    def signed(self) -> str:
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
def _as_seen(visit: Visit, change: Change, n: int | None = None) -> Iterator[Seat]:
    """The game, if its line is as the page last saw it. What is done in the past does not mind later play."""
    with visit.seated() as seat:
        head, line = change.head, seat.line
        moved_on = head.length != len(line) and (n is None or n >= head.length)
        if moved_on or head.stream != seat.page_data.stream(line):
            raise Stale("The game has moved on since that question was asked. Nothing was changed.")
        yield seat


@router.post("/answer")
def answer(visit: Visiting, body: Answer) -> Reply:
    with _as_seen(visit, body, body.at) as seat:
        return order_entry.answer(seat, position(seat.log, seat.line, body.at), body.words, body.seats)


@router.post("/auto")
def auto(visit: Visiting, body: Auto) -> Reply:
    with _as_seen(visit, body) as (_, log, line, _):
        if body.seats:
            answering.auto(log, line, body.seats, body.turns)
    return {}


@router.post("/undo")
def undo(visit: Visiting, body: Change) -> Reply:
    with _as_seen(visit, body) as (_, log, line, side):
        _umpire_only(side, "undo")
        undone = branching.undo(log, line, body.reason or None, body.signed)
    return {"notice": f"Undone: {undone.words}. That line is kept as {undone.kept_as}."}


@router.post("/umpire")
def umpire(visit: Visiting, body: Edit) -> Reply:
    with _as_seen(visit, body) as (_, log, line, side):
        _umpire_only(side, "edit the table")
        answering.umpire(log, line, order_entry.edit_words(body.words), body.reason, body.signed)
    return {}


@router.post("/branch")
def branch(visit: Visiting, body: Fork) -> Reply:
    with _as_seen(visit, body, 0) as (_, log, line, _):
        n, name = position(log, line, body.at), _hyphenated(body.name)
        readings, reason = settings([body.reading]), body.reason.strip() or None
        made = branching.branch(log, line, n, name, readings=readings, author=body.signed, reason=reason)
        return {"branch": made.name}


@router.post("/promote")
def promote(visit: Visiting, body: Promotion) -> Reply:
    with _as_seen(visit, body, 0) as (_, log, _, side):
        _umpire_only(side, "change the main line")
        left = branching.promote(log, log.line(body.name))
    return {"branch": MAIN, "notice": f"{body.name} is now the main line. The old main line is kept as {left}."}


@router.post("/note")
def note(visit: Visiting, body: Note) -> Reply:
    with _as_seen(visit, body, 0) as (_, log, line, side):
        text = _hyphenated(body.text) if body.kind == "bookmark" else body.text
        notes.add(log, line, body.kind, body.n, text, author=body.signed, audience=body.audience.split(), side=side)
    return {}


@router.post("/ruling")
def ruling(visit: Visiting, body: Ruling) -> Reply:
    with _as_seen(visit, body, 0) as (_, log, line, side):
        remedy = Remedy(body.remedy, body.refers_to.strip()) if body.remedy else None
        notes.rule(log, line, body.dispute, body.text, remedy, author=body.signed, side=side)
    return {}


def _hyphenated(name: str) -> str:
    return "-".join(name.split())


def _umpire_only(side: str | None, act: str) -> None:
    if side is not None:
        raise Refused(f"Only the umpire may {act}. Change the view to Umpire first.")
