"""Each casualty's story: who he is, what hit him, what the medic found, who had him, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.projections.narrative import NarratedEvent, narrate


class Stage(NamedTuple):
    """One change to a casualty's record."""

    n: int
    turn: int
    record: ev.CasualtyChanged
    text: str
    roll: int | None
    """The roll that decided it, such as the shot or the medic's check."""


@dataclass
class History:
    """The changes to one casualty's record, in order, and the events that scored points for him."""

    stages: list[Stage] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)

    @property
    def latest(self) -> ev.CasualtyChanged:
        return self.stages[-1].record


class Histories:
    """Builds the histories an event at a time."""

    def __init__(self) -> None:
        self.found: dict[str, History] = {}
        self._rolls: dict[int | None, int] = {}
        self._just_changed: ev.CasualtyChanged | None = None

    def add(self, told: NarratedEvent) -> tuple[str, int] | None:
        """Take the next event. If that makes a roll or a score part of a man's story, give his id and its number."""
        event, last = told.event, self._just_changed
        if isinstance(event, ev.Answer | ev.StepEnded):
            self._just_changed = None
        if isinstance(event, ev.DiceRolled):
            self._rolls[told.n] = told.n
        elif isinstance(event, ev.RuleApplied) and event.cause in self._rolls:
            self._rolls[told.n] = self._rolls[event.cause]
        elif isinstance(event, ev.CasualtyChanged):
            self._just_changed, roll = event, self._rolls.get(event.cause)
            stage = Stage(told.n, told.turn, event, told.text, roll)
            self.found.setdefault(event.casualty, History()).stages.append(stage)
            return (event.casualty, roll) if roll else None
        elif isinstance(event, ev.PointsScored) and last and (event.unit, event.cause) == (last.unit, last.cause):
            # Points name only his unit. With no cause to tie them to him, only the first can be taken for his.
            self._just_changed = last if last.cause else None
            self.found[last.casualty].scores.append(told.n)
            return last.casualty, told.n
        return None


def histories(events: Sequence[ev.Event], side: str | None = None) -> dict[str, History]:
    """By casualty id, in the order in which they were hit."""
    built = Histories()
    for told in narrate(events, side):
        built.add(told)
    return built.found
