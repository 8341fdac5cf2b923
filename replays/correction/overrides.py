"""Extends `CarryForward` with answers that are not from the old line: typed words, fresh dice and a bot."""

from collections import deque
from collections.abc import Collection, Iterable

from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, is_typed
from hotwash.domain.state import State
from hotwash.replays.correction.carry_forward import CarryForward
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import bot_seats
from hotwash.replays.play.bots import seated
from hotwash.replays.play.words import ROLL, Words, split


class CarryWithOverrides(CarryForward):
    """A row of words, once begun, answers before the old line does. A roll that the row leaves out is carried.

    The correction begins at the fork. Each row of `then` begins at a question that needs a person.
    """

    def __init__(
        self,
        line: Line,
        fork: int,
        correction: Iterable[str] = (),
        then: Iterable[str] = (),
        *,
        bot: str | None = None,
        pinned: Collection[str] = (),
        side: str | None = None,
    ) -> None:
        super().__init__(line, line.state(line.step_start(fork)), len(line), fork=fork, pinned=pinned)
        self._engine, self._side = seated(line.referee, bot_seats(line, bot) if bot else {}), side
        self.correction = self._row = self._words(correction)
        self._rows = deque(filter(None, map(split, then)))

    @property
    def _remaining(self) -> list[str]:
        """What is left of the row that has begun."""
        return self._row.words[self._row.used :]

    @property
    def unused(self) -> list[str]:
        return self._remaining + [word for row in self._rows for word in row]

    def choose(self, question: Choice, state: State) -> Chosen:
        if not self._remaining:
            return super().choose(question, state)
        self.old_answer(question, state)
        return self._row.choose(question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        if not self._offers(word for word in self._remaining if word[:1].isdigit()):
            return super().roll(question, state)
        self.old_answer(question, state)
        return self._row.roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        if not self._offers(question.cards):
            return super().draw(question, state)
        self.old_answer(question, state)
        return self._row.draw(question, state)

    def forced(self, word: str) -> None:
        self._row.forced(word)

    def fallback(self, question: Question, state: State) -> Answers:
        if not isinstance(question, Choice) and not is_typed(question, state.opening.dice):
            return self._engine
        if self._rows and not self._remaining:
            self._row = self._words(self._rows.popleft())
        if self._remaining:
            return self._row
        # A bot stands in for what the old line had, and does not play the rest of the game.
        return self._engine if self._engine.seats and not self.has_caught_up(state) else Answers()

    def _words(self, row: Iterable[str]) -> Words:
        words = Words(row, "all-typed", Automatic(self._line.referee, {}))
        words.side = self._side
        return words

    def _offers(self, answers: Iterable[str]) -> bool:
        return bool(self._remaining) and (not self._row.used or self._remaining[0] in (ROLL, *answers))
