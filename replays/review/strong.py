"""The strong bot: it searches as `hint` does, and departs from the sensible bot's order where the games favour it."""

from functools import cached_property

from hotwash.domain import events as ev
from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.questions import Choice
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.replays.play.draft import Draft
from hotwash.replays.review.sampling import Sampler
from hotwash.replays.review.search import BUDGET, game_length, search
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import Start, replayed

RISK = 0.2
"""Two-sided, so an order that is no better passes one time in ten. It has already led the field under other dice."""


class Strong:
    """Searches at the first word of an order, and remembers the others."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._words: dict[int, str] = {}
        """The rest of the order, by the number of each word's event."""

    def advise(self, question: Choice, state: State, whim: Whim) -> str | None:
        """A word, or None to leave it to the sensible bot."""
        if state.n + 1 not in self._words:
            self._words = self._search(question, state, whim)
        word = self._words.pop(state.n + 1, "")
        return word if question.allows(word) else None

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(Runner())

    def _search(self, question: Choice, state: State, whim: Whim) -> dict[int, str]:
        start = self._start(question, state)
        if start is None:
            return {}
        if not self._sampler.playouts:
            self._sampler.length = game_length(self._referee, state.opening)
        position = Trial(start, assign_bots(state.opening), whim.below(2**16), side=question.side)
        found = search(self._referee, position, question.allows, BUDGET, self._sampler)
        order = next((one.order for one in found if one.is_bots_own or one.is_clearly_better(RISK)), None)
        if order is None:
            return {}
        choices = [(n, e.choice) for n, e in enumerate(order.events, state.n + 1) if isinstance(e, ev.ChoiceMade)]
        return dict(choices[: order.first_part])

    def _start(self, question: Choice, state: State) -> Start | None:
        """The position as the side knows it. None if its secrets cannot be drawn afresh."""
        if question.past is None:
            return None
        step = Draft(self._referee, question.past.start, ()).after(question.past.events)
        facts = (event for event in step.events if not isinstance(event, ev.DiceKeyed))
        if not state.has_secrets and all(sees(question.side, event.seen_by) for event in facts):
            return Start(step.start, step.events)
        try:
            return replayed(step.start, step.events, question.side) if self._referee.rules.redeal else None
        except Refused:
            return None
