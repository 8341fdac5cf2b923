"""Tells a player that it is their move, through Apprise, at an address that the host has given."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from hotwash.adapters.web.seats.prompts import asked_of
from hotwash.adapters.web.seats.questions import open_at
from hotwash.adapters.web.seats.record import Record
from hotwash.adapters.web.seats.shared_game import SharedGame
from hotwash.adapters.web.session import GameView
from hotwash.domain.errors import Refused

_SENDERS = ThreadPoolExecutor(4, "notify")


def is_installed() -> bool:
    return find_spec("apprise") is not None


def check_address(address: str) -> None:
    _service(address)


def newly_to_move(kept: Record, view: GameView) -> list[str]:
    """The seats with an address whose move it has just become. The record notes that they have been told."""
    now = open_at(view.line, len(view.line)) if kept.addresses else None
    to_move = [name for name in kept.addresses if now and asked_of(kept.seats[name], kept, view, now) is now]
    new, kept.told = [name for name in to_move if name not in kept.told], to_move
    return new


def send_later(shared: SharedGame, name: str, title: str) -> None:
    """Play never waits for a message. It holds no link to a seat, and nothing about the position."""
    address, body = shared.record.addresses[name], f"{shared.seat(name).title}: it is your move. {shared.page}"

    def send() -> None:
        try:
            sent = _service(address).notify(title=title, body=body, body_format="text")
        except Refused:
            sent = False
        (shared.unsent.discard if sent else shared.unsent.add)(name)

    _SENDERS.submit(send)


def _service(address: str) -> Any:
    if not is_installed():
        raise Refused("Messages need Apprise. Install it where Hotwash runs: pip install 'hotwash[notify]'")
    service = import_module("apprise").Apprise()
    if not service.add(address):
        raise Refused("Apprise does not know that address. One looks like ntfy://topic or mailto://user:word@host.")
    return service
