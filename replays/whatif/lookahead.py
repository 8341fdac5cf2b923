"""Looks a few words ahead within one step, to find what an answer would lead to. It never sees the real dice."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Impossible, Refused
from hotwash.domain.state import State

MOST_WORDS = 12
MOST_ROLLS = 2


class Prospect(NamedTuple):
    """Where the step would stand after some more words."""

    said: tuple[str, ...]
    events: Sequence[ev.Event]
    """The whole step so far."""
    question: Choice | None
    """The same side's next choice in this step."""
    state: State
    moved: Collection[str] = ()
    """The units that the last word moved, before any roll."""
    high: bool | None = None
    """Whether the dice on the way were taken to show their highest faces or their lowest. None if there were none."""

    @property
    def places(self) -> list[str]:
        """The places that the question offers."""
        return (
            [word for word in self.question.options if word in self.state.opening.map.places] if self.question else []
        )


class Lookahead:
    """The prospects from one open question. `start` is the state at the start of its step."""

    def __init__(
        self, referee: Referee, start: State, events: Sequence[ev.Event], question: Choice, state: State
    ) -> None:
        self._referee, self._start, self._side = referee, start, question.side
        self.now = Prospect((), events, question, state)
        self.is_order = referee.scenario_in(state.opening).is_order
        self._known: dict[tuple[tuple[str, ...], bool | None], list[Prospect]] = {}

    def after(self, at: Prospect, word: str) -> list[Prospect]:
        """What one more word leads to: one prospect, or one for low dice and one for high."""
        key = (*at.said, word), at.high
        if key not in self._known:
            self._known[key] = list(self._play(*key)) if len(at.said) < MOST_WORDS else []
        return self._known[key]

    def steers(self, at: Prospect, units: Collection[str]) -> bool:
        """Whether the question asks where one of these units goes. It may be put to its driver or its leader."""
        here = {at.state.units[unit].place for unit in units if unit in at.state.units}
        place = next((place for place in at.places if place not in here), None)
        return place is not None and any(unit in then.moved for then in self.after(at, place) for unit in units)

    def would_move(self, at: Prospect, word: str, units: Collection[str]) -> bool:
        """Whether a word moves one of these units, is an order to move it, or leaves no other course."""
        for then in self.after(at, word):
            if any(unit in then.moved for unit in units):
                return True
            if (asked := then.question) is None or not asked.options:
                continue
            if asked.unit in units and self.steers(then, units):
                return True
            theirs = asked.unit in units or (not asked.unit and all(option in units for option in asked.options))
            # Past the unit and its action, one way of going on stands for them all.
            onward = asked.options[:1] if at.said else asked.options if theirs else ()
            if onward and all(self.would_move(then, option, units) for option in onward):
                return True
        return False

    def _play(self, said: tuple[str, ...], high: bool | None) -> Iterator[Prospect]:
        for dice in (False, True) if high is None else (high,):
            answers = _Supposed(said, dice)
            try:
                ahead = self._referee.play(self._start, self.now.events, answers, until=answers.has_gone_far_enough)
            except (Impossible, Refused):
                continue  # A rule that fails is the game's to report, if the game comes to it.
            events, asked = [*self.now.events, *ahead.events], ahead.question
            since = events[answers.last - self._start.n :]
            direct = takewhile(lambda event: event.type not in ("dice_rolled", "card_drawn"), since)
            moved = {event.unit for event in direct if event.type == "unit_moved"}
            step = list(takewhile(lambda event: event.type != "step_ended", events))
            own = asked if isinstance(asked, Choice) and asked.side == self._side and not answers.steps else None
            if not ahead.refusal:
                yield Prospect(said, step, own, ahead.state, moved, dice if answers.rolls else None)
            if not answers.rolls:
                return


class _Supposed(Answers):
    """Gives some words, and extreme faces to a roll such as one for movement. It stops at a roll against anyone."""

    def __init__(self, words: Sequence[str], high: bool) -> None:
        self._words, self._high = list(words), high
        self.rolls = self.steps = 0
        self.last = 0
        """The event that the last word followed."""

    def has_gone_far_enough(self, _: State) -> bool:
        """Called after each step. An order's move may be the next step, if that asks nothing."""
        self.steps += 1
        return self.steps > 1

    def choose(self, question: Choice, state: State) -> Chosen:
        if self.steps or not self._words:
            raise Unanswered(question)
        self.last = state.n
        return Chosen(self._words.pop(0), ev.PERSON)

    def roll(self, question: Roll, state: State) -> Rolled:
        if question.against or question.opposed or self.steps or self.rolls == MOST_ROLLS:
            raise Unanswered(question)
        self.rolls += 1
        return Rolled(question.sizes if self._high else (1,) * question.count, "engine")
