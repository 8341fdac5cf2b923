"""The routes for branches, notes, disputes, rulings and luck."""

from typing import Literal, TypedDict

from fastapi import APIRouter

from hotwash.adapters.viewer.luck import LuckCharts, luck_charts
from hotwash.adapters.viewer.wording import remedy_in_words
from hotwash.adapters.web.changes import Change, current_view, resume, umpire_only
from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.routes import corrections
from hotwash.adapters.web.rule_values import Plain, amendment
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.session import Context
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.events import UmpireEdited
from hotwash.projections.narrative import narrate
from hotwash.projections.phrases import side_name
from hotwash.replays.disputes import chances, notes
from hotwash.replays.disputes.plain_cautions import plain_arrival
from hotwash.replays.disputes.remedies import Remedy
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.log.staging import all_or_nothing
from hotwash.replays.play import branching
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings

SIGNATURE_LENGTH = 60

router = APIRouter(prefix="/api", route_class=JSONRoute)
router.include_router(corrections.router)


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
    dispute: int | None = None
    n: int | None = None
    question: str = ""
    text: str
    remedy: Literal["", "stand", "edit", "branch", "reading", "rules"] = ""
    refers_to: str = ""
    """For `rules`, the key of the scenario that is to have `value`."""
    value: Plain | None = None


class RemedyOption(TypedDict):
    remedy: str
    refers_to: str
    name: str


@router.post("/branch")
def branch(context: Context, body: Fork) -> Reply:
    with current_view(context, body, 0) as (_, log, line, side):
        n, name = position(log, line, body.at), _hyphenated(body.name)
        readings, reason = settings([body.reading]), body.reason.strip() or None
        made = branching.branch(log, line, n, name, readings=readings, author=_author(body, line, side), reason=reason)
        resume(log, made.name)
        return {"branch": made.name}


@router.post("/promote")
def promote(context: Context, body: Promotion) -> Reply:
    with current_view(context, body, 0) as (_, log, _, side):
        umpire_only(side, "change the main line")
        cautions = plain_arrival(log, log.line(body.name), log.line(body.name).shared_with(log.line()), None)
        left = branching.promote(log, log.line(body.name))
    notice = f"The branch {body.name} is now the game. The old line is kept as {left}."
    return {"branch": MAIN, "notice": "\n".join([notice, *cautions])}


@router.post("/note")
def note(context: Context, body: Note) -> Reply:
    with current_view(context, body, 0) as (_, log, line, side):
        text = _hyphenated(body.text) if body.kind == "bookmark" else body.text
        notes.add(
            log,
            line,
            body.kind,
            body.n,
            text,
            author=_signature(body, context.seat) if context.seat else _author(body, line, side),
            audience=body.audience.split(),
            side=side,
        )
    return {}


@router.post("/ruling")
def ruling(context: Context, body: Ruling) -> Reply:
    """Rule on a dispute. With none named, one is raised at event `n` in the same act."""
    with current_view(context, body, 0) as (_, game, line, side), all_or_nothing(game) as log:
        umpire_only(side, "give a ruling")
        refers_to, author, line = body.refers_to.strip(), body.author_name, log.line(line.name)
        if refers_to and body.remedy in ("", "stand"):
            raise Refused(f"That remedy has no use for {quoted(refers_to)}. Choose the remedy that it belongs to.")
        dispute = body.dispute
        if dispute is None:
            dispute = notes.add(log, line, "dispute", body.n or len(line), body.question, author=author)["number"]
        change = amendment(line.state().opening, refers_to, body.value) if body.remedy == "rules" else None
        remedy = Remedy(body.remedy, refers_to, change) if body.remedy else None
        given = notes.rule(log, line, dispute, body.text, remedy, author=author)["rulings"][-1]
    return {"notice": f"Ruled: {remedy_in_words(line.opening, given)}."} if body.remedy in ("reading", "rules") else {}


@router.get("/remedies")
def remedies(context: Context) -> list[RemedyOption]:
    """The edits, branches and readings that a ruling on this line could name."""
    with context.view() as (_, log, line, side):
        umpire_only(side, "give a ruling")
        edits = (told for told in narrate(line.events) if isinstance(told.event, UmpireEdited))
        others = (listed.line for listed in branching.branches(log) if not listed.undone)
        in_force = line.state().readings
        options = [("edit", str(told.n), f"Event {told.n}: {told.text}") for told in edits]
        options += [("branch", other.name, other.name) for other in others if other.name != MAIN]
        options += [
            ("reading", f"{name}={value}", text)
            for name, reading in line.opening.rulebook.readings.items()
            for value, text in reading.values.items()
            if value != in_force[name]
        ]
        return [{"remedy": remedy, "refers_to": word, "name": name} for remedy, word, name in options]


@router.get("/luck")
def luck(context: Context) -> LuckCharts:
    with context.view() as (_, log, line, side):
        return luck_charts(line.state(side=side), chances.luck(log, line, side))


def _author(change: Change, line: Line, side: str | None) -> str:
    """What a side leaves unsigned bears that side's name, and never the umpire's."""
    return change.author.strip() or (side_name(line.opening, side) if side else change.author_name)


def _signature(change: Change, seat: Seat) -> str:
    """A seat may add a name to its own, and cannot sign as another."""
    return f"{seat.title} ({change.author.strip()[:SIGNATURE_LENGTH]})" if change.author.strip() else seat.title


def _hyphenated(name: str) -> str:
    return "-".join(name.split())
