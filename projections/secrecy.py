"""Whether a game has anything to hide from a side."""

from collections.abc import Iterable

from hotwash.domain.events import DiceKeyed, Event, StepEnded
from hotwash.domain.model import sees


def keeps_secrets(events: Iterable[Event], side: str | None) -> bool:
    """The side can tell as much itself, from the gaps in the event numbers. The dice key is no secret of play."""
    return any(not sees(side, event.seen_by) and not isinstance(event, DiceKeyed | StepEnded) for event in events)
