"""A what-if's plan: the umpire's edits and the orders for later, each with the time in which it holds."""

from collections.abc import Sequence
from typing import NamedTuple

from hotwash.domain.state import State

EDIT_REASON = "Part of the plan that this what-if tries"


class Moment(NamedTuple):
    """A turn, and a phase by its place in the rulebook. Phase -1 comes before them all."""

    turn: int
    phase: int = -1

    @classmethod
    def of(cls, state: State) -> "Moment":
        phases = list(state.opening.rulebook.phases)
        return cls(state.turn, phases.index(state.phase) if state.phase in phases else -1)


class Window(NamedTuple):
    """From `start` up to, and not including, `stop`. With no `stop`, to the end of the game."""

    start: Moment
    stop: Moment | None

    def holds(self, moment: Moment) -> bool:
        return self.start <= moment and (self.stop is None or moment < self.stop)


class LaterOrder(NamedTuple):
    """An order for each of `units`, in each turn of its window. With no words and no goal, they stay where they are."""

    text: str
    name: str
    """The same in printed names, as a sentence with no full stop."""
    window: Window
    side: str | None
    units: Sequence[str]
    """Empty if the words answer a question that is put to a whole side."""
    words: Sequence[str] = ()
    goal: str | None = None
    """The place to head for."""
    on_arrival: Sequence[str] = ()
    convoy: str | None = None
    """The id of the convoy that the units are, if they move as one."""

    @property
    def stays(self) -> bool:
        return not (self.words or self.goal)


class LaterEdit(NamedTuple):
    """An umpire's edit, made at the first question from `start` on. For a group it has words for each unit."""

    text: str
    name: str
    start: Moment
    edits: Sequence[Sequence[str]]


Part = LaterOrder | LaterEdit


class PartOutcome(NamedTuple):
    """What came of one part of a plan in one game. An order is due once for each unit in each turn."""

    given: int
    missed: Sequence[str]
    """Why not, for each time that it was due and was not given."""
    arrived: bool | None = None
    """Whether every unit reached the goal, if there is one."""
    finished: bool = False
    """Whether any unit said its words for arrival."""
