"""A request to a shared game, once it has been admitted: its seat, and the view that the seat is given."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from hotwash.adapters.web.seats import permissions
from hotwash.adapters.web.seats.permissions import Forbidden, Permission
from hotwash.adapters.web.seats.roster import Seat
from hotwash.adapters.web.seats.shared_game import SharedGame
from hotwash.domain.errors import Damaged

if TYPE_CHECKING:
    from hotwash.adapters.web.session import GameView, Session

HOST_SEAT = Seat(name="host", title="The host", kind="umpire")


class Visit(NamedTuple):
    """The host has no `token`."""

    shared: SharedGame
    seat: Seat
    token: str | None
    needed: Permission
    session: Callable[[], "Session"]

    @property
    def is_seated(self) -> bool:
        """Whether its link still works."""
        return self.token is None or self.shared.seat_for(self.token) is not None

    @contextmanager
    def view(self, session: "Session", branch: str | None, side: str | None) -> Iterator["GameView"]:
        is_umpire = self.seat.kind == "umpire"
        try:
            with session.view(branch, side) if is_umpire else session.view() as view:
                # The link may have been revoked, or the file replaced, while the request waited for the game.
                if self.token and not (self.is_seated and self.shared.record.game == view.log.journal.game):
                    raise Forbidden(Permission.WATCH.value)
                if not is_umpire:
                    on_its_line = branch in (None, "", view.line.name)
                    over = self.needed is Permission.AFTERWARDS and view.line.state().over
                    side = permissions.viewpoint(self.seat, self.needed, asked=side, on_its_line=on_its_line, over=over)
                yield view if is_umpire else view._replace(side=side)
        except Damaged:
            if is_umpire:
                raise
            raise Damaged("This game's file is damaged. Tell the host.") from None
