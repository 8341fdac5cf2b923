"""Puts other values of the scenario in force on a line."""

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.domain.state import State


def rules_inputs(state: State, amendment: Amendment | None, author: str, reason: str) -> list[ev.RulesChanged]:
    """The event for an amendment, unless all of it is in force already."""
    if amendment is None:
        return []
    event = amendment.event(state.opening, author, reason)
    if event.turns is not None and event.turns < state.turn:
        raise Refused(f"The game is in turn {state.turn}, so it cannot be cut to {event.turns}. The umpire can end it.")
    return [event] if event.changes else []
