"""Plans: an order for a group (`chalk-4 move hotel`), and a destination given before the roll.

A plan is never stored. It gives ordinary answers, one unit at a time, and the caller holds what is left of it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self, TypedDict

from pydantic import BaseModel, PositiveInt, ValidationError

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Progress
from hotwash.domain.errors import Illegal, Refused
from hotwash.domain.model import sees
from hotwash.domain.state import State
from hotwash.replays.log.journal import Journal
from hotwash.replays.log.lines import Line
from hotwash.replays.play import names
from hotwash.replays.play.draft import Draft
from hotwash.replays.play.groups import group_named
from hotwash.replays.play.planned_orders import CannotObey, PlannedOrder, destination_follows, kind, rehearse
from hotwash.replays.play.players import NotYours, Player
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


class _HeldPlan(BaseModel, defer_build=True):
    """A plan as a caller gives it back, which may be anything."""

    stream: str
    n: PositiveInt
    orders: list[PlannedOrder]

    @classmethod
    def read(cls, plan: object) -> Self:
        try:
            return cls.model_validate(plan)
        except ValidationError:
            raise Refused(
                "That is not a plan. Pass back the last answer's `plan` as it was, or leave it out."
            ) from None


def _opening_words(draft: Draft, question: Choice) -> dict[str, str]:
    """What has been said of an order before its unit is picked, such as `move` where the verb comes first."""
    said = [event for event in draft.events if isinstance(event, ev.ChoiceMade)]
    unbroken = len(said) == len(draft.events) and all(e.side == question.side and not e.unit for e in said)
    return {kind(choice): choice.choice for choice in said} if unbroken else {}


class Planner(Answers):
    """Answers from a plan where it has a word, and from the typed words elsewhere. It takes new plans from those."""

    def __init__(
        self, words: TableWords, journal: Journal, line: Line, n: int, plan: Plan | None, player: Player | None = None
    ) -> None:
        self.notices: list[str] = []
        self._player, self._bots = player, journal.settings.bots
        self._words, self._stream, self._n = words, line.stream, n
        self._draft, self._view = Draft.at(line, n), line.state(n, words.side)
        self._orders: list[PlannedOrder] = []
        self._paused = self._released = False
        self._given: str | None = None
        if plan is None:
            return
        held = _HeldPlan.read(plan)
        shared = journal.has(held.stream) and journal.holder(held.stream, held.n) == journal.holder(line.stream, held.n)
        if shared and held.n <= n:
            self._orders = held.orders
            self._follow(line.events[held.n : n])
        else:
            self.notices.append("The rest of the order is dropped, as play has been taken back since.")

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
        chosen = self._choose(question, state)
        if self._player and chosen.by == ev.PERSON:
            self._player.check_choice(question, chosen.word, state)
        return chosen

    def roll(self, question: Roll, state: State) -> Rolled:
        self._pause(question, bool(question.unit) and self._words.offers_no_faces(question))
        rolled = self._words.roll(question, state)
        self._check_hand(question, rolled.source, state)
        return rolled

    def draw(self, question: Draw, state: State) -> Drawn:
        drawn = self._words.draw(question, state)
        self._check_hand(question, drawn.source, state)
        return drawn

    def forced(self, word: str) -> None:
        self._words.forced(word)

    def _choose(self, question: Choice, state: State) -> Chosen:
        if word := self._given:
            self._given, self._released = None, False
            self._words.pass_over()
            return Chosen(word, ev.PERSON)
        unknown = bool(self._words.rest) and not question.allows(self._words.rest[0])
        self._pause(question, bool(self._orders) or (unknown and not question.unit))
        return self._words.choose(question, state)

    def _check_hand(self, question: Roll | Draw, source: ev.Source, state: State) -> None:
        player, words = self._player, self._words
        if player is None or player.side is None:
            return
        if source == "typed" and not words.takes_faces(question, state):
            raise NotYours("The engine rolls and draws in this game, so you cannot say what came up.")
        if words.person_rolls(question, state) and not player.is_asked(question, state, self._bots):
            raise NotYours("That is for another player to roll or draw.")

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
            # Words answer the question that their typist saw, whatever the plan would have said to it.
            self._given = None if self._words.answers_open_question else self._next_word(question, view)
            if not self._given and self._words.takes_words(question, state):
                self._given = self._take_group(question, view)

    def _next_word(self, question: Choice, view: State) -> str | None:
        """The answer of the first unit that can obey. Those before it are skipped."""
        word, skipped = None, defaultdict[str, list[PlannedOrder]](list)
        for order in sorted(self._orders, key=lambda order: bool(order.opening)):
            try:
                if word := self._word_of(order, question, view):
                    break
            except CannotObey as cause:
                self._orders.remove(order)
                skipped[str(cause)].append(order)
        for reason, orders in skipped.items():
            outcome = "skipped" if orders[0].opening else "waiting for another order"
            self.notices.append(f"{self._names(orders)}: {outcome}. {reason}")
        return word

    def _word_of(self, order: PlannedOrder, question: Choice, view: State) -> str | None:
        goal, word = order.destination(view), order.word_for(question, view)
        if word and not goal:
            rehearse(self._draft, order, self._words.side)
        elif word and goal and word != goal and word in view.opening.map.places:
            reached, wanted = names.name_of(view, word), names.name_of(view, goal)
            self.notices.append(f"{self._names([order])} heads for {wanted}, as far as {reached}.")
        return word

    def _take_group(self, question: Choice, view: State) -> str | None:
        words = self._words
        # A word may name both a group and a card that has just drawn itself. It is the group if an order follows.
        before, after = words.used, words.rest[1:]
        words.skip_forced(question.options)
        if words.used == before + 1 and after and not _picks(question, view, after):
            words.used -= bool(group_named(question, view, words.words[before : before + 1]))
        found = group_named(question, view, words.rest) if words.rest and not question.allows(words.rest[0]) else None
        if found is None:
            return None
        group, length = found
        said, length = _order_words(question, view, words.rest, length)
        earlier, told, opening = self._orders, len(self.notices), _opening_words(self._draft, question)
        # Those who are not on offer matter only if nobody is, when the refusal says why.
        units = [unit for unit in group["units"] if unit in question.options] or group["units"]
        self._orders = [PlannedOrder(unit, opening | {kind(question): unit}, list(said)) for unit in units]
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
                    elif order.words:
                        self.notices.append(
                            f"The action of {self._names([order])} is over, so the rest of its order is dropped."
                        )
            elif isinstance(event, ev.PhaseEnded | ev.GameEnded):
                if waiting := [order for order in self._orders if order.opening]:
                    self.notices.append(f"The phase is over, so the order for {self._names(waiting)} is dropped.")
                self._orders = [order for order in self._orders if not order.opening]

    def _names(self, orders: Sequence[PlannedOrder]) -> str:
        return ", ".join(names.name_of(self._view, order.unit) for order in orders)


def _picks(question: Choice, view: State, words: Sequence[str]) -> bool:
    """Whether these words begin an answer of their own to the question that picks a unit."""
    named = names.find(view, words)
    meant = {words[0], *(named.ids if named else ())}
    return not meant.isdisjoint(question.options) or group_named(question, view, words) is not None


def _order_words(question: Choice, view: State, words: Sequence[str], start: int) -> tuple[list[str], int]:
    """A group's order, with each name as one word, and where it ends: at dice, or where the next order begins."""
    said: list[str] = []
    while rest := words[start:]:
        named = names.find(view, rest)
        if rest[0] == ROLL or (is_faces(rest[0]) and not named):
            break
        if said and _picks(question, view, rest):
            break
        if said and named and len(named.ids) > 1:
            raise names.ambiguous(view, rest, named, question.rule)
        length = named.length if named else 1
        said.append(" ".join(rest[:length]))
        start += length
        if len(said) > 1 and named and named.ids[0] in view.opening.map.places:
            break
    return said, start
