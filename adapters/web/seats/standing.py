"""The only settings that a seat may change: the standing answers of its own units."""

from collections.abc import Mapping, Sequence

from hotwash.adapters.web.seats.permissions import Forbidden
from hotwash.adapters.web.seats.prompts import wholly_own
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.session import GameView
from hotwash.domain.model import plain
from hotwash.replays.play import settings
from hotwash.replays.play.words import split


def own_settings(seat: Seat, view: GameView) -> settings.Settings:
    now, own = (
        settings.settings(view.log, view.line, view.side),
        wholly_own(seat.player, view.line.state(side=view.side)),
    )
    return now | {"standing": [given for given in now["standing"] if seat.kind == "side" or given["who"] in own]}


def change(
    seat: Seat,
    view: GameView,
    *,
    dice: Mapping[str, str],
    bots: Mapping[str, str],
    standing: Sequence[str],
    drop: Sequence[str],
) -> None:
    if dice or bots:
        raise Forbidden("Only the umpire may change who plays or rolls in a shared game.")
    if seat.kind == "player":
        state, own = view.line.state(side=view.side), {given["id"] for given in own_settings(seat, view)["standing"]}
        whose = [plain(" ".join(split(words)[:-2])) for words in standing]
        if not (wholly_own(seat.player, state).issuperset(whose) and own.issuperset(split(drop))):
            raise Forbidden("A player may give and drop standing answers only for their own units.")
    settings.change(view.log, view.line, standing=standing, drop=drop, author=seat.title, side=view.side)
