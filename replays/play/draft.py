"""Play that is not written yet. It can go on a little at a time, and be tried in several ways."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Progress, Referee
from hotwash.domain.model import Values
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line


@dataclass(frozen=True)
class Draft:
    """The state at the start of a step, and the events since."""

    referee: Referee
    start: State
    events: Sequence[ev.Event]

    @classmethod
    def at(cls, line: Line, n: int | None = None) -> Self:
        """A line just after event `n`, or at its end."""
        n = len(line) if n is None else n
        start = line.step_start(n)
        return cls(line.referee, line.state(start), line.events[start:n])

    def play(self, answers: Answers, inputs: Sequence[ev.Input] = ()) -> Progress:
        """Play on as far as the answers last. The draft stays as it is."""
        # Copies of a state share traits and lost units. A rule that altered those would alter the line's keyframes too.
        start = self.start.copy()
        start.gone = {name: replace(unit) for name, unit in start.gone.items()}
        for unit in (*start.units.values(), *start.gone.values()):
            unit.traits = Values(unit.traits)
        return self.referee.play(start, self.events, answers, inputs)

    def after(self, events: Sequence[ev.Event]) -> Self:
        """The draft that has these events too."""
        every = [*self.events, *events]
        ended = max((k for k, event in enumerate(every, 1) if isinstance(event, ev.StepEnded)), default=0)
        start = self.start.copy()
        for event in every[:ended]:
            start.apply(event)
        return type(self)(self.referee, start, every[ended:])


class OneAnswer(Answers):
    """Answers the open question with a word or with faces, and stops at the next."""

    def __init__(self, answer: str | tuple[int, ...]) -> None:
        self._answer: str | tuple[int, ...] | None = answer

    def choose(self, question: Choice, state: State) -> Chosen:
        word, self._answer = self._answer, None
        if not isinstance(word, str):
            raise Unanswered(question)
        return Chosen(word, ev.PERSON)

    def roll(self, question: Roll, state: State) -> Rolled:
        faces, self._answer = self._answer, None
        if not isinstance(faces, tuple):
            raise Unanswered(question)
        return Rolled(faces, "typed")
