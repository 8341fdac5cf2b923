"""The routes for branches, notes, disputes and rulings."""

from typing import Literal

from fastapi import APIRouter

from hotwash.adapters.web.changes import Change, current_view, umpire_only
from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.session import Context
from hotwash.replays.disputes import notes
from hotwash.replays.disputes.cautions import promotion_cautions
from hotwash.replays.disputes.remedies import Remedy
from hotwash.replays.log.journal import MAIN
from hotwash.replays.play import branching
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings

router = APIRouter(prefix="/api", route_class=JSONRoute)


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


@router.post("/branch")
def branch(context: Context, body: Fork) -> Reply:
    with current_view(context, body, 0) as (_, log, line, _):
        n, name = position(log, line, body.at), _hyphenated(body.name)
        readings, reason = settings([body.reading]), body.reason.strip() or None
        made = branching.branch(log, line, n, name, readings=readings, author=body.author_name, reason=reason)
        return {"branch": made.name}


@router.post("/promote")
def promote(context: Context, body: Promotion) -> Reply:
    with current_view(context, body, 0) as (_, log, _, side):
        umpire_only(side, "change the main line")
        cautions = promotion_cautions(log, log.line(body.name), None)
        left = branching.promote(log, log.line(body.name))
    notice = f"{body.name} is now the main line. The old main line is kept as {left}."
    return {"branch": MAIN, "notice": " ".join([notice, *cautions])}


@router.post("/note")
def note(context: Context, body: Note) -> Reply:
    with current_view(context, body, 0) as (_, log, line, side):
        text = _hyphenated(body.text) if body.kind == "bookmark" else body.text
        notes.add(
            log, line, body.kind, body.n, text, author=body.author_name, audience=body.audience.split(), side=side
        )
    return {}


@router.post("/ruling")
def ruling(context: Context, body: Ruling) -> Reply:
    with current_view(context, body, 0) as (_, log, line, side):
        remedy = Remedy(body.remedy, body.refers_to.strip()) if body.remedy else None
        notes.rule(log, line, body.dispute, body.text, remedy, author=body.author_name, side=side)
    return {}


def _hyphenated(name: str) -> str:
    return "-".join(name.split())
