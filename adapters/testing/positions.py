"""Tiny positions with fixed dice, for testing one rule at a time."""

import functools
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ParamSpec, TypeAlias, TypeVar

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Referee
from hotwash.domain.engine.table import Table
from hotwash.domain.engine.umpire import read_edit
from hotwash.domain.errors import Illegal
from hotwash.domain.model import Value
from hotwash.domain.scenarios import loading
from hotwash.domain.state import Casualty, State, Unit

P = ParamSpec("P")
T = TypeVar("T")
Piece: TypeAlias = Callable[[Table[Any]], object]
Faces: TypeAlias = int | Sequence[int]

_cited: set[str | None] = set()
_built_in = functools.cache(loading.built_in)


class Fixed(Answers):
    """Answers given in advance. A die may be a bare number; naming a forced choice is optional."""

    def __init__(self, choices: str | Iterable[str] = (), dice: Iterable[Faces] = (), cards: Iterable[str] = ()):
        self.choices = deque(choices.split() if isinstance(choices, str) else choices)
        self.dice = deque((roll,) if isinstance(roll, int) else tuple(roll) for roll in dice)
        self.cards = deque(cards)

    def choose(self, question: Choice, state: State) -> Chosen:
        return Chosen(_next(self.choices, question), ev.PERSON)

    def roll(self, question: Roll, state: State) -> Rolled:
        return Rolled(_next(self.dice, question), "typed")

    def draw(self, question: Draw, state: State) -> Drawn:
        return Drawn(_next(self.cards, question), "typed")

    def forced(self, word: str) -> None:
        for queue in (self.choices, self.cards):
            if queue and queue[0] == word:
                queue.popleft()
                return

    def unused(self) -> list[object]:
        return [*self.choices, *self.dice, *self.cards]


def _next(queue: deque[T], question: Question) -> T:
    if not queue:
        raise Unanswered(question)
    return queue.popleft()


def piece(
    unit: str,
    side: str,
    kind: str,
    at: str | None,
    *,
    strength: int | None = None,
    hidden: bool = False,
    **traits: Value,
) -> Piece:
    """A unit for `Position`."""

    def put(table: Table[Any]) -> None:
        table.audience = (side,) if hidden else None
        table.place(unit, side, kind, at, strength=strength, traits=traits)
        table.audience = None

    return put


class Position:
    """A scenario's map and tables with only the given pieces on it. A piece is any function of the table.

    `values` replaces the scenario's values at dotted keys, such as `score.prisoner`.
    """

    def __init__(
        self,
        scenario: str,
        *pieces: Piece,
        turn: int = 2,
        phase: str | None = None,
        readings: Mapping[str, str] | None = None,
        options: Iterable[str] = (),
        markers: Mapping[str, Value] | None = None,
        values: Mapping[str, object] | None = None,
    ) -> None:
        chosen = loading.varied(_built_in(scenario), values) if values else _built_in(scenario)
        opening = loading.opening(chosen, dice="typed", readings=readings, options=options)
        self.referee = Referee(opening)
        self.scenario = self.referee.scenario
        self.state = State.start(opening)
        self.log: list[ev.Event] = [opening]
        self.events: list[ev.Event] = []
        """What the last run emitted."""

        def lay_out(table: Table[Any]) -> None:
            if turn:
                table.emit(ev.TurnStarted(turn=turn))
                table.emit(ev.PhaseStarted(phase=phase or next(iter(opening.rulebook.phases))))
            for put in pieces:
                put(table)
            for name, value in (markers or {}).items():
                table.mark(name, value)

        self.run(lay_out)

    def run(
        self,
        rule: Callable[..., T],
        *args: object,
        choices: str | Iterable[str] = (),
        dice: Iterable[Faces] = (),
        cards: Iterable[str] = (),
        **kwargs: object,
    ) -> T:
        """Call a rule with the table. Ids of units and casualties become the things. Every answer must be used."""
        things = {**self.state.casualties, **self.state.units}
        given = [things.get(arg, arg) if isinstance(arg, str) else arg for arg in args]
        answers = Fixed(choices, dice, cards)
        table = self.referee.table(self.state, answers)
        try:
            outcome = rule(table, *given, **kwargs)
        except Illegal as refusal:
            _cited.add(refusal.rule)
            raise
        finally:
            self.events = table.events
            self.log += table.events
            _cited.update(event.rule for event in table.events)
        assert not answers.unused(), f"the rule never asked for {answers.unused()}"
        return outcome

    def step(self, times: int = 1, **answers: Any) -> None:
        """Run whole steps of the sequence of play."""

        def steps(table: Table[Any]) -> None:
            for _ in range(times):
                self.referee.step(table)

        self.run(steps, **answers)

    def edit(self, words: str) -> None:
        """Make an umpire's edit, as a step of its own."""
        typed = tuple(words.split())
        edit = ev.UmpireEdited(seen_by=read_edit(self.state, typed).seen_by, words=typed, author="test", reason="test")
        table = self.referee.table(self.state, Answers(), [edit])
        self.referee.step(table)
        self.events = table.events
        self.log += table.events

    def asks(self, rule: Callable[..., object] | None = None, *args: object, **answers: Any) -> Question:
        """The question at which a rule, or the next step, stops when these answers run out."""
        try:
            self.run(rule or self.referee.step, *args, **answers)
        except Unanswered as waiting:
            _cited.add(waiting.question.rule)
            return waiting.question
        raise AssertionError("the rule asked nothing more")

    def refuses(self, rule: Callable[..., object] | None = None, *args: object, **answers: Any) -> Illegal:
        """The refusal that these answers meet."""
        try:
            self.run(rule or self.referee.step, *args, **answers)
        except Illegal as refusal:
            return refusal
        raise AssertionError("the rule refused nothing")

    def unit(self, unit: str) -> Unit | None:
        """A unit by id, whether it is still in play or not."""
        return self.state.anyone(unit)

    def casualties(self, unit: str) -> list[Casualty]:
        return [casualty for casualty in self.state.casualties.values() if casualty.unit == unit]

    def casualty(self, unit: str) -> Casualty:
        """A unit's only casualty."""
        (only,) = self.casualties(unit)
        return only

    def results(self, rule: str) -> list[str]:
        """The rows of this rule that came up in the last run."""
        return [event.result for event in self.events if isinstance(event, ev.RuleApplied) and event.rule == rule]


def covers(*rules: str) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """Declare the rule ids that a test exercises. It fails unless an event, question or refusal cites each."""

    def decorate(test: Callable[P, None]) -> Callable[P, None]:
        @functools.wraps(test)
        def run(*args: P.args, **kwargs: P.kwargs) -> None:
            _cited.clear()
            test(*args, **kwargs)
            assert not set(rules) - _cited, f"nothing in this test cited {set(rules) - _cited}"

        vars(run)["covers"] = rules
        return run

    return decorate
