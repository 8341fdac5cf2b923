"""Filters events to those that a side may see, and folds them into that side's state."""

from collections.abc import Iterator, Sequence
from functools import cache

from hotwash.domain.events import Event, GameStarted, Intervention, RulebookExtended, StepImported
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.projections.secrecy import keeps_secrets

WITHHELD = "reason withheld"
_UMPIRES_FIELDS = ("key", "actor", "original")


def seen(
    events: Sequence[Event], side: str | None, start: int = 0, stop: int | None = None
) -> Iterator[tuple[int, Event]]:
    """Each event after number `start`, up to `stop`, that a side may see, with its number. Gaps stay gaps.

    A reason may speak of secrets, so it is withheld from a side that has any kept from it.
    """
    has_secrets = cache(lambda: keeps_secrets(events, side))
    for n, event in enumerate(events[start:stop], start + 1):
        if side is None:
            yield n, event
        elif sees(side, event.seen_by):
            blanked: dict[str, str | None] = {name: None for name in _UMPIRES_FIELDS if getattr(event, name, None)}
            if event.cause and not (0 < event.cause < n and sees(side, events[event.cause - 1].seen_by)):
                blanked["cause"] = None
            if isinstance(event, Intervention) and has_secrets():
                blanked["reason"] = WITHHELD
            yield n, event.model_copy(update=blanked) if blanked else event


def opening_of(events: Sequence[Event]) -> GameStarted:
    """Event 1, with any sides, phases and rules that imported play has added since."""
    opening = events[0]
    assert isinstance(opening, GameStarted), "a line always begins with game_started"
    for event in events if is_imported(events) else ():
        if isinstance(event, RulebookExtended):
            opening = event.applied_to(opening)
    return opening


def is_imported(events: Sequence[Event]) -> bool:
    """Whether a line began in another program. Only the seed can come before its first imported step."""
    return any(isinstance(event, StepImported) for event in events[1:3])


def walk(events: Sequence[Event], side: str | None = None) -> Iterator[tuple[int, Event, State]]:
    """Each event that a side may see, with the state just after it. The one state object is reused."""
    state = State.start(opening_of(events), side)
    for n, event in seen(events, side):
        state.n = n - 1
        state.apply(event)
        yield n, event, state


def fold(events: Sequence[Event], side: str | None = None) -> State:
    """The state after all of these events, as a side knows it."""
    state = State.start(opening_of(events), side)
    advance(state, events, len(events))
    return state


def advance(state: State, events: Sequence[Event], n: int) -> None:
    """Bring a state forward to just after event `n`."""
    if state.viewer is None:
        for event in events[state.n : n]:
            state.apply(event)
        return
    for number, event in seen(events, state.viewer, state.n, n):
        state.n = number - 1
        state.apply(event)
    state.n = n
