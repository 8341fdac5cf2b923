"""A seat asks for an undo, and the umpire or another side grants or refuses it."""

from typing import TypedDict

from hotwash.adapters.web.seats.permissions import Forbidden
from hotwash.adapters.web.seats.record import Record, UndoRequest
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.shared_game import SharedGame, tell
from hotwash.adapters.web.session import GameView
from hotwash.domain.errors import Refused, Stale
from hotwash.domain.model import remark, sees
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play import branching
from hotwash.replays.play.answering import is_chance, question_id
from hotwash.replays.play.undo_preview import What, describe, target

REASON_LENGTH = 500


class ShownRequest(TypedDict):
    id: str
    text: str
    decides: bool
    """Whether this seat may grant it."""
    own: bool


def ask(shared: SharedGame, seat: Seat, view: GameView, what: What, reason: str) -> None:
    _, log, line, side = view
    if not seat.plays:
        raise Refused("The umpire need not ask. Use Undo.")
    if line.state().over:
        raise Refused("The game is over, and every seat may have read its secrets. Only the umpire can undo now.")
    if len(reason) > REASON_LENGTH:
        raise Refused(f"The reason may have up to {REASON_LENGTH} characters.")
    target(line, what, side)
    request = UndoRequest(seat=seat.name, what=what, reason=remark(reason, "reason"), expect=question_id(log, line))
    with shared.changing() as kept:
        if kept.undo and kept.undo.seat != seat.name:
            raise Refused("Another player has already asked for an undo. Wait for the answer to that.")
        kept.undo = request


def decide(shared: SharedGame, seat: Seat, view: GameView, asked: str, *, grant: bool) -> None:
    """Whoever asked may withdraw the request, by refusing it."""
    request = shared.record.undo
    if request is None or request.id != asked:
        raise Stale("That request has been answered, or play has gone on since. Nothing was taken back.")
    asker = shared.seat(request.seat)
    if seat.view == asker.view and (grant or seat != asker):
        raise Forbidden("An undo is for the umpire or another side to grant.")
    if grant:
        reason = f"{request.reason} (granted by {seat.title})"
        branching.undo(view.log, view.line, reason, asker.title, asker.view, what=request.what, expect=request.expect)
    with shared.changing() as kept:
        kept.undo = None
        if seat != asker:
            tell(kept, asker.name, f"{seat.title} has {'granted' if grant else 'refused'} your undo.")


def lapse(kept: Record, log: GameLog, line: Line) -> None:
    if kept.undo and kept.undo.expect != question_id(log, line):
        tell(kept, kept.undo.seat, "Play has gone on, so your request to undo has lapsed.")
        kept.undo = None


def given_by(kept: Record, asker: Seat, line: Line, n: int) -> str:
    """Whose event `n` is, to follow its description, if it is another seat's."""
    giver = kept.seats.get(getattr(line.events[n - 1], "player", None) or "")
    return f" (from {giver.title})" if giver and giver != asker else ""


def shown(kept: Record, seat: Seat, log: GameLog, line: Line) -> ShownRequest | None:
    """The request, in words that hold nothing which this seat has not seen."""
    request = kept.undo
    if request is None or request.expect != question_id(log, line) or not (seat.plays or seat.kind == "umpire"):
        return None
    asker = kept.seats[request.seat]
    n = target(line, request.what, asker.view).n
    seen = sees(seat.view, line.events[n - 1].seen_by)
    what = (
        describe(line.events, seat.view, line.state(n - 1, seat.view)) if seen else "something that you have not seen"
    )
    what += given_by(kept, asker, line, n) * seen
    rolled = any(is_chance(event) and sees(seat.view, event.seen_by) for event in line.events[n:])
    dice = " Dice have been rolled since, and would be rolled again." * rolled
    return {
        "id": request.id,
        "text": f"{asker.title} asks to take back {what}.{dice}\nReason: {request.reason}",
        "decides": seat.view != asker.view,
        "own": seat == asker,
    }
