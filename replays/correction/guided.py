"""Extends `CarryForward` for a person who answers one question at a time, and may look at the result after each."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import (
    Answers,
    Choice,
    Chosen,
    Draw,
    Drawn,
    Question,
    Roll,
    Rolled,
    Unanswered,
    is_typed,
)
from hotwash.domain.errors import Refused, Stale
from hotwash.domain.model import plain
from hotwash.domain.state import State
from hotwash.projections.orders import orders
from hotwash.replays.correction.carry_forward import CarryForward
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import bot_seats
from hotwash.replays.play.words import ROLL, Words

Engine: TypeAlias = Literal["roll", "bot"]
"""What the engine may do once the answers run out: the open roll and its own later ones, or everything."""

DRAFT_CHANGED = "The branch that holds those dice no longer fits this correction. Nothing was written: start again."


class GuidedCarry(CarryForward):
    """Where the old line cannot answer, the `recorded` events do, then `answers`, and then the `engine` if allowed.

    With no `engine`, nothing is left to chance, so the same arguments always give the same events.
    """

    def __init__(
        self,
        line: Line,
        fork: int,
        answers: Iterable[str],
        *,
        corrects: bool,
        recorded: Sequence[ev.Event] = (),
        engine: Engine | None = None,
        pinned: Collection[str] = (),
    ) -> None:
        """If it `corrects`, the first question after the fork is asked anew."""
        super().__init__(line, line.state(line.step_start(fork)), len(line), fork=fork, pinned=pinned)
        self.unused = deque(answers)
        self.unfinished = False
        """Whether it stopped before the correction, or in the middle of a new order."""
        self._recorded, self._engine, self._correcting = recorded, engine, corrects
        self._automatic = Automatic(line.referee, bot_seats(line, "sensible") if engine == "bot" else {})
        self._may_roll_any = engine is not None
        self._new_choices: set[int] = set()

    def choose(self, question: Choice, state: State) -> Chosen:
        if self._asks_anew(question, state):
            return self.fallback(question, state).choose(question, state)
        return super().choose(question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        if self._asks_anew(question, state):
            return self.fallback(question, state).roll(question, state)
        return super().roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        if self._asks_anew(question, state):
            return self.fallback(question, state).draw(question, state)
        return super().draw(question, state)

    def old_answer(self, question: Question, state: State) -> tuple[int, ev.Event | None]:
        """An edit that no longer fits is passed over. The summary lists it, and the person decides."""
        while True:
            with suppress(Unanswered):
                return super().old_answer(question, state)

    def fallback(self, question: Question, state: State) -> Answers:
        self._correcting = False
        if isinstance(question, Choice):
            self._new_choices.add(state.n + 1)
        if state.n < len(self._recorded):
            return _Recorded(self._recorded[state.n])
        if self.unused:
            word = self.unused.popleft()
            if plain(word) == ROLL and not isinstance(question, Choice):
                raise Refused("A preview throws no dice. Give the faces, or have the roll made on the record.")
            return Words([word], "all-typed", Automatic(self._line.referee, {}))
        return self._automatic if self._engine_answers(question, state) else Answers()

    def _engine_answers(self, question: Question, state: State) -> bool:
        asked_for, self._may_roll_any = self._may_roll_any, False
        if self._engine == "bot" and (self.unfinished or not self.has_caught_up(state)):
            return True
        if self._engine is None or isinstance(question, Choice):
            return False
        return asked_for or not is_typed(question, state.opening.dice)

    def _asks_anew(self, question: Question, state: State) -> bool:
        """The old line's words must not finish an order that a person has begun."""
        self.unfinished = False
        if self._correcting or (isinstance(question, Choice) and self._continues_new_order(question)):
            self.old_answer(question, state)
            self.unfinished = True
        return self.unfinished

    def _continues_new_order(self, question: Choice) -> bool:
        coming = ev.ChoiceMade(
            side=question.side, unit=question.unit, rule=question.rule, topic=question.topic, choice="any", by=ev.PERSON
        )
        *_, order = orders(enumerate([*self._table.events, coming], self.state.n + 1))
        return any(n in self._new_choices for n, _ in order.choices[:-1])


class _Recorded(Answers):
    """Gives again the answer that one event records."""

    def __init__(self, event: ev.Event) -> None:
        self._event = event

    def choose(self, question: Choice, state: State) -> Chosen:
        if isinstance(self._event, ev.ChoiceMade) and question.allows(self._event.choice):
            return Chosen(self._event.choice, self._event.by)
        raise Stale(DRAFT_CHANGED)

    def roll(self, question: Roll, state: State) -> Rolled:
        if isinstance(self._event, ev.DiceRolled) and question.allows(self._event.faces):
            return Rolled(self._event.faces, self._event.source)
        raise Stale(DRAFT_CHANGED)

    def draw(self, question: Draw, state: State) -> Drawn:
        if isinstance(self._event, ev.CardDrawn) and self._event.card in question.cards:
            return Drawn(self._event.card, self._event.source)
        raise Stale(DRAFT_CHANGED)
