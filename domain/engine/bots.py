"""Answers that need no person: bots for the choices, and the engine for dice and cards."""

from collections.abc import Callable, Mapping
from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from hotwash.domain.engine import dice
from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.fast_events import from_tuple
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Impossible, unknown
from hotwash.domain.state import State

BOTS = ("random", "sensible")

_chosen: Final = from_tuple(Chosen)
_rolled: Final = from_tuple(Rolled)

Adviser: TypeAlias = Callable[[Choice, State, int], str | None]
"""A bot from outside the engine. It is given the whole state and a seed. If it has no word, `sensible` answers."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Automatic(Answers):
    """Bots answer for the sides in `seats`. Chance follows from the game's dice key."""

    def __init__(
        self, referee: Referee, seats: Mapping[str, str], advisers: Mapping[str, Adviser] | None = None
    ) -> None:
        self._advisers = advisers or {}
        for name in seats.values():
            if name not in BOTS and name not in self._advisers:
                raise unknown("bot", name, BOTS)
        self._scenario_in = referee.scenario_in
        self._sensible = referee.rules.sensible
        self.seats = seats

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        """The key and the label that decide this question's luck."""
        return state.dice_key, dice.label(state.dice_key, state.n + 1, question.key)

    def choose(self, question: Choice, state: State) -> Chosen:
        name = self.seats.get(question.side)
        if name is None or not question.options:
            raise Unanswered(question)
        key, label = self.chance(question, state)
        whim = Whim(key, label)
        if name == "random":
            return _chosen((whim.pick(question.options), name))
        if name in self._advisers and (word := self._advisers[name](question, state, Whim(key, label).below(2**16))):
            return Chosen(word, name)
        scenario = self._scenario_in(state.opening)
        try:
            return _chosen((self._sensible(state.view(question.side), scenario, question, whim), name))
        except (Impossible, LookupError, ValueError):
            # A bot need not foresee every edit. If it failed, the referee would blame the step and close it.
            if not state.edited:
                raise
            return Chosen(question.default or whim.pick(question.options), name)

    def roll(self, question: Roll, state: State) -> Rolled:
        key, label = self.chance(question, state)
        return _rolled((dice.faces(key, label, question.sizes), "engine", None))

    def draw(self, question: Draw, state: State) -> Drawn:
        return Drawn(dice.card(*self.chance(question, state), question.cards), "engine")
