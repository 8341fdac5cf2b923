"""The requests that only look."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_data import comparison
from hotwash.adapters.web import order_entry
from hotwash.adapters.web.session import Seat, Visiting
from hotwash.domain.errors import Impossible, Refused
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.positions import position

router = APIRouter(prefix="/api")


@router.get("/pulse")
def pulse(visit: Visiting) -> dict[str, Any]:
    with visit.session.seat() as seat:
        return {"game": seat.log.journal.game, "version": seat.page_data.version}


@router.get("/outlook")
def outlook(visit: Visiting, stream: str = "", after: int = 0) -> JSONResponse:
    """A line as it stands. A page that has this stream up to some event is sent only what comes after."""
    with visit.seated() as seat:
        page_data, _, line, side = seat
        shown = page_data.outlook(
            line, side, after if stream == page_data.stream(line) and 0 < after <= len(line) else 0
        )
        # Already plain data, and too much of it to put through the framework's encoder.
        return JSONResponse(shown | {"question": _question(seat, len(line))})


@router.get("/question")
def question(visit: Visiting, at: int, words: str = "") -> dict[str, Any]:
    with visit.seated() as seat:
        n = position(seat.log, seat.line, at)
        return {"question": order_entry.next_word(seat, n, words) if words.strip() else _question(seat, n)}


@router.get("/why")
def why(visit: Visiting, n: int) -> dict[str, Any]:
    with visit.seated() as (page_data, log, line, side):
        return page_data.why(line, side, position(log, line, n))


@router.get("/compare")
def compare(visit: Visiting, other: str) -> dict[str, Any]:
    with visit.seated() as (_, log, line, side):
        return comparison(line, log.line(other), side)


def _question(seat: Seat, n: int) -> dict[str, Any] | None:
    try:
        ahead = look_ahead(seat.line, n)
    except (Refused, Impossible) as cause:  # a game whose rules are not installed can still be reviewed
        return cards.no_question(str(cause))
    return cards.question(ahead.question, ahead.state, seat.side)
