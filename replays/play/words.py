"""Answers from a row of typed words: options or their names, faces, cards, and `roll` to let the engine do it."""

import re
import shlex
from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest

from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import (
    Answers,
    Choice,
    Chosen,
    Draw,
    Drawn,
    Phrase,
    Question,
    Roll,
    Rolled,
    Unanswered,
    is_typed,
)
from hotwash.domain.errors import Illegal, Refused, quoted
from hotwash.domain.model import plain, sees
from hotwash.domain.state import State
from hotwash.replays.play import names

ROLL = "roll"
_FACES = re.compile(r"[0-9,]{1,500}")
_TENS_AND_UNITS = re.compile(r"([0-9])0,+([0-9]),*")
_MOST_WORDS = 2 * limits.DICE
"""A word for each face, and one for each comma between them."""


def split(words: str | Iterable[str]) -> list[str]:
    return (words if isinstance(words, str) else " ".join(words)).split()


def quoted_words(text: str, comments: bool = False) -> list[str]:
    """Words, where double quotes hold one together. An apostrophe is only an apostrophe."""
    lexer = shlex.shlex(re.sub(r"\s", " ", text), posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', "#" * comments
    try:
        return list(lexer)
    except ValueError:
        raise Refused("A quotation mark is never closed.") from None


def in_quotes(word: str) -> str:
    """A word as `quoted_words` will read it back."""
    return word if re.fullmatch(r"[\w=,.+-]+", word) else '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def settings(words: Iterable[str]) -> dict[str, str]:
    """Readings as they are typed: `ID=VALUE`."""
    pairs = [word.partition("=") for word in split(re.sub(r"\s*=\s*", "=", " ".join(words)))]
    for name, sign, value in pairs:
        if not name or not value:
            raise Refused(f"{quoted(name + sign + value)} is not written ID=VALUE.")
    return {name: value for name, _, value in pairs}


def faces_word(roll: ev.DiceRolled) -> str:
    """A roll's faces as one word, which reads back the same whatever follows it."""
    word = ",".join(map(str, roll.faces))
    return f"{word},0" if roll.sizes == (100,) and re.fullmatch("[1-9]0", word) else word


def _typed_faces(question: Roll, words: Sequence[str]) -> tuple[list[int], int]:
    """The faces that the first of these words give, and how many words that takes."""
    numbers = list(takewhile(is_faces, words))
    if question.sizes == (100,):
        for taken in (1, 2) if question.percentile else (1,):
            if both := _TENS_AND_UNITS.fullmatch(",".join(numbers[:taken])):
                return [int(both[1] + both[2]) or 100], taken
    faces: list[int] = []
    taken = 0
    while len(faces) < question.count and taken < len(numbers):
        for part in filter(None, numbers[taken].split(",")):
            faces += map(int, part) if question.sides < 10 and question.count > 1 else [int(part)]
        taken += 1
    # A d10 shows its ten as 0, and a d100 its hundred as 00.
    sized = zip_longest(faces, question.sizes[: len(faces)])
    return [size if face == 0 and size in (10, 100) else face for face, size in sized], taken


def is_faces(word: str) -> bool:
    return _FACES.fullmatch(word) is not None


def may_answer(side: str | None, question: Question) -> bool:
    """A side makes its own choices, and may throw any dice that it can see."""
    if isinstance(question, Choice):
        return question.anyone or side in (None, question.side)
    return sees(side, question.seen_by)


class Words(Answers):
    """A source of answers from typed words. `used` counts those taken so far; a refused word is not taken."""

    def __init__(self, words: Iterable[str], mode: ev.DiceMode, engine: Automatic, forced: Iterable[str] = ()) -> None:
        self.words = [plain(word) for word in words]
        self.used = 0
        self.side: str | None = None
        """The side that is typing, if it may answer only its own questions."""
        self._mode, self._engine = mode, engine
        self._already = list(forced)
        """Options that answered themselves at the end of the last line, and may still be named."""
        self._unnamed = list(self._already)
        """The same, and those on this line, which may still be called by their printed names."""
        self._first = True
        self._thrown: tuple[Roll, int] | None = None
        """The roll that the last words answered, and where they began."""

    @property
    def rest(self) -> list[str]:
        """The next words, as many as any one answer could take."""
        return self.words[self.used : self.used + _MOST_WORDS]

    def choose(self, question: Choice, state: State) -> Chosen:
        self._first = False
        if question.side in self._engine.seats:
            return self._engine.choose(question, state)
        return self._typed_choice(question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        self.skip_forced()
        if not is_faces(self._peek()):
            self.skip_named(state)
        if self._left_to_engine(question, is_faces(self._peek())):
            return self._engine.roll(question, state)
        self._need(question)
        faces, taken = _typed_faces(question, self.rest)
        if not question.allows(faces):
            stray = self.stray_faces() if len(faces) < question.count else None
            raise stray or question.refusal(" ".join(self.rest[: max(taken, 1)]))
        start = self.used
        self.take(taken)
        self._thrown = question, start
        return Rolled(tuple(faces), "typed")

    def draw(self, question: Draw, state: State) -> Drawn:
        self.skip_forced(question.cards)
        if self._left_to_engine(question, self._peek() in question.cards):
            return self._engine.draw(question, state)
        word = self._need(question)
        if word not in question.cards:
            raise question.refusal(word)
        self.take(1)
        return Drawn(word, "typed")

    def forced(self, word: str) -> None:
        self.skip_forced([word])
        if self._peek() == word:
            self.take(1)
        else:
            self._unnamed.append(word)

    def skip_forced(self, options: Iterable[str] = ()) -> None:
        """Pass over words that name an option which has already answered itself."""
        while (word := self._peek()) in self._already and word not in options:
            del self._already[: self._already.index(word) + 1]
            self.used += 1

    def skip_named(self, state: State) -> None:
        """As `skip_forced`, for printed names. Call it only when the next word is no answer as it stands."""
        while self._unnamed and self._peek() not in ("", ROLL):
            named = names.find(state.view(self.side) if self.side else state, self.rest)
            if named is None or len(named.ids) > 1 or named.ids[0] not in self._unnamed:
                return
            del self._unnamed[: self._unnamed.index(named.ids[0]) + 1]
            self.used += named.length
            if is_faces(self._peek()):
                return

    def offers_no_faces(self, question: Roll) -> bool:
        """Whether the next word is something other than an answer to this roll."""
        return self._peek() not in ("", ROLL) and not question.allows(_typed_faces(question, self.rest)[0])

    def stray_faces(self) -> Illegal | None:
        """If the next word is a face straight after a typed roll: that roll's refusal, since it was given too many."""
        if self._thrown is None or not is_faces(self._peek()):
            return None
        roll, start = self._thrown
        return roll.refusal(" ".join([*self.words[start : self.used], *takewhile(is_faces, self.rest)]))

    def take(self, count: int) -> None:
        """Count so many words as used."""
        self.used += count
        self._already.clear()
        self._unnamed.clear()
        self._thrown = None

    def _typed_choice(self, question: Choice, state: State) -> Chosen:
        if not question.allows(self._peek()):
            self.skip_forced(question.options)
        if not question.allows(self._peek()):
            self.skip_named(state)
        word, length = self._need(question), 1
        if isinstance(question.form, Phrase):
            rest = self.rest
            while length < len(rest) and question.form.accepts(f"{word},{rest[length]}"):
                word, length = f"{word},{rest[length]}", length + 1
        if not question.allows(word) and (
            named := names.option_named(question, state.view(self.side or question.side), self.rest)
        ):
            (word,), length = named
        spelt = None if question.allows(word) else names.option_spelt(question.options, self.rest)
        if spelt and spelt.length >= length:
            (word,), length = spelt
        if not question.allows(word):
            raise self.stray_faces() or question.refusal(word)
        self.take(length)
        return Chosen(word, ev.PERSON)

    def _is_typed(self, question: Roll | Draw) -> bool:
        """A bot throws the dice that the person who is typing may not see."""
        secret = question.side in self._engine.seats and not may_answer(self.side, question)
        return is_typed(question, self._mode) and not secret

    def _left_to_engine(self, question: Roll | Draw, offered: bool) -> bool:
        """A branch can stop at a roll of the engine's. A person may then answer it like any open question."""
        first, self._first = self._first, False
        if self._peek() == ROLL:
            self.take(1)
            return True
        return not self._is_typed(question) and not (first and offered)

    def _peek(self) -> str:
        return self.words[self.used] if self.used < len(self.words) else ""

    def _need(self, question: Question) -> str:
        if self.used == len(self.words):
            raise Unanswered(question)
        if not may_answer(self.side, question):
            raise self.stray_faces() or Illegal(f"The game is waiting for another side, so {self.side} cannot answer.")
        return self._peek()
