"""Answers from typed words at a table that has settings: seated bots, dice for each side, and standing answers."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

from hotwash.domain.engine.questions import Choice, Chosen, Draw, Drawn, Roll, Rolled, is_typed
from hotwash.domain.state import State
from hotwash.replays.log.journal import SettingsChanged
from hotwash.replays.log.lines import Line
from hotwash.replays.play import names
from hotwash.replays.play.bots import seated
from hotwash.replays.play.standing import BOT, STANDING, leaves_to_engine, standing_choice
from hotwash.replays.play.words import ROLL, Words, is_faces, may_answer


class TableWords(Words):
    """What the settings answer takes no words, unless it is the open question or the rest of a typed order."""

    def __init__(
        self,
        words: Iterable[str],
        line: Line,
        settings: SettingsChanged,
        seats: Mapping[str, str] | None = None,
        forced: Iterable[str] = (),
    ) -> None:
        super().__init__(words, line.opening.dice, seated(line.referee, seats or {}), forced)
        self._settings = settings
        self._bots = seated(line.referee, dict.fromkeys(line.opening.rulebook.sides, "sensible") | settings.bots)
        self._speaker: str | None = None
        """The side whose typed order is under way."""

    @property
    def answers_open_question(self) -> bool:
        """Whether there are words, and no question has been answered yet."""
        return self._first and bool(self.rest)

    def choose(self, question: Choice, state: State) -> Chosen:
        settled = self._settled(question, state)
        if settled is None or self._overrules(question, state):
            self._speaker = question.side
            return super().choose(question, state)
        self.pass_over()
        return self._bots.choose(question, state) if settled == BOT else Chosen(settled, STANDING)

    def roll(self, question: Roll, state: State) -> Rolled:
        if self._is_engines(question, state, is_faces(self._peek())):
            return self._engine.roll(question, state)
        return super().roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        if self._is_engines(question, state, self._peek() in question.cards):
            return self._engine.draw(question, state)
        return super().draw(question, state)

    def pass_over(self) -> None:
        """Hear that something other than the words has answered a question."""
        self._first, self._speaker = False, None

    def takes_words(self, question: Choice, state: State) -> bool:
        """Whether this question is a person's to answer."""
        return question.side not in self._engine.seats and self._settled(question, state) is None

    def person_rolls(self, question: Roll | Draw, state: State) -> bool:
        return self._is_typed(question) and not self._given_to_engine(question, state)

    def takes_faces(self, question: Roll | Draw, state: State) -> bool:
        """Whether real dice are used for this, at a table that uses any for its side."""
        return self.person_rolls(question, state) and self._settings.dice.get(question.side, self._mode) != "engine"

    def _settled(self, question: Choice, state: State) -> str | None:
        if question.side in self._settings.bots:
            return BOT
        return standing_choice(self._settings.standing, question, state)

    def _overrules(self, question: Choice, state: State) -> bool:
        if not self.rest or not may_answer(self.side, question):
            return False
        if self._first:
            return True
        if self._speaker != question.side or not question.unit:
            return False
        named = names.find(state.view(question.side), self.rest)
        return question.allows(self._peek()) or bool(named and set(named.ids) & set(question.options))

    def _is_typed(self, question: Roll | Draw) -> bool:
        mode = self._settings.dice.get(question.side)
        return is_typed(question, mode) if mode else super()._is_typed(question)

    def _given_to_engine(self, question: Roll | Draw, state: State) -> bool:
        """A seated bot rolls its own dice. Where people have asked to roll for it, it still rolls the secret ones."""
        mode = self._settings.dice.get(question.side)
        bots = question.side in self._settings.bots and (mode is None or question.seen_by is not None)
        return bots or mode == "engine" or leaves_to_engine(self._settings.standing, question, state)

    def _is_engines(self, question: Roll | Draw, state: State, offered: bool) -> bool:
        self._speaker = None
        if not self._given_to_engine(question, state):
            return False
        if self._first and (offered or self._peek() == ROLL) and may_answer(self.side, question):
            return False
        # What the engine rolls is never taken back, so a face too many must be caught before it does.
        if self._thrown and (stray := self.stray_faces()):
            roll, faces = self._thrown[0], "".join(takewhile(is_faces, self.rest)).replace(",", "")
            if roll.sides < 10 and len(faces) < roll.count:
                raise stray
        self.pass_over()
        return True
