"""Plans: an order for a group (`chalk-4 move hotel`), and a destination given before the roll.

A plan is never stored. It gives ordinary answers, one unit at a time, and the caller holds what is left of it.
"""

from collections.abc import Sequence
from typing import TypedDict

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Progress
from hotwash.domain.errors import Illegal
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line
from hotwash.replays.play import names
from hotwash.replays.play.draft import Draft
from hotwash.replays.play.groups import group_named
from hotwash.replays.play.planned_orders import CannotObey, PlannedOrder, destination_follows, kind, rehearse
from hotwash.replays.play.table_words import TableWords
from hotwash.replays.play.words import ROLL, is_faces, may_answer


class UnitOrder(TypedDict):
    """A `PlannedOrder`, as plain data."""

    unit: str
    opening: dict[str, str]
    words: list[str]


class Plan(TypedDict):
    """What is not yet used of a plan, as of event `n`. Pass it back as it is, or drop it to cancel it."""

    text: str
    """For the player: `Chalk 4 Alpha, Chalk 4 Bravo: move Olympic Hotel`."""
    stream: str
    n: int
    orders: list[UnitOrder]


def opening_words(draft: Draft, question: Choice) -> dict[str, str]:
    """What has been said of an order before its unit is picked, such as `move` where the verb comes first."""
    said = [event for event in draft.events if isinstance(event, ev.ChoiceMade)]
    unbroken = len(said) == len(draft.events) and all(e.side == question.side and not e.unit for e in said)
    return {kind(choice): choice.choice for choice in said} if unbroken else {}


class Planner(Answers):
    """Answers from a plan where it has a word, and from the typed words elsewhere. It takes new plans from those."""

    def __init__(self, words: TableWords, line: Line, n: int, plan: Plan | None) -> None:
        self.notices: list[str] = []
        self._words, self._stream, self._n = words, line.stream, n
        self._draft, self._view = Draft.at(line, n), line.state(n, words.side)
        self._orders: list[PlannedOrder] = []
        self._paused = self._released = False
        self._given: str | None = None
        if plan and (plan["stream"] != line.stream or not 0 < plan["n"] <= n):
            self.notices.append("The rest of the order is dropped, as play has been taken back since.")
        elif plan:
            self._orders = [PlannedOrder(**order).copy() for order in plan["orders"]]
            self._follow(line.events[plan["n"] : n])

    def play(self) -> Progress:
        """Run the one loop. It pauses where the plan may have a say, so that an order can be tried first."""
        events: list[ev.Event] = []
        while True:
            self._paused = False
            progress = self._draft.play(self)
            events += progress.events
            self._n += len(progress.events)
            self._view = progress.state.view(self._words.side) if self._words.side else progress.state
            self._follow(progress.events)
            if not self._paused:
                return Progress(events, progress.state, progress.question, progress.refusal)
            self._draft = self._draft.after(progress.events)
            try:
                self._decide(progress.question, progress.state)
            except Illegal as refusal:
                return Progress(events, progress.state, None, refusal)

    def plan(self) -> Plan | None:
        """What is left, after `play`."""
        left = [order for order in self._orders if order.opening or order.words]
        if not left:
            return None
        said = " ".join(names.spelt_out(self._view, word) for word in left[-1].words)
        return {
            "text": self._names(left) + (f": {said}" if said else ""),
            "stream": self._stream,
            "n": self._n,
            "orders": [{"unit": order.unit, "opening": order.opening, "words": order.words} for order in left],
        }

    def choose(self, question: Choice, state: State) -> Chosen:
        if word := self._given:
            self._given, self._released = None, False
            self._words.pass_over()
            return Chosen(word, ev.PERSON)
        unknown = bool(self._words.rest) and not question.allows(self._words.rest[0])
        self._pause(question, bool(self._orders) or (unknown and not question.unit))
        return self._words.choose(question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        self._pause(question, bool(question.unit) and self._words.offers_no_faces(question))
        return self._words.roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        return self._words.draw(question, state)

    def forced(self, word: str) -> None:
        self._words.forced(word)

    def _pause(self, question: Question, wanted: bool) -> None:
        released, self._released = self._released, False
        if wanted and not released and may_answer(self._words.side, question):
            self._paused = True
            raise Unanswered(question)

    def _decide(self, question: Question | None, state: State) -> None:
        self._released = True
        if isinstance(question, Roll):
            self._take_destination(question, state)
        elif isinstance(question, Choice):
            view = state.view(question.side)
            self._given = self._next_word(question, view)
            if not self._given and self._words.takes_words(question, state):
                self._given = self._take_group(question, view)

    def _next_word(self, question: Choice, view: State) -> str | None:
        """The answer of the first unit that can obey. Those before it are skipped."""
        for order in sorted(self._orders, key=lambda order: bool(order.opening)):
            goal = order.destination(view)
            try:
                if (word := order.word_for(question, view)) and not goal:
                    rehearse(self._draft, order, self._words.side)
            except CannotObey as cause:
                self._orders.remove(order)
                self.notices.append(
                    f"{self._names([order])} {'is skipped' if order.opening else 'needs an order'}. {cause}"
                )
                continue
            if word:
                if goal and word != goal and word in view.opening.map.places:
                    reached, wanted = names.name_of(view, word), names.name_of(view, goal)
                    self.notices.append(f"{self._names([order])} heads for {wanted}, as far as {reached}.")
                return word
        return None

    def _take_group(self, question: Choice, view: State) -> str | None:
        words = self._words
        words.skip_forced(question.options)
        found = group_named(question, view, words.rest) if words.rest and not question.allows(words.rest[0]) else None
        if found is None:
            return None
        group, length = found
        said, length = _order_words(question, view, words.rest, length)
        earlier, told, opening = self._orders, len(self.notices), opening_words(self._draft, question)
        self._orders = [PlannedOrder(unit, opening | {kind(question): unit}, list(said)) for unit in group["units"]]
        word = self._next_word(question, view)
        self._orders += earlier
        if word is None:
            reasons, self.notices = " ".join(self.notices[told:]), self.notices[:told]
            raise Illegal(f"No unit of {group['name']} can do that. {reasons}", question.rule)
        words.take(length)
        return word

    def _take_destination(self, question: Roll, state: State) -> None:
        words, view = self._words, state.view(question.side)
        words.skip_forced()
        named = names.find(view, words.rest, units=False)
        if named and question.unit and destination_follows(self._draft, question):
            if len(named.ids) > 1:
                raise names.ambiguous(view, words.rest, named, question.rule)
            others = [order for order in self._orders if order.opening]
            self._orders = [PlannedOrder(question.unit, {}, [named.ids[0]]), *others]
            words.take(named.length)

    def _follow(self, events: Sequence[ev.Event]) -> None:
        """Keep the plan in step with play. A unit's order ends with its step, and the whole plan with its phase."""
        for event in events:
            if not self._orders:
                return
            if isinstance(event, ev.ChoiceMade) and sees(self._words.side, event.seen_by):
                for order in self._orders:
                    order.follow(event, self._view)
            elif isinstance(event, ev.StepEnded):
                for order in [order for order in self._orders if not order.opening]:
                    self._orders.remove(order)
                    if goal := order.destination(self._view):
                        self.notices.append(
                            f"{self._names([order])} gets no nearer to {self._view.opening.map.name(goal)}."
                        )
            elif isinstance(event, ev.PhaseEnded | ev.GameEnded):
                if waiting := [order for order in self._orders if order.opening]:
                    self.notices.append(f"The phase is over, so the order for {self._names(waiting)} is dropped.")
                self._orders = [order for order in self._orders if not order.opening]

    def _names(self, orders: Sequence[PlannedOrder]) -> str:
        return ", ".join(names.name_of(self._view, order.unit) for order in orders)


def _order_words(question: Choice, view: State, words: Sequence[str], start: int) -> tuple[list[str], int]:
    """A group's order, with each name as one word, and where it ends: at dice, or where the next order begins."""
    said: list[str] = []
    while rest := words[start:]:
        named = names.find(view, rest)
        if rest[0] == ROLL or (is_faces(rest[0]) and not named):
            break
        picks = rest[0] in question.options or (named and set(named.ids) & set(question.options))
        if said and (picks or group_named(question, view, rest)):
            break
        if said and named and len(named.ids) > 1:
            raise names.ambiguous(view, rest, named, question.rule)
        length = named.length if named else 1
        said.append(" ".join(rest[:length]))
        start += length
        if len(said) > 1 and named and named.ids[0] in view.opening.map.places:
            break
    return said, start
