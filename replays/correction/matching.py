"""Finding a question again on an old line, whatever else has changed.

A question's key numbers its step, and that number shifts when an earlier step comes or goes. So the number is
ignored. A new step is paired with the first unused old step, of the same phase and actor, that asked the same thing;
after that its questions are looked up in that step alone. One reaction more or fewer then moves no other dice.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.state import State


class Stage(NamedTuple):
    """A phase of a turn. Some games come round to a phase several times in one turn."""

    turn: int
    phase: str
    round: int


Lane: TypeAlias = tuple[Stage, str]
"""One actor's steps in a stage. Steps with no actor share a lane."""


class Clock:
    """The stage in which the present step began."""

    def __init__(self, start: State) -> None:
        self.stage = Stage(start.turn, start.phase, 1)
        self._rounds = Counter([self.stage[:2]])

    def pass_step(self, events: Iterable[ev.Event]) -> None:
        turn = self.stage.turn
        for event in events:
            if isinstance(event, ev.TurnStarted):
                turn = event.turn
            elif isinstance(event, ev.PhaseStarted):
                self._rounds[turn, event.phase] += 1
                self.stage = Stage(turn, event.phase, self._rounds[turn, event.phase])


@dataclass(eq=False)
class _Step:
    opening: ev.Answer
    answers: dict[str, int] = field(default_factory=dict)
    picks: str | None = None
    """The unit, if it opens by choosing which unit acts."""
    taken: bool = False


class AnswerMatcher:
    def __init__(self, events: Sequence[ev.Event], start: State, stop: int) -> None:
        """The answers from `start`, where a step begins, up to event `stop`."""
        self.clock = Clock(start)
        self.pairs: dict[int, int] = {}
        """The number of each old answer whose question has come up again, and its number on the new line."""
        self.void: set[int] = set()
        """Old answers that are not to be given again."""
        self.stages: dict[int, Stage] = {}
        self.began: dict[Stage, int] = {}
        self._lanes: dict[Lane, list[_Step]] = {}
        self._paired: dict[Lane, _Step] = {}
        self._latest_order: dict[Lane, _Step] = {}
        clock, steps, first = Clock(start), dict[Lane, _Step](), start.n
        for n, event in enumerate(events[start.n : stop], start.n + 1):
            self.stages[n] = clock.stage
            self.began.setdefault(clock.stage, n)
            if isinstance(event, ev.Answer):
                lane, asked = _split(event.key, clock.stage)
                if lane not in steps:
                    steps[lane] = _Step(event)
                    self._lanes.setdefault(lane, []).append(steps[lane])
                steps[lane].answers[asked] = n
            elif isinstance(event, ev.StepEnded):
                for step in steps.values():
                    step.picks = event.actor if getattr(step.opening, "choice", None) == event.actor else None
                clock.pass_step(events[first:n])
                steps, first = {}, n

    def end_step(self, events: Iterable[ev.Event]) -> None:
        self.clock.pass_step(events)
        self._paired = {}

    def find(self, question: object, key: str) -> int | None:
        """The number of the old answer to a question."""
        lane, asked = _split(key, self.clock.stage)
        step = self._paired.get(lane) or next(iter(self._candidates(lane, asked, question)), None)
        return step.answers.get(asked) if step else None

    def note(self, n: int, answer: ev.Answer) -> int | None:
        """Hear that the new line has this answer, wherever it came from. Returns the old answer's number."""
        lane, asked = _split(answer.key, self.clock.stage)
        if lane not in self._paired:
            if not (steps := self._candidates(lane, asked, answer)):
                return None
            # When units act in another order, each keeps its own orders.
            step = next((s for s in steps if s.picks and s.picks == getattr(answer, "choice", None)), steps[0])
            steps[0].taken = steps[0].answers[asked] in self.void
            self._paired[lane], step.taken = step, True
            if isinstance(step.opening, ev.ChoiceMade):
                self._latest_order[lane] = step
        if old := self._paired[lane].answers.get(asked):
            self.pairs[old] = n
        return old

    def _candidates(self, lane: Lane, asked: str, question: object) -> list[_Step]:
        steps = self._lanes.get(lane, [])
        if lane[1].startswith(":") and not any(getattr(question, name, None) for name in ("topic", "unit", "against")):
            # A roll that names nobody, such as a fight's initiative, is looked for only between the same two orders.
            steps = steps[steps.index(self._latest_order[lane]) :] if lane in self._latest_order else steps
            orders = (k for k, step in enumerate(steps) if not step.taken and isinstance(step.opening, ev.ChoiceMade))
            steps = steps[: next(orders, len(steps)) + 1]
        return [step for step in steps if not step.taken and asked in step.answers]


def _split(key: str | None, stage: Stage) -> tuple[Lane, str]:
    _, actor, _, asked = [*(key or "").split("/", 3), "", "", ""][:4]
    return (stage, actor), asked
