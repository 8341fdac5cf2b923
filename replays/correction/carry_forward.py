"""Replays an old line's orders, dice, edits and readings from a changed position, until it has no answer to give."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.domain.engine import rolls
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, Unanswered
from hotwash.domain.engine.table import Table
from hotwash.domain.errors import Interrupt, Refused
from hotwash.domain.scenarios.amendments import repeated
from hotwash.domain.state import State
from hotwash.projections.orders import orders
from hotwash.replays.correction.matching import AnswerMatcher
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import edit_input, is_forced_draw


class Rejected(NamedTuple):
    """An old order or edit that the new position does not allow."""

    n: int
    rule: str | None
    reason: str


@dataclass
class CarryResult:
    """The new line so far, how it maps to the old one, and the question at which it stopped, if any."""

    start: State
    pairs: dict[int, int]
    """Old answers and inputs that came up again, each with its new number."""
    events: list[ev.Event] = field(default_factory=list)
    """The new line's events after `start`."""
    rejected: list[Rejected] = field(default_factory=list)
    question: Question | None = None


class _PendingInput(NamedTuple):
    """An old edit or change of reading, with the last answer and the last choice that came before it."""

    n: int
    event: ev.Intervention
    after_answer: int
    after_choice: int
    after_the_end: bool


class _RestartStep(Interrupt):
    """Raised to run the present step again, beginning with the events given."""


class CarryForward(Answers):
    """A source of answers that repeats the old line's, from `start` up to event `stop`.

    The `pinned` readings, and an amendment's pins among them, are never changed.
    """

    def __init__(self, line: Line, start: State, stop: int, *, fork: int = 0, pinned: Collection[str] = ()) -> None:
        self.state = start
        self._line, self._fork, self._pinned = line, fork, pinned
        self._old = AnswerMatcher(line.events, start, stop)
        self._pending = deque(pending for pending in _pending_inputs(line, start, stop, pinned) if pending.n > fork)
        self.carried = CarryResult(start, self._old.pairs)
        self._table: Table[Any] = line.referee.table(start, self)
        self._matched = 0
        self._repeated: dict[int, int] = {}
        """The new number of each choice that was carried, and its old one."""
        self._players: dict[int, str | None] = {}

    def play(self, script: deque[ev.Event]) -> None:
        """Play to the end of the game, or to a question that nobody here can answer."""
        while not self.carried.question and (script or not self.state.over or self._queue_edit_after_end(script)):
            self.step(script)
            if self.state.n > limits.EVENTS:
                raise Refused(f"The game has not ended after {self.state.n:,} events, and Hotwash stops here.")

    def step(self, script: deque[ev.Event]) -> None:
        """Play one step, or as much of it as can be answered. It takes its first events from the script."""
        self._matched = 0
        self._run(list(script))
        self.state = self._table.state
        first = self.state.n - len(self._table.events) + 1
        self.carried.events += [self._signed(n, event) for n, event in enumerate(self._table.events, first)]
        self._old.end_step(self._table.events)
        script.clear()
        script += self._table.script

    def _signed(self, n: int, event: ev.Event) -> ev.Event:
        """A carried choice or roll still names the player who gave it."""
        player = self._players.pop(n, None)
        signs = isinstance(event, ev.ChoiceMade | ev.DiceRolled) and player
        return event.model_copy(update={"player": player}) if signs else event

    def choose(self, question: Choice, state: State) -> Chosen:
        n, old = self.old_answer(question, state)
        if isinstance(old, ev.ChoiceMade):
            # A word that was the only one open is carried as part of an order, and never as an order by itself.
            *_, order = orders(enumerate([*self._table.events, old]))
            by = order.by if old.by == ev.FORCED else old.by
            if by != ev.FORCED and question.allows(old.choice):
                self._repeated[state.n + 1] = n
                self._players[state.n + 1] = old.player
                return Chosen(old.choice, by)
            if by != ev.FORCED:
                refusal = question.refusal(old.choice)
                self._reject(n, refusal.rule, str(refusal))
        return self.fallback(question, state).choose(question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        n, old = self.old_answer(question, state)
        if isinstance(old, ev.DiceRolled) and _same_dice(old, question) and question.allows(old.faces):
            self._players[state.n + 1] = old.player
            return Rolled(old.faces, old.source, old.original or self._line.hashes[n - 1])
        return self.fallback(question, state).roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        n, old = self.old_answer(question, state)
        if isinstance(old, ev.CardDrawn) and old.card in question.cards and not is_forced_draw(old):
            return Drawn(old.card, old.source, old.original or self._line.hashes[n - 1])
        return self.fallback(question, state).draw(question, state)

    def fallback(self, question: Question, state: State) -> Answers:
        """The source that answers when the old line cannot. This one has no answers, so play stops."""
        return Answers()

    def old_answer(self, question: Question, state: State) -> tuple[int, ev.Event | None]:
        """The old answer to a question, once every edit that came before it has been made."""
        self._match_new_answers()
        n = self._old.find(question, question.key) or 0
        if self._pending and self._is_due(self._pending[0], question, n):
            if again := self._rebuild_input(self._pending.popleft(), state):
                raise _RestartStep(*self._table.events, again)
            raise Unanswered(question)
        return n, self._line.events[n - 1] if n and n not in self._old.discarded else None

    def has_caught_up(self, state: State) -> bool:
        """Whether the new line has got as far as the old one. It catches up with a finished game only by ending."""
        last_turn, last_answer = self._old_end
        if last_turn is None:
            return False
        return state.turn > last_turn or last_answer <= max([self._fork, *self.carried.pairs])

    @cached_property
    def _old_end(self) -> tuple[int | None, int]:
        """The old line's last turn, unless its game is over, and the number of its last answer."""
        end, answers = self._line.state(), (n for n, e in enumerate(self._line.events, 1) if isinstance(e, ev.Answer))
        return None if end.over else end.turn, max(answers, default=0)

    def _run(self, script: Sequence[ev.Event]) -> None:
        while True:
            self._table = self._line.referee.table(self.state.copy(), self, script)
            try:
                self._line.referee.step(self._table)
                self._match_new_answers()
            except _RestartStep as again:
                script = again.args
                self._players = {n: name for n, name in self._players.items() if n <= self.state.n + len(script)}
                continue
            except Unanswered as waiting:
                self.carried.question = waiting.question
            return

    def _match_new_answers(self) -> None:
        """Pass the matcher each answer since the last question, forced ones included."""
        events, first = self._table.events, self.state.n + 1
        for n, event in enumerate(events[self._matched :], first + self._matched):
            was = self._old.record(n, event) if isinstance(event, ev.Answer) else None
            if was and isinstance(event, ev.ChoiceMade) and event.by == ev.FORCED:
                self._check_forced_choice(was, event, events[: n - first + 1])
        self._matched = len(events)

    def _check_forced_choice(self, was: int, forced: ev.ChoiceMade, events: Sequence[ev.Event]) -> None:
        """'Fire at A' must not turn into 'fire at B' because only B is left. Its player is asked again."""
        meant = getattr(self._line.events[was - 1], "choice", forced.choice)
        *_, order = orders(enumerate(events, self.state.n + 1))
        last = max((n for n, choice in order.choices if choice.by != ev.FORCED), default=0)
        if meant != forced.choice and last in self._repeated:
            self._old.discarded.add(self._repeated.pop(last))
            self._reject(was, forced.rule, f"{meant} is no longer a choice. Only {forced.choice} is.")
            for old in [old for old, new in self.carried.pairs.items() if new >= last]:
                del self.carried.pairs[old]
            self._matched = last - self.state.n - 1
            raise _RestartStep(*events[: self._matched])

    def _is_due(self, pending: _PendingInput, question: Question, old_n: int) -> bool:
        now, then = self._old.tracker.stage, self._old.stages[pending.n]
        if pending.after_the_end or now != then:
            return not pending.after_the_end and (now.turn > then.turn or self._old.began.get(now, 0) > pending.n)
        last = pending.after_choice if isinstance(question, Choice) and not old_n else pending.after_answer
        return last <= self._fork or last in self.carried.pairs or old_n > pending.n

    def _rebuild_input(self, pending: _PendingInput, state: State) -> ev.Input | None:
        event = pending.event
        try:
            if isinstance(event, ev.UmpireEdited):
                event = edit_input(state, event.words, event.author, event.reason)
            elif isinstance(event, ev.RulesChanged):
                event = repeated(event, self._pinned).event(state.opening, event.author, event.reason)
        except Refused as refusal:
            self._reject(pending.n, None, str(refusal))
            return None
        self.carried.pairs[pending.n] = state.n + 1
        return event

    def _queue_edit_after_end(self, script: deque[ev.Event]) -> bool:
        """Queue the next edit that was made after the old game had ended."""
        while self._pending and not script:
            pending = self._pending.popleft()
            if pending.after_the_end and (again := self._rebuild_input(pending, self.state)):
                script.append(again)
        return bool(script)

    def _reject(self, n: int, rule: str | None, reason: str) -> None:
        self._old.discarded.add(n)
        self.carried.rejected.append(Rejected(n, rule, reason))


def _same_dice(old: ev.DiceRolled, question: Roll) -> bool:
    """Whether the same hands throw the same dice. Three against one are not two against two."""
    was, now = ((rolls.split(roll, roll.sizes), roll.opposed and roll.opposed.side) for roll in (old, question))
    return was == now


def _pending_inputs(line: Line, start: State, stop: int, pinned: Collection[str]) -> Iterator[_PendingInput]:
    answer, choice, over = 0, 0, start.over
    for n, event in enumerate(line.events[start.n : stop], start.n + 1):
        over |= isinstance(event, ev.GameEnded)
        if isinstance(event, ev.Answer):
            answer, choice = n, n if isinstance(event, ev.ChoiceMade) else choice
        elif isinstance(event, ev.RulesChanged) and not repeated(event, pinned).values:
            continue
        elif isinstance(event, ev.Intervention) and getattr(event, "reading", "") not in pinned:
            yield _PendingInput(n, event, answer, choice, over)
