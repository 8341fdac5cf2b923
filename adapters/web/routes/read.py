"""The routes that read the game."""

from contextlib import suppress

from fastapi import APIRouter

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_data import comparison
from hotwash.adapters.viewer.page_types import Comparison, Question, Snapshot, Why
from hotwash.adapters.web import editing, objections, order_entry, prompts
from hotwash.adapters.web.replies import JSONRoute, Reply, Version
from hotwash.adapters.web.seats.prompts import following
from hotwash.adapters.web.seats.standing import own_settings
from hotwash.adapters.web.seats.status import for_seat
from hotwash.adapters.web.seats.undo import given_by
from hotwash.adapters.web.session import Context, GameView
from hotwash.domain.errors import Impossible, Refused
from hotwash.replays.play import settings
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.positions import position
from hotwash.replays.play.undo_preview import UndoPreview, preview_undo

router = APIRouter(prefix="/api", route_class=JSONRoute)


@router.get("/pulse")
def version(context: Context) -> Version:
    """What the page polls to learn that the game has changed."""
    with context.view() if context.visit else context.session.view() as view:
        return {"game": view.log.journal.game, "version": view.page_data.version}


@router.get("/outlook")
def snapshot(context: Context, stream: str = "", after: int = 0, held: str = "") -> Snapshot:
    """The JSON for one branch. A page that has this stream up to `after` is sent only the rest of its timeline.

    `held` is a seat's latest receipt.
    """
    with context.view() as view:
        page_data, _, line, side = view
        shown = page_data.snapshot(
            line, side, after if stream == page_data.stream(line) and 0 < after <= len(line) else 0
        )
        if not context.seat:
            shown["question"] = _question(view, len(line))
        return for_seat(context.shared, context.visit.seat, view, shown, held) if context.visit else shown


@router.get("/question")
def question(context: Context, at: int, words: str = "", aim: str = "") -> Reply:
    """The question that follows these words, or else why `aim` does not answer it."""
    with context.view() as view:
        if context.seat:
            return following(context.seat, context.shared.record, view, at, words, aim)
        n = position(view.log, view.line, at)
        if aim:
            return {"barred": objections.barred(view, n, words.split(), aim)}
        return {"question": order_entry.next_word(view, n, words) if words.strip() else _question(view, n)}


@router.get("/why")
def why(context: Context, n: int) -> Why:
    with context.view() as (page_data, log, line, side):
        return page_data.why(line, side, position(log, line, n))


@router.get("/compare")
def compare(context: Context, other: str) -> Comparison:
    with context.view() as (_, log, line, side):
        return comparison(line, log.line(other), side)


@router.get("/editable")
def editable(context: Context) -> editing.Editable:
    with context.view() as (_, _, line, side):
        return editing.editable(line.state(side=side))


@router.get("/settings")
def table_settings(context: Context) -> settings.Settings:
    with context.view() as view:
        return own_settings(context.seat, view) if context.seat else settings.settings(view.log, view.line, view.side)


@router.get("/undoable")
def undoable(context: Context) -> list[UndoPreview]:
    """What this view could take back: its last order, its last typed die and its last whole action, latest first."""
    with context.view() as (_, log, line, side):
        found = []
        for what in ("order", "die", "action"):
            with suppress(Refused):
                found.append(preview_undo(log, line, what, side))
        if seat := context.seat:
            for preview in found:
                preview["text"] += given_by(context.shared.record, seat, line, preview["n"])
        return sorted(found, key=lambda preview: -preview["n"])


def _question(view: GameView, n: int) -> Question | None:
    try:
        ahead = look_ahead(view.line, n)
    except (Refused, Impossible) as cause:  # a game whose rules are not installed can still be reviewed
        return cards.no_question(str(cause))
    return prompts.after(view, n, (), ahead)
