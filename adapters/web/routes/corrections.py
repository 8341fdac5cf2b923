"""The routes that correct a roll or an order, or try another reading or number, and carry the later play forward."""

from typing import Literal, TypedDict

from fastapi import APIRouter
from pydantic import BaseModel

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Question
from hotwash.adapters.viewer.wording import refusal_text
from hotwash.adapters.web.changes import Change, current_view, resume, umpire_only
from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.rule_values import OtherValue, RuleValue, amendment, rule_values
from hotwash.adapters.web.session import Context, GameView
from hotwash.domain.engine.questions import Choice, is_typed
from hotwash.domain.errors import Illegal, Refused
from hotwash.domain.state import State
from hotwash.replays.correction import proposals
from hotwash.replays.correction.guided import Engine
from hotwash.replays.correction.summary import Summary
from hotwash.replays.disputes import notes
from hotwash.replays.disputes.audit import Audit, AuditFinding, audit
from hotwash.replays.disputes.remedies import Remedy
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.staging import all_or_nothing
from hotwash.replays.play import branching
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings

router = APIRouter(route_class=JSONRoute)


class Proposed(BaseModel):
    """See `Proposal`. `reading` is written ID=VALUE."""

    n: int
    reading: str = ""
    answers: list[str] = []
    draft: str | None = None

    def proposal(self, view: GameView) -> proposals.Proposal:
        umpire_only(view.side, "change what was played")
        n = position(view.log, view.line, self.n)
        return proposals.Proposal(n, settings([self.reading]), self.answers, self.draft)


class Rolling(Proposed, Change):
    code: str
    engine: Engine


class Accepted(Proposed, Change):
    code: str
    keep: Literal["game", "branch"]
    dispute: int | None = None


class Previewed(TypedDict):
    """`engine_rolls` says whether `question` is a roll or a draw that the engine would make at this table."""

    summary: Summary
    question: Question | None
    engine_rolls: bool
    whole: bool
    code: str


class Drafted(TypedDict):
    draft: str


class ReadingTried(TypedDict):
    """The value that is in force at the end of the line, and the moments that each other value would change."""

    in_force: str
    moments: dict[str, list[AuditFinding]]


@router.post("/correction/preview")
def preview(context: Context, body: Proposed) -> Previewed:
    """It writes nothing, and throws no dice."""
    with context.view() as view:
        proposal = body.proposal(view)
        try:
            summary, state, asks, whole, code = proposals.preview(view.log, view.line, proposal)
        except Illegal as refusal:
            raise Refused(refusal_text(str(refusal), view.line.state())) from None
        for order in summary["illegal"]:
            order["reason"] = refusal_text(order["reason"] or "", state)
        by_engine = not (asks is None or isinstance(asks, Choice) or is_typed(asks, state.opening.dice))
        question = cards.question(asks, state, None)
        return {"summary": summary, "question": question, "engine_rolls": by_engine, "whole": whole, "code": code}


@router.post("/correction/draft")
def draft(context: Context, body: Rolling) -> Drafted:
    """Let the engine answer. What it rolls is written to a branch before anyone sees it."""
    with current_view(context, body) as view:
        proposal = body.proposal(view)
        made = proposals.write(view.log, view.line, proposal, body.code, engine=body.engine, author=body.author_name)
        return {"draft": made.name}


@router.post("/correction/accept")
def accept(context: Context, body: Accepted) -> Reply:
    """Write the branch, make it the game and settle a dispute, as far as each is asked for: all or nothing."""
    with current_view(context, body) as view, all_or_nothing(view.log) as log:
        proposal, reason, author = body.proposal(view), body.reason.strip() or None, body.author_name
        made = proposals.write(log, log.line(view.line.name), proposal, body.code, author=author, reason=reason)
        reply: Reply = {"branch": made.name, "notice": f"That is now the branch {made.name}. The game is as it was."}
        if body.keep == "game":
            left = branching.promote(log, made)
            reply = {"branch": MAIN, "notice": f"That is now the game. The old line is kept as {left}."}
        if body.dispute is not None:
            notes.rule(log, made, body.dispute, reason or "Corrected.", Remedy("branch", made.name), author=author)
            reply["notice"] += f" Dispute {body.dispute} is settled."
        elif reason and proposal.draft:
            # The draft's fork was written before the reason was given.
            notes.add(log, made, "note", log.journal.start(made.stream) + 1, reason, author=author)
        resume(log, made.name)
    return reply


@router.get("/values")
def values(context: Context) -> list[RuleValue]:
    with context.view() as (_, _, line, side):
        umpire_only(side, "try other numbers")
        return rule_values(line.state().opening)


@router.post("/values/try")
def try_value(context: Context, body: OtherValue) -> list[AuditFinding]:
    """The moments that another value would change. It writes nothing."""
    with context.view() as (_, log, line, side):
        umpire_only(side, "try other numbers")
        change = amendment(line.state().opening, body.key, body.value)
        return _moments(audit(log, line, amendment=change), line.state())


@router.get("/reading")
def reading(context: Context, name: str) -> ReadingTried:
    with context.view() as (_, log, line, side):
        if name not in line.opening.rulebook.readings:
            raise Refused("This game's rules have no such reading.")
        state = line.state(side=side)
        in_force, moments = state.readings[name], {}
        for value in line.opening.rulebook.readings[name].values:
            if value != in_force:
                moments[value] = _moments(audit(log, line, readings={name: value}, side=side), state)
        return {"in_force": in_force, "moments": moments}


def _moments(found: Audit, state: State) -> list[AuditFinding]:
    changed = (finding for finding in found["findings"] if finding["kind"] == "reading")
    return [moment | {"expected": refusal_text(moment["expected"], state)} for moment in changed]
