"""The routes that only a shared game's seats have: updates, waiting orders, requests to undo, and receipts."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Literal, TypedDict

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from hotwash.adapters.web.changes import Change, current_view
from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.seats import limits, undo
from hotwash.adapters.web.session import Context
from hotwash.replays.log.sealed_receipts import Standing, standing_of

HEARTBEAT_SECONDS = 15

router = APIRouter(prefix="/api", route_class=JSONRoute)


class Asking(Change):
    what: Literal["order", "die", "action"] = "order"


class Decision(BaseModel):
    id: str
    grant: bool


class Cancelling(BaseModel):
    id: str


class Read(BaseModel):
    notices: list[str]


class Receipts(BaseModel):
    receipts: list[str] = Field(max_length=limits.RECEIPTS)


class ReceiptKey(TypedDict):
    key: str


@router.get("/updates")
def updates(context: Context, request: Request) -> StreamingResponse:
    """Server-sent events. Each is only the game's version: at once, at every change, and as a heartbeat."""
    visit, sharing = context.admitted, request.app.state.sharing
    with context.view():
        pass

    async def versions() -> AsyncIterator[str]:
        with visit.shared.listeners.listening(visit.seat.name) as changed:
            while visit.is_seated and not sharing.stopping:
                changed.clear()
                yield f"data: {visit.shared.version}\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)

    # The stream outlives its game's time in memory, so it must not hold on to the session.
    del context.session
    return StreamingResponse(versions(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


@router.post("/waiting/cancel")
def cancel(context: Context, body: Cancelling) -> Reply:
    shared, seat = context.shared, context.admitted.seat
    with context.view(), shared.changing() as kept:
        left = [order for order in kept.waiting if (order.id, order.seat) != (body.id, seat.name)]
        gone, kept.waiting = left == kept.waiting, left
        shared.last_orders.pop(seat.name, None)
    return {"notice": "That order is no longer waiting."} if gone else {}


@router.post("/notices/read")
def read(context: Context, body: Read) -> Reply:
    name = context.admitted.seat.name
    with context.view(), context.shared.changing() as kept:
        if name in kept.notices:
            kept.notices[name] = [notice for notice in kept.notices[name] if notice not in body.notices]
    return {}


@router.post("/undo/ask")
def ask(context: Context, body: Asking) -> Reply:
    with current_view(context, body) as view:
        undo.ask(context.shared, context.admitted.seat, view, body.what, body.reason)
    return {}


@router.post("/undo/decide")
def decide(context: Context, body: Decision) -> Reply:
    with context.view() as view:
        played = view._replace(line=view.log.line(context.shared.branch))
        undo.decide(context.shared, context.admitted.seat, played, body.id, grant=body.grant)
    return {}


@router.post("/receipts")
def receipts(context: Context, body: Receipts) -> list[Standing]:
    """What has become of each, by this server's account."""
    with context.view() as (_, log, _, _):
        line, key = log.line(context.shared.branch), context.shared.record.receipt_key
        return [standing_of(log, line, key, held) for held in body.receipts]


@router.get("/receipts/key")
def receipt_key(context: Context) -> ReceiptKey:
    """With this, a seat can check its receipts against the game on its own machine."""
    with context.view():
        return {"key": context.shared.record.receipt_key}
