"""The whole orders that a side could give in a position, found by changing one word at a time."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.engine.dice import derive_key
from hotwash.domain.engine.questions import Choice, Chosen, Question, Unanswered
from hotwash.domain.engine.referee import Referee
from hotwash.domain.errors import Illegal, quoted
from hotwash.domain.state import State
from hotwash.projections.orders import orders
from hotwash.replays.whatif.players import ScriptedPlayers
from hotwash.replays.whatif.playouts import Trial

Words: TypeAlias = tuple[str, ...]

LONGEST_STEP = 1_000
"""In events. An order that sets off more is not tried."""
FITTING_RUNS = 20


class Attempt(NamedTuple):
    """One step, played with some words and finished by the bot."""

    words: Words
    """The whole order up to its first roll, and beyond that as far as words were given."""
    choices: Sequence[ev.ChoiceMade]
    """Every word that the side gave in the step."""
    options: Sequence[Sequence[str]]
    """For each of those, what else it could have been."""
    first_part: int
    """How many of them come before any roll."""
    events: Sequence[ev.Event]
    """From the first word to the end of the step."""
    state: State
    objection: Illegal | None

    @property
    def unit(self) -> str | None:
        return next((choice.unit for choice in self.choices if choice.unit), None)


class _Listener(ScriptedPlayers):
    @cached_property
    def asked(self) -> dict[int, Choice]:
        """Each question that had more than one answer, by the number of its answer's event."""
        return {}

    def choose(self, question: Choice, state: State) -> Chosen:
        self.asked[state.n + 1] = question
        return super().choose(question, state)

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        if self.asked and state.n > next(iter(self.asked)) + LONGEST_STEP:
            raise Unanswered(question)
        return super().chance(question, state)


def attempt(referee: Referee, position: Trial, words: Sequence[str], run: int = 1) -> Attempt:
    """Give an order for the trial's side, under one run's dice."""
    trial = replace(position, words=words)
    listener = trial.scripted(referee, _Listener)
    played = trial.play_with(referee, run, listener, lambda _: bool(listener.asked))
    first = min(listener.asked, default=played.state.n + 1)
    events = played.events[first - trial.start.n - 1 :]
    is_order = referee.scenario_in(played.state.opening).is_order
    numbered = [(n, event) for n, event in enumerate(events, first) if isinstance(event, ev.ChoiceMade)]
    own = list(takewhile(lambda pair: pair[1].side == trial.side and is_order(pair[1].topic, pair[1].choice), numbered))
    options = [
        [word for word in question.options if word != choice.choice and is_order(choice.topic, word)]
        if (question := listener.asked.get(n))
        else []
        for n, choice in own
    ]
    choices = [choice for _, choice in own]
    first_part = min(len(own), next((len(order.choices) for order in orders(enumerate(events, first))), 0))
    given = max((k for k, choice in enumerate(choices, 1) if choice.by == ev.PERSON), default=0)
    spoken = tuple(choice.choice for choice in choices[: max(first_part, given)])
    objection = listener.objection
    if not (objection or (events and isinstance(events[-1], ev.StepEnded))):
        objection = Illegal("The rules cannot finish that action.")
    elif listener.word:
        objection = Illegal(f"The action ends before {quoted(listener.word)} answers anything.")
    return Attempt(spoken, choices, options, first_part, events, played.state, objection)


def best_fit(referee: Referee, position: Trial, words: Sequence[str]) -> Attempt:
    """Words that follow a roll fit only some dice. An attempt that they fit, or else the one in which most did."""
    misfits = []
    for run in range(1, FITTING_RUNS + 1):
        if not (found := attempt(referee, position, words, run)).objection:
            return found
        misfits.append(found)
    return max(misfits, key=lambda one: len(one.words))


def alternatives(referee: Referee, position: Trial, known: Sequence[Attempt]) -> Iterator[Attempt]:
    """Other orders than the `known` ones, as many as are wanted. The words that can be changed take turns.

    Another action of the same unit is tried with each of its destinations or targets, even past a roll, since the
    bot may not see the point of it.
    """
    tried = {one.words for one in known}
    units = {one.unit for one in known}
    queues = deque(_changes(position, one, k) for one in known for k in reversed(range(one.first_part)))
    while queues:
        if (words := next(queue := queues.popleft(), None)) is None:
            continue
        queues.append(queue)
        found = attempt(referee, position, words)
        if found.objection or not found.words or found.words in tried:
            continue
        tried.add(found.words)
        later = [k for k in range(len(words), len(found.choices)) if found.options[k]]
        if found.unit in units:
            queues.extend(_changes(position, found, k) for k in later if found.choices[k].unit == found.unit)
        yield found


def _changes(position: Trial, order: Attempt, k: int) -> Iterator[Words]:
    """An order up to word `k`, with each other word there. They are shuffled, as only the first few may be tried."""
    before = [choice.choice for choice in order.choices[:k]]
    for word in sorted(order.options[k], key=lambda word: derive_key(position.seed, *before, word)):
        yield (*before, word)
