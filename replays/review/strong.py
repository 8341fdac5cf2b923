"""The strong bot: near the end of a game it plays orders out, and takes any that beats the sensible bot's.

Earlier, the dice swamp what one order is worth, and a few seconds of search would change orders at random.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, islice

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice, Chosen
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.replays.play.draft import Draft
from hotwash.replays.review.candidates import Attempt, alternatives, attempt
from hotwash.replays.review.estimates import is_clear
from hotwash.replays.whatif.players import Players, assign_bots
from hotwash.replays.whatif.playouts import Trial, lead
from hotwash.replays.whatif.starts import Start, replayed

REACH = 4_000
"""It searches when the steps left in a game played on, times the choices left to its side, come to no more."""
FIELD = (12, 6, 4, 2)
"""The orders that are left for each of the games that pick one."""
CONFIRMING = 20
"""The most fresh games for that one."""
RISK = 0.1
SLACK = 60
"""A game drags on if it takes twice the steps that were left, and so many more."""


class _Counting(Players):
    """Bots that count each side's choices."""

    @cached_property
    def choices(self) -> Counter[str | None]:
        return Counter()

    def choose(self, question: Choice, state: State) -> Chosen:
        self.choices[question.side] += 1
        return super().choose(question, state)


class Strong:
    """Searches at the first word of an order, and remembers the others."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._words: dict[int, str | None] = {}
        """The rest of the order, by the number of each word's event."""

    def advise(self, question: Choice, state: State, seed: int) -> str | None:
        """A word, or None to leave it to the sensible bot."""
        if state.n + 1 not in self._words and (start := self._start(question, state)):
            position = Trial(start, assign_bots(state.opening), seed, side=question.side)
            own = attempt(self._referee, position, ())
            better = self._better(position, own, question.allows) if own.words else None
            order = better or own
            choices = [(n, e) for n, e in enumerate(order.events, state.n + 1) if isinstance(e, ev.ChoiceMade)]
            self._words = {n: e.choice if better else None for n, e in choices[: order.first_part]}
        word = self._words.pop(state.n + 1, None)
        return word if word and question.allows(word) else None

    def _better(self, position: Trial, own: Attempt, allows: Callable[[str], bool]) -> Attempt | None:
        """Orders race under shared dice, and any that falls behind the bot's drops out."""
        if (steps := self._steps_left(position)) is None:
            return None
        most = 2 * steps + SLACK
        others = (one for one in alternatives(self._referee, position, [own]) if allows(one.words[0]))
        field = [(0.0, one) for one in islice(others, FIELD[0])]
        for run, size in enumerate(FIELD, 1):
            gained = self._gains(position, [one for _, one in field[:size]], run, most)
            totals = [(total + gain, one) for (total, one), gain in zip(field, gained, strict=False)]
            field = sorted((pair for pair in totals if pair[0] >= 0), key=lambda pair: -pair[0])
        if not (field and field[0][0]):
            return None
        best, fresh = field[0][1], list[float]()
        for run in range(len(FIELD) + 1, len(FIELD) + 1 + CONFIRMING):
            fresh += self._gains(position, [best], run, most)
            if len(fresh) >= len(FIELD) and sum(fresh) <= 0:
                break
            if is_clear(fresh, RISK):
                return best
        return None

    def _steps_left(self, position: Trial) -> int | None:
        """None if the end is out of reach."""
        players, steps = _Counting(self._referee, position.seats, position.start.state), count(1)
        state = position.play_with(
            self._referee, 0, players, lambda _: next(steps) * players.choices[position.side] > REACH
        ).state
        return next(steps) if state.over else None

    def _gains(self, position: Trial, orders: Sequence[Attempt], run: int, most: int) -> list[float]:
        """Each order's gain on the bot's in one game. An order after which the game drags on has lost."""
        base = self._lead(position, (), run, most) if orders else None
        if base is None:
            return [0 for _ in orders]
        leads = (self._lead(position, order.words, run, most) for order in orders)
        return [-1 if final is None else final - base for final in leads]

    def _lead(self, position: Trial, words: Sequence[str], run: int, most: int) -> int | None:
        """The final lead, if the game ends within so many steps."""
        steps = count(1)
        state = replace(position, words=words).play(self._referee, run, lambda _: next(steps) >= most).state
        return lead(state.vp, position.side or "") if state.over else None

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
