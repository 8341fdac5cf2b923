"""Finds the old line's answer to a question on the new line, whatever else has changed.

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


StepGroup: TypeAlias = tuple[Stage, str]
"""One actor's steps in a stage. Steps with no actor share a group."""


class StageTracker:
    """Tracks the stage in which the present step began."""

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
    """One actor's answers in an old step: the event number of each, by what was asked."""

    opening: ev.Answer
    answers: dict[str, int] = field(default_factory=dict)
    picks: str | None = None
    """The unit, if it opens by choosing which unit acts."""
    taken: bool = False


class AnswerMatcher:
    """An index of the old line's answers, which pairs each with the same question on the new line."""

    def __init__(self, events: Sequence[ev.Event], start: State, stop: int) -> None:
        """The answers from `start`, where a step begins, up to event `stop`."""
        self.tracker = StageTracker(start)
        self.pairs: dict[int, int] = {}
        """The number of each old answer whose question has come up again, and its number on the new line."""
        self.discarded: set[int] = set()
        """Old answers that are not to be given again."""
        self.stages: dict[int, Stage] = {}
        self.began: dict[Stage, int] = {}
        self._groups: dict[StepGroup, list[_Step]] = {}
        self._paired: dict[StepGroup, _Step] = {}
        self._latest_order: dict[StepGroup, _Step] = {}
        tracker, steps, first = StageTracker(start), dict[StepGroup, _Step](), start.n
        for n, event in enumerate(events[start.n : stop], start.n + 1):
            self.stages[n] = tracker.stage
            self.began.setdefault(tracker.stage, n)
            if isinstance(event, ev.Answer):
                group, asked = _split(event.key, tracker.stage)
                if group not in steps:
                    steps[group] = _Step(event)
                    self._groups.setdefault(group, []).append(steps[group])
                steps[group].answers[asked] = n
            elif isinstance(event, ev.StepEnded):
                for step in steps.values():
                    step.picks = event.actor if getattr(step.opening, "choice", None) == event.actor else None
                tracker.pass_step(events[first:n])
                steps, first = {}, n

    def end_step(self, events: Iterable[ev.Event]) -> None:
        self.tracker.pass_step(events)
        self._paired = {}

    def find(self, question: object, key: str) -> int | None:
        """The number of the old answer to a question."""
        group, asked = _split(key, self.tracker.stage)
        step = self._paired.get(group) or next(iter(self._candidates(group, asked, question)), None)
        return step.answers.get(asked) if step else None

    def record(self, n: int, answer: ev.Answer) -> int | None:
        """Record an answer of the new line, wherever it came from. Returns the old answer's number."""
        group, asked = _split(answer.key, self.tracker.stage)
        if group not in self._paired:
            if not (steps := self._candidates(group, asked, answer)):
                return None
            # When units act in another order, each keeps its own orders.
            step = next((s for s in steps if s.picks and s.picks == getattr(answer, "choice", None)), steps[0])
            steps[0].taken = steps[0].answers[asked] in self.discarded
            self._paired[group], step.taken = step, True
            if isinstance(step.opening, ev.ChoiceMade):
                self._latest_order[group] = step
        if old := self._paired[group].answers.get(asked):
            self.pairs[old] = n
        return old

    def _candidates(self, group: StepGroup, asked: str, question: object) -> list[_Step]:
        steps = self._groups.get(group, [])
        if group[1].startswith(":") and not any(getattr(question, name, None) for name in ("topic", "unit", "against")):
            # A roll that names nobody, such as a fight's initiative, is looked for only between the same two orders.
            steps = steps[steps.index(self._latest_order[group]) :] if group in self._latest_order else steps
            orders = (k for k, step in enumerate(steps) if not step.taken and isinstance(step.opening, ev.ChoiceMade))
            steps = steps[: next(orders, len(steps)) + 1]
        return [step for step in steps if not step.taken and asked in step.answers]


def _split(key: str | None, stage: Stage) -> tuple[StepGroup, str]:
    _, actor, _, asked = [*(key or "").split("/", 3), "", "", ""][:4]
    return (stage, actor), asked
