"""Each casualty's story: who he is, what hit him, what the medic found, who had him, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hotwash.domain.events import CasualtyChanged, DiceRolled, Event, RuleApplied
from hotwash.projections.narrative import narrate


class Stage(NamedTuple):
    """One change to a casualty's record."""

    n: int
    turn: int
    record: CasualtyChanged
    text: str
    roll: int | None
    """The roll that decided it, such as the shot or the medic's check."""


@dataclass
class History:
    """The changes to one casualty's record, in order."""

    stages: list[Stage] = field(default_factory=list)

    @property
    def latest(self) -> CasualtyChanged:
        return self.stages[-1].record


def histories(events: Sequence[Event], side: str | None = None) -> dict[str, History]:
    """By casualty id, in the order in which they were hit."""
    found: dict[str, History] = {}
    rolls: dict[int | None, int] = {}
    for told in narrate(events, side):
        event = told.event
        if isinstance(event, DiceRolled):
            rolls[told.n] = told.n
        elif isinstance(event, RuleApplied) and event.cause in rolls:
            rolls[told.n] = rolls[event.cause]
        elif isinstance(event, CasualtyChanged):
            stage = Stage(told.n, told.turn, event, told.text, rolls.get(event.cause))
            found.setdefault(event.casualty, History()).stages.append(stage)
    return found
