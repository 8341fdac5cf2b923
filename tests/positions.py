"""Tiny positions with fixed dice, for testing one rule at a time."""

import functools
import importlib
from collections import defaultdict, deque
from pathlib import Path

import pytest

from hotwash.domain import events as ev
from hotwash.domain import openings, registry
from hotwash.domain.errors import Illegal
from hotwash.domain.questions import Answers, Chosen, Drawn, Rolled, Unanswered
from hotwash.domain.referee import Referee
from hotwash.domain.state import State

_cited = set()
_covered = defaultdict(set)


class Fixed(Answers):
    """Answers given in advance. A die may be a bare number; naming a forced choice is optional."""

    def __init__(self, choices=(), dice=(), cards=()):
        self.choices = deque(choices.split() if isinstance(choices, str) else choices)
        self.dice = deque((roll,) if isinstance(roll, int) else tuple(roll) for roll in dice)
        self.cards = deque(cards)

    def _next(self, queue, question):
        if not queue:
            raise Unanswered(question)
        return queue.popleft()

    def choose(self, question, state):
        return Chosen(self._next(self.choices, question), ev.PERSON)

    def roll(self, question, state):
        return Rolled(self._next(self.dice, question), "typed")

    def draw(self, question, state):
        return Drawn(self._next(self.cards, question), "typed")

    def forced(self, word):
        for queue in (self.choices, self.cards):
            if queue and queue[0] == word:
                queue.popleft()
                return

    def unused(self):
        return [*self.choices, *self.dice, *self.cards]


def piece(unit, side, kind, at, *, strength=None, hidden=False, **traits):
    """A unit for `Position`."""

    def put(table):
        table.audience = (side,) if hidden else None
        table.place(unit, side, kind, at, strength=strength, traits=traits)
        table.audience = None

    return put


@functools.cache
def _built_in(name):
    return openings.built_in(name)


class Position:
    """A scenario's map and tables with only the given pieces on it. A piece is any function of the table."""

    def __init__(self, scenario, *pieces, turn=2, phase=None, readings=None, options=(), markers=None, values=None):
        chosen = openings.varied(_built_in(scenario), values) if values else _built_in(scenario)
        opening = openings.opening(chosen, dice="typed", readings=readings, options=options)
        self.referee = Referee(opening)
        self.scenario = self.referee.scenario
        self.state = State.start(opening)
        self.log = [opening]
        self.events = []
        """What the last run emitted."""

        def lay_out(table):
            if turn:
                table.emit(ev.TurnStarted(turn=turn))
                table.emit(ev.PhaseStarted(phase=phase or next(iter(opening.rulebook.phases))))
            for put in pieces:
                put(table)
            for name, value in (markers or {}).items():
                table.mark(name, value)

        self.run(lay_out)

    def run(self, rule, *args, choices=(), dice=(), cards=(), **kwargs):
        """Call a rule with the table. Ids of units and casualties become the things. Every answer must be used."""
        things = {**self.state.casualties, **self.state.units}
        args = [things.get(arg, arg) if isinstance(arg, str) else arg for arg in args]
        answers = Fixed(choices, dice, cards)
        table = self.referee.table(self.state, answers)
        try:
            outcome = rule(table, *args, **kwargs)
        except Illegal as refusal:
            _cited.add(refusal.rule)
            raise
        finally:
            self.events = table.events
            self.log += table.events
            _cited.update(event.rule for event in table.events)
        assert not answers.unused(), f"the rule never asked for {answers.unused()}"
        return outcome

    def step(self, times=1, **answers):
        """Run whole steps of the sequence of play."""

        def steps(table):
            for _ in range(times):
                self.referee.step(table)

        self.run(steps, **answers)

    def asks(self, rule=None, *args, **answers):
        """The question at which a rule, or the next step, stops when these answers run out."""
        with pytest.raises(Unanswered) as waiting:
            self.run(rule or self.referee.step, *args, **answers)
        _cited.add(waiting.value.question.rule)
        return waiting.value.question

    def refuses(self, rule=None, *args, **answers):
        """The refusal that these answers meet."""
        with pytest.raises(Illegal) as refusal:
            self.run(rule or self.referee.step, *args, **answers)
        return refusal.value

    def unit(self, unit):
        return self.state.anyone(unit)

    def casualties(self, unit):
        return [casualty for casualty in self.state.casualties.values() if casualty.unit == unit]

    def casualty(self, unit):
        (only,) = self.casualties(unit)
        return only

    def results(self, rule):
        """The rows of this rule that came up in the last run."""
        return [e.result for e in self.events if e.type == "rule_applied" and e.rule == rule]


def covers(*rules):
    """Declare the rule ids that a test exercises. It fails unless an event, question or refusal cites each."""

    def decorate(test):
        _covered[test.__module__.rpartition(".")[0]].update(rules)

        @functools.wraps(test)
        def run(*args, **kwargs):
            _cited.clear()
            test(*args, **kwargs)
            assert not set(rules) - _cited, f"nothing in this test cited {set(rules) - _cited}"

        return run

    return decorate


def uncovered(ruleset):
    """The rule ids that no test in the rule set's folder covers."""
    folder = Path(__file__).parent / "domain" / "rulesets" / ruleset.replace("-", "_")
    package = f"tests.domain.rulesets.{folder.name}"
    for module in folder.glob("test_*.py"):
        importlib.import_module(f"{package}.{module.stem}")
    return sorted(set(registry.ruleset(ruleset).rulebook.rules) - _covered[package])
