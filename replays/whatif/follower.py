"""One unit as it follows a later order through a generated game: the words that it gives, and what came of them."""

from collections.abc import Sequence

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import quoted, suggestion
from hotwash.domain.state import State
from hotwash.replays.play import names
from hotwash.replays.play.planned_orders import CannotObey, nearest, remoteness
from hotwash.replays.whatif.lookahead import Lookahead, Prospect
from hotwash.replays.whatif.plan import LaterOrder, Moment

VAGUE, UNLISTED, EXACT = range(3)
"""How well a reason explains why an order was not given. Of those met in a turn, the best is kept."""


class Follower:
    """`unit` is None for an order to a whole side."""

    def __init__(self, order: LaterOrder, unit: str | None) -> None:
        self.order, self.unit = order, unit
        self.arrived = self.finished = False
        self._due: dict[int, bool] = {}
        """For each turn in which the order was due, whether it was given."""
        self._reasons: dict[int, tuple[int, str]] = {}

    @property
    def given(self) -> int:
        return sum(self._due.values())

    def missed(self, state: State) -> list[str]:
        """Why not, for each turn in which the order was due and was not given. `state` is the game's last."""
        name = self._name(state)
        if not self._due:
            if Moment.of(state) < self.order.window.start:
                return [f"The game was over before turn {self.order.window.start.turn}."]
            return [f"{name} was not in play."]
        unasked = f"{name} had no chance to do that." if name else f"Nobody was offered {quoted(self.order.words[0])}."
        return [self._reasons.get(turn, (0, unasked))[1] for turn, given in self._due.items() if not given]

    def is_held(self, state: State) -> bool:
        """Whether the bot may not move the unit."""
        return bool(self.order.stays or self.order.goal) and self._is_active(state)

    def word(self, ahead: Lookahead) -> str | None:
        """The order's answer to the open question, if it has one that gets the order carried out."""
        now, order = ahead.now, self.order
        if order.stays or not (now.question and order.side in (None, now.question.side) and self._is_active(now.state)):
            return None
        if not order.goal and self._due.get(now.state.turn):
            return None
        if not self._is_there(now.state):
            scripts = [order.words]
        else:
            scripts = [order.on_arrival, order.words][: bool(order.on_arrival) + bool(order.on_arrival and order.words)]
        word = next(filter(None, (self._next(ahead, now, words) for words in scripts)), None)
        if word and self.order.goal and not self._is_there(now.state):
            self._due[now.state.turn] = True
        return word

    def after_step(self, events: Sequence[ev.Event], state: State) -> None:
        order, turn = self.order, state.turn
        if not order.window.holds(Moment.of(state)):
            return
        there = self._is_there(state)
        if order.on_arrival and self._has_finished(events):
            self._due[turn] = self.finished = self.arrived = True
        elif not order.goal and order.words and self._count_said(events, order.words) == len(order.words):
            self._due[turn] = True
        elif not self._is_active(state) or self.finished:
            return
        elif order.stays:
            moved = any(isinstance(e, ev.UnitMoved) and e.unit == self.unit and e.origin for e in events)
            self._due[turn] = self._due.get(turn, True) and not moved
            self._note(VAGUE, state, f"{self._name(state)} could not be kept from moving.")
        elif there and not self.arrived:
            self._due[turn] = self.arrived = True
        elif order.on_arrival or not there:
            self._due.setdefault(turn, False)

    def _name(self, state: State) -> str:
        return names.name_of(state, self.unit) if self.unit else ""

    def _has_finished(self, events: Sequence[ev.Event]) -> bool:
        """Whether a step has the words for arrival. Whoever carries the unit may say them for it."""
        words = self.order.on_arrival
        carried = any(isinstance(e, ev.UnitMoved | ev.UnitRemoved) and e.unit == self.unit for e in events)
        if carried and any(isinstance(e, ev.ChoiceMade) and [e.choice] == list(words) for e in events):
            return True
        return self._count_said(events, words) == len(words)

    def _is_active(self, state: State) -> bool:
        return (self.unit is None or self.unit in state.units) and self.order.window.holds(Moment.of(state))

    def _is_there(self, state: State) -> bool:
        unit = state.units.get(self.unit or "")
        return unit is not None and self.order.goal is not None and unit.place == self.order.goal

    def _next(self, ahead: Lookahead, at: Prospect, words: Sequence[str]) -> str | None:
        if (question := at.question) is None:
            return None
        order, rest = self.order, words[self._count_said(at.events, words, named=False) :]
        to_a_place = bool(rest) and rest[0] in at.state.opening.map.places and question.unit == self.unit
        if self.unit and (order.goal or to_a_place) and ahead.steers(at, [self.unit]):
            if not order.goal:
                # Only now is it known that the place in `move hotel` is somewhere to go, and no target.
                self.order = order._replace(words=words[: -len(rest)], goal=rest[0], on_arrival=rest[1:])
            return self._way(at, question, self.unit)
        for word in self._candidates(ahead, at, question, words, rest):
            if any(self._leads_on(ahead, then, words) for then in ahead.after(at, word)):
                return word
        return None

    def _candidates(
        self, ahead: Lookahead, at: Prospect, question: Choice, words: Sequence[str], rest: Sequence[str]
    ) -> list[str]:
        """The unit itself, the order's next word, or with no words any order, since it may be one that moves."""
        state = at.state
        if self.unit and question.unit not in (None, self.unit):
            return []
        if self.unit and self.unit in question.options and not self._is_named(at.events):
            return [self.unit]
        if rest and question.allows(rest[0]):
            return [rest[0]]
        if not words and all(map(state.anyone, at.said)):
            return [
                word for word in question.options if _sort(state, word) is None and ahead.is_order(question.topic, word)
            ]
        picks_a_unit = not question.unit and any(option in state.units for option in question.options)
        wanted = self.unit if picks_a_unit and not self._is_named(at.events) else next(iter(rest), None)
        if wanted and (objection := question.objection(wanted)):
            self._note(EXACT if question.unit or at.said else VAGUE, state, objection.reason)
        elif wanted and self.unit and question.unit:
            self._note_unlisted(state, question, wanted)
        return []

    def _leads_on(self, ahead: Lookahead, at: Prospect, words: Sequence[str]) -> bool:
        """Whether the order is carried out at this prospect, or still can be."""
        state, goal, said = at.state, self.order.goal, self._count_said(at.events, words)
        if self.unit and self.unit in at.moved and goal and not self._is_there(ahead.now.state):
            here, there = ahead.now.state.units[self.unit], state.units.get(self.unit)
            return there is not None and remoteness(state, there.place, goal) < remoteness(state, here.place, goal)
        if self._next(ahead, at, words):
            return True
        if not said or (self.order.goal and self.unit and ahead.steers(at, [self.unit])):
            return False
        if said == len(words):
            return True
        # The rest may come after a roll, or after a question of another sort, which the bot answers.
        last = next(event for event in reversed(at.events) if isinstance(event, ev.ChoiceMade))
        forced = last.by == ev.FORCED and last.choice != words[said - 1]
        offered = at.question.options if at.question else [last.choice] * forced
        if (sort := _sort(state, words[said])) and any(_sort(state, word) == sort for word in offered):
            self._note(UNLISTED, state, f"{names.name_of(state, words[said])} was not among the choices.")
            return False
        return True

    def _way(self, at: Prospect, question: Choice, unit: str) -> str | None:
        """The answer to a question of where to go."""
        goal, onward = self.order.goal, self.order.on_arrival[:1]
        if onward and question.allows(onward[0]):
            return onward[0]
        if onward and self._is_there(at.state):
            self._note_unlisted(at.state, question, onward[0])
            return None
        try:
            return nearest(at.state, at.state.units[unit], goal, at.places) if goal else None
        except CannotObey as cause:
            self._note(EXACT, at.state, str(cause))
            return None

    def _is_named(self, events: Sequence[ev.Event]) -> bool:
        """Whether the unit has been picked or asked in this step."""
        return any(event.type == "choice_made" and self.unit in (event.unit, event.choice) for event in events)

    def _count_said(self, events: Sequence[ev.Event], words: Sequence[str], *, named: bool = True) -> int:
        """How many of the words a step has, in order. With `named`, none count unless the unit has had a part."""
        if self.unit and named and not self._is_named(events):
            return 0
        said = 0
        for event in events:
            if event.type == "choice_made" and said < len(words) and event.choice == words[said]:
                said += self.order.side in (None, event.side) and (not self.unit or event.unit in (None, self.unit))
        return said

    def _note_unlisted(self, state: State, question: Choice, word: str) -> None:
        who, hint = self._name(state), "" if _sort(state, word) else suggestion(word, question.options)
        self._note(UNLISTED, state, f"{quoted(names.name_of(state, word))} was not among the choices for {who}.{hint}")

    def _note(self, rank: int, state: State, reason: str) -> None:
        if rank > self._reasons.get(state.turn, (-1, ""))[0]:
            view = state.view(self.order.side) if self.order.side else state
            self._reasons[state.turn] = rank, names.in_names(view, reason)


def _sort(state: State, word: str) -> str | None:
    return "unit" if state.anyone(word) else "place" if word in state.opening.map.places else None
