"""The routes that hand out a shared game's seats: the links, and the host's page of them."""

from typing import TypedDict

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic import BaseModel

from hotwash.adapters.viewer import assets
from hotwash.adapters.web.replies import JSONRoute
from hotwash.adapters.web.seats import limits, notifying
from hotwash.adapters.web.seats.permissions import Forbidden, Permission
from hotwash.adapters.web.seats.roster import Kind, Seat
from hotwash.adapters.web.seats.shared_game import SharedGame
from hotwash.adapters.web.seats.sharing import Sharing, cookie_name, held_tokens
from hotwash.adapters.web.session import Context, GameView
from hotwash.domain.errors import Refused

COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that a browser keeps one."""

router, front = APIRouter(route_class=JSONRoute), APIRouter(route_class=JSONRoute)
"""A game's routes, and the server's own."""


class ListedSeat(TypedDict):
    name: str
    title: str
    kind: Kind
    side: str | None
    """The name of a player's side."""
    includes: list[str]
    """The titles of the other players' seats whose units are all among this player's."""
    link: str
    code: str
    """The link as a QR code, in a data URL."""
    pages: int
    address: str
    unsent: bool


class Seats(TypedDict):
    title: str
    notifies: bool
    seats: list[ListedSeat]


class OneSeat(BaseModel):
    seat: str


class Notification(OneSeat):
    address: str
    """Empty, for none."""


@front.get("/host/{token}")
def host(request: Request, token: str) -> Response:
    sharing: Sharing = request.app.state.sharing
    if not sharing.is_hosts(token):
        raise Forbidden(Permission.HOST.value)
    return _with_cookie(request, "/seats/", sharing.host_cookie, token, "/")


@router.get("/join/{token}")
def join(request: Request, token: str) -> Response:
    """Exchange a link for a cookie, so that it is in no address bar for others to read."""
    shared: SharedGame = request.app.state.sharing.game(request.path_params.get("game"))
    if (seat := shared.seat_for(token)) is None:
        raise Forbidden(Permission.WATCH.value)
    others = [held for held in held_tokens(request, shared) if shared.seat_for(held) not in (None, seat)]
    tokens, path = ".".join([token, *others][: limits.SEATS_A_BROWSER]), "/" + shared.page.split("/", 3)[3]
    page = f"{path}?seat={seat.name}{'#view=projector' * (seat.kind == 'projector')}"
    return _with_cookie(request, page, cookie_name(shared), tokens, path)


@router.get("/seats/")
def page(request: Request) -> HTMLResponse:
    """It shows nothing of the play, so a host who also plays may open it. A folder's lists the games."""
    in_folder = hasattr(request.app.state, "folder")
    kind = "game" if "game" in request.path_params else "folder" if in_folder else "only"
    return HTMLResponse(assets.render("hotwash.adapters.web", "seats.html.jinja", kind=kind))


@router.get("/api/seats")
def seats(context: Context) -> Seats:
    with context.view() as view:
        return _listed(context.shared, view)


@router.post("/api/seats/revoke")
def revoke(context: Context, body: OneSeat) -> Seats:
    """End a seat's links, and make it a new one."""
    with context.view() as view:
        context.shared.revoke(body.seat)
        listed = _listed(context.shared, view)
    for seat in listed["seats"]:
        if seat["name"] == body.seat:  # its pages are only now being sent away
            seat["pages"] = 0
    return listed


@router.post("/api/seats/notify")
def notify(context: Context, body: Notification) -> Seats:
    shared, address = context.shared, body.address.strip()
    if not shared.seat(body.seat).plays:
        raise Refused("That seat never has a move.")
    if address:
        notifying.check_address(address)
    with context.view() as view:
        with shared.changing() as kept:
            kept.addresses = {name: given for name, given in (kept.addresses | {body.seat: address}).items() if given}
            kept.told = [name for name in kept.told if name != body.seat]
        shared.unsent.discard(body.seat)
        return _listed(shared, view)


def _listed(shared: SharedGame, view: GameView) -> Seats:
    sides, pages = view.line.opening.rulebook.sides, shared.listeners.seats()
    links = shared.links(view.log, view.line)
    listed: list[ListedSeat] = [
        {
            "name": seat.name,
            "title": seat.title,
            "kind": seat.kind,
            "side": sides[seat.view].name if seat.view in sides else None,
            "includes": [other.title for other, _ in links if _includes(seat, other)],
            "link": link,
            "code": segno.make_qr(link).svg_data_uri(light="white", omitsize=True),
            "pages": pages.count(seat.name),
            "address": shared.record.addresses.get(seat.name, ""),
            "unsent": seat.name in shared.unsent,
        }
        for seat, link in links
    ]
    return {"title": view.line.opening.title, "notifies": notifying.is_installed(), "seats": listed}


def _includes(seat: Seat, other: Seat) -> bool:
    return bool(seat.units and other.units and seat.view == other.view and {*other.units} < {*seat.units})


def _with_cookie(request: Request, page: str, name: str, value: str, path: str) -> Response:
    response = RedirectResponse(page, 303)
    secure = request.url.scheme == "https" or request.app.state.sharing.address.url.startswith("https:")
    response.set_cookie(name, value, COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="lax")
    return response
