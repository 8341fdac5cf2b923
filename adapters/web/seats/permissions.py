"""What each seat may do, and what each route needs. A route of a game that is not named here is refused to everyone.

Every route outside a game, such as the home page's and the editor's, is the host's alone.
"""

from enum import Enum

from hotwash.adapters.web.seats.roster import Kind, Seat
from hotwash.domain.errors import Refused


class Forbidden(Refused):
    """The request has no seat, or its seat may not do this."""


class Permission(Enum):
    """Each value is what is said to a seat that lacks it."""

    PUBLIC = ""
    WATCH = "This page needs a seat's link. Yours may have been revoked, or be for another game: ask the host."
    PLAY = "This seat only watches."
    REMARK = "This seat only watches, and cannot write in the game."
    AFTERWARDS = "That would show the whole game, so it must wait until the game is over."
    UMPIRE = "Only the umpire may do that in a shared game."
    HOST = "This page needs the host's link, which Hotwash printed when it started."


_WATCHING = {Permission.WATCH, Permission.AFTERWARDS}
_PLAYING = {*_WATCHING, Permission.PLAY, Permission.REMARK}
GRANTED: dict[Kind, set[Permission]] = {
    "umpire": {*_PLAYING, Permission.UMPIRE},
    "side": _PLAYING,
    "player": _PLAYING,
    "spectator": _WATCHING,
    "projector": _WATCHING,
}

_ROUTES = {
    Permission.PUBLIC: "GET /static/{name}, GET /join/{token}",
    Permission.WATCH: """
        GET /, GET /api/pulse, GET /api/updates, GET /api/outlook, GET /api/why, GET /api/luck, POST /api/receipts""",
    Permission.PLAY: """
        GET /api/question, POST /api/answer, GET /api/settings, GET /api/undoable,
        POST /api/undo/decide, POST /api/waiting/cancel, POST /api/notices/read""",
    Permission.REMARK: "POST /api/note, POST /api/settings, POST /api/undo/ask",
    Permission.AFTERWARDS: """
        GET /report, GET /api/download, GET /api/verify, GET /api/audit, GET /api/receipts/key,
        GET /api/review, GET /api/retry, POST /api/rating, GET /api/jobs/{number}, POST /api/jobs/{number}/stop""",
    Permission.UMPIRE: """
        POST /api/auto, POST /api/undo, POST /api/umpire, GET /api/editable,
        POST /api/branch, POST /api/promote, GET /api/compare, GET /api/link,
        POST /api/ruling, GET /api/remedies, GET /api/reading, GET /api/values, POST /api/values/try,
        POST /api/correction/preview, POST /api/correction/draft, POST /api/correction/accept,
        GET /api/forecasts, POST /api/whatif, GET /api/plan, POST /api/swings, POST /api/jobs/{number}/keep,
        POST /api/review, GET /api/review/sizes, POST /api/hint""",
    Permission.HOST: "GET /seats/, GET /api/seats, POST /api/seats/revoke, POST /api/seats/notify",
}
GAME_ROUTES = {route.strip(): needed for needed, routes in _ROUTES.items() for route in routes.split(",")}
PUBLIC_OUTSIDE_GAMES = ("GET /static/{name}", "GET /host/{token}")


def needed_for(route: str, *, in_game: bool) -> Permission:
    if route in PUBLIC_OUTSIDE_GAMES:
        return Permission.PUBLIC
    if not in_game:
        return Permission.HOST
    if route not in GAME_ROUTES:
        raise Forbidden("That cannot be done in a shared game.")
    return GAME_ROUTES[route]


def require(seat: Seat, needed: Permission) -> None:
    if needed not in GRANTED[seat.kind]:
        raise Forbidden(needed.value)


def viewpoint(seat: Seat, needed: Permission, *, asked: str | None, on_its_line: bool, over: bool) -> str | None:
    """The view that a seat other than the umpire's is given: its own, or once the game is over, the whole."""
    if not on_its_line:
        raise Forbidden("A seat sees only the line that is being played. Other lines are the umpire's.")
    if needed is Permission.AFTERWARDS:
        if not over:
            raise Forbidden(needed.value)
        return None
    if asked not in (None, seat.view):
        raise Forbidden("A seat shows its own view, and no other.")
    return seat.view
