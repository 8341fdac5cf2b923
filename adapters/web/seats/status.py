"""What a seat's page is told besides the game: whose move it is, what is waiting, and its receipt."""

from typing import TypedDict

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Question, Snapshot
from hotwash.adapters.web.seats import prompts, undo
from hotwash.adapters.web.seats.questions import open_at
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.shared_game import SharedGame
from hotwash.adapters.web.session import GameView
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Impossible, Refused
from hotwash.replays.log.sealed_receipts import Standing, sealed_receipt, standing_of
from hotwash.replays.play.planned_orders import kind
from hotwash.replays.play.table_words import TableWords


class WaitingOrder(TypedDict):
    id: str
    text: str


class SeatStatus(TypedDict):
    version: str
    """As `/api/updates` sends it."""
    over: bool
    your_move: bool
    composing: str | None
    """Stays the same while a half-made order still answers the question on show."""
    held_up: str
    """Whom play is waiting for, while this seat may give orders ahead."""
    real_dice: bool
    """Whether faces may be typed for the question on show."""
    units: list[str]
    waiting: list[WaitingOrder]
    notices: list[str]
    undo: undo.ShownRequest | None
    receipt: str
    past: Standing
    """What has become of the receipt that the page said it held."""


class SeatSnapshot(Snapshot):
    seat: SeatStatus


def for_seat(shared: SharedGame, seat: Seat, view: GameView, snapshot: Snapshot, held: str) -> SeatSnapshot:
    """A snapshot with the seat's status. For all but the umpire, it has the seat's own question and no other line."""
    kept, line = shared.record, view.line
    played = view.log.line(shared.branch)
    state = played.state(side=seat.view)
    status: SeatStatus = {
        "version": shared.version,
        "over": state.over,
        "your_move": False,
        "composing": None,
        "held_up": "",
        "real_dice": True,
        "units": [unit.id for unit in state.units.values() if seat.plays and seat.player.commands(unit)],
        "waiting": [{"id": order.id, "text": order.text} for order in kept.waiting if order.seat == seat.name],
        "notices": kept.notices.get(seat.name, []),
        "undo": undo.shown(kept, seat, view.log, played),
        "receipt": sealed_receipt(view.log, played, kept.receipt_key),
        "past": standing_of(view.log, played, kept.receipt_key, held) if held else "stands",
    }
    if seat.kind == "umpire":
        return {**snapshot, "seat": status}
    try:
        question = _question(shared, seat, view, status)
    except (Refused, Impossible):  # the cause may name a secret, and the umpire's page gives it
        question = cards.no_question("The rules cannot go on. Tell the umpire.")
    own = [branch | {"parent": None} for branch in snapshot["branches"] if branch["name"] == line.name]
    return {**snapshot, "branches": own, "question": question, "seat": status}


def _question(shared: SharedGame, seat: Seat, view: GameView, status: SeatStatus) -> Question | None:
    line = view.line
    if (now := open_at(line, len(line))) is None:
        return None
    asked = prompts.asked_of(seat, shared.record, view, now)
    status["your_move"] = asked is now
    if asked and asked is not now:
        status["held_up"] = prompts.waiting_for(seat, shared.record, line, now)
    if asked and not isinstance(asked.question, Choice):
        status["real_dice"] = TableWords((), line, view.log.journal.settings).takes_faces(asked.question, asked.state)
    elif asked and isinstance(asked.question, Choice) and asked.opens and seat.kind == "player":
        status["composing"] = f"{asked.moment(line)}/{kind(asked.question)}"
    return prompts.question(seat, shared.record, view, now, asked)
