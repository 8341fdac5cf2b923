"""Who answers in a generated game: bots, after any words that are being tried."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Final, TypeVar

from mypy_extensions import mypyc_attr

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Illegal, Refused, quoted
from hotwash.domain.model import known, sees
from hotwash.domain.state import State
from hotwash.replays.play.answering import edit_input
from hotwash.replays.play.bots import BOTS, advisers, seated
from hotwash.replays.play.players import Player
from hotwash.replays.play.words import ROLL, Words
from hotwash.replays.whatif.starts import Start, within_step

LONGEST: Final = 100_000
"""Events after which a generated game is stopped, and counted as unfinished."""

Q = TypeVar("Q", bound=Question)
A = TypeVar("A")


def assign_bots(opening: ev.GameStarted, bots: Iterable[str] = ()) -> dict[str, str]:
    """A bot for each side, from words such as `random` (every side) and `blue=random`."""
    sides = opening.rulebook.sides
    seats = dict.fromkeys(sides, "sensible")
    for side, _, bot in sorted(word.rpartition("=") for word in bots):
        seats |= dict.fromkeys([known("side", side, sides)] if side else sides, known("bot", bot, BOTS))
    return seats


@mypyc_attr(allow_interpreted_subclasses=True)
class Players(Automatic):
    """Bots, which stop a game that goes on too long."""

    def __init__(self, referee: Referee, seats: Mapping[str, str], start: State) -> None:
        super().__init__(referee, seats, advisers(referee, seats))
        self.latest = start
        """The game's state, for when the rules break down and return none."""
        self.inputs: list[ev.Input] = []
        """What play has been stopped for. It goes on once these are logged."""
        self._last_event = start.n + LONGEST

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        self.latest = state
        if state.n > self._last_event:
            raise Unanswered(question)
        return Automatic.chance(self, question, state)  # `super()` costs as much again as the call.

    def hear(self, n: int, events: Sequence[ev.Event]) -> None:
        """Hear the events after event `n`, when play stops for an input. These players have no use for them."""

    def give_up(self, objection: Illegal) -> None:
        """Leave any words that are being tried unplayed, for this reason. These players have none."""


class Repeating(Answers):
    """Gives again the answers that a side has seen in a step, and leaves every other question to the players."""

    def __init__(self, players: Players, referee: Referee, start: Start) -> None:
        self._players, self._side = players, start.redeal
        self._seen = {within_step(key): word for key, word in (start.repeated or {}).items()}
        self._interventions = [(len(self._seen) - before, event) for before, event in start.interventions]
        """Each with the number of answers that came after it."""
        self._bots, self._dice = seated(referee, players.seats), Automatic(referee, {})

    def choose(self, question: Choice, state: State) -> Chosen:
        self._intervene(question, state)
        if (
            self._seen
            and question.side == self._side
            and not question.allows(self._seen.get(within_step(question.key), ""))
        ):
            self._seen.clear()
            self._players.give_up(Illegal("With the secrets drawn afresh, the action took another course."))
        return self._answer(question, lambda answers: answers.choose(question, state))

    def roll(self, question: Roll, state: State) -> Rolled:
        self._intervene(question, state)
        return self._answer(question, lambda answers: answers.roll(question, state))

    def draw(self, question: Draw, state: State) -> Drawn:
        self._intervene(question, state)
        return self._answer(question, lambda answers: answers.draw(question, state))

    def forced(self, word: str) -> None:
        if not self._seen:
            self._players.forced(word)

    def _intervene(self, question: Question, state: State) -> None:
        """Stop play where the umpire stepped in, to do again what he did."""
        while self._interventions and len(self._seen) <= self._interventions[0][0]:
            _, event = self._interventions.pop(0)
            # An edit may be of a unit that this deal has hidden or left out.
            with suppress(Refused):
                if isinstance(event, ev.UmpireEdited):
                    event = edit_input(state, event.words, event.author, event.reason)
                self._players.inputs.append(event)
                raise Unanswered(question)

    def _answer(self, question: Question, ask: Callable[[Answers], A]) -> A:
        if not self._seen:
            return ask(self._players)
        if word := self._seen.pop(within_step(question.key), ""):
            with suppress(Illegal):
                return ask(Words([word], "all-typed", self._dice))
        # Words that are being tried wait until the step has got back to where it was.
        return ask(self._bots)


def signed_again(events: Sequence[ev.Event], repeated: Sequence[ev.Event]) -> list[ev.Event]:
    """A game's events, with the seat named on each answer that `Repeating` gave as that seat had."""
    players = {_answered(event): player for event in repeated if (player := getattr(event, "player", None))}
    signers = (players.pop(_answered(event), None) for event in events)
    return [Player(name).signed([event])[0] if name else event for event, name in zip(events, signers, strict=True)]


def _answered(event: ev.Event) -> object:
    if isinstance(event, ev.ChoiceMade | ev.DiceRolled) and event.key:
        return within_step(event.key), event.choice if isinstance(event, ev.ChoiceMade) else event.faces
    return object()


@mypyc_attr(allow_interpreted_subclasses=True)
class ScriptedPlayers(Players):
    """Answers from the tried words while they fit, and then from the bots. Words may give faces or leave them out."""

    def __init__(
        self,
        referee: Referee,
        seats: Mapping[str, str],
        start: State,
        words: Sequence[str],
        forced: Iterable[str],
        side: str | None,
    ) -> None:
        super().__init__(referee, seats, start)
        self._words = Words(words, "typed", Automatic(referee, {}), forced)
        self._only_side = self.side = side
        """Whose words they are: as given, or else the first side to be asked."""
        self.objection: Illegal | None = None
        """Why a word did not fit."""

    @property
    def word(self) -> str:
        """The next word, if there is one and the words still fit."""
        rest = self._words.words[self._words.used :]
        return rest[0] if rest and not self.objection else ""

    def give_up(self, objection: Illegal) -> None:
        self.objection = objection if self.word else self.objection

    def final_objection(self) -> Illegal | None:
        """Once the game has stopped: why the words were not all played."""
        self._words.skip_forced()
        return Illegal(f"The game ends before {quoted(self.word)} answers anything.") if self.word else self.objection

    def choose(self, question: Choice, state: State) -> Chosen:
        self.side = self.side or question.side
        theirs = question.side == self.side or (not self._only_side and question.allows(self.word))
        return self._answer(bool(self.word) and theirs, self._words.choose, super().choose, question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        self._words.skip_forced()
        given = (self.word == ROLL or self.word[:1].isdigit()) and sees(self._only_side, question.seen_by)
        return self._answer(given, self._words.roll, super().roll, question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        self._words.skip_forced(question.cards)
        given = (self.word == ROLL or self.word in question.cards) and sees(self._only_side, question.seen_by)
        return self._answer(given, self._words.draw, super().draw, question, state)

    def forced(self, word: str) -> None:
        if self.word:
            self._words.forced(word)

    def _answer(
        self, given: bool, typed: Callable[[Q, State], A], engine: Callable[[Q, State], A], question: Q, state: State
    ) -> A:
        try:
            if given:
                return typed(question, state)
        except Illegal as objection:
            self.objection = objection
        except Unanswered:
            pass  # All that was left of the words named options which had answered themselves.
        return engine(question, state)
