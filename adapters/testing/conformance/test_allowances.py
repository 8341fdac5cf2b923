"""The conformance suite's check that the umpire can allow whatever an objection says that he can."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import pytest

from hotwash.adapters.testing.conformance.cases import Options, every_scenario, every_variant
from hotwash.adapters.testing.conformance.invariants import check_views, check_vocabulary
from hotwash.adapters.testing.conformance.test_rules import steps_of
from hotwash.adapters.testing.generated import generated, referee_for
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Allowance, Answers, Choice, Chosen
from hotwash.domain.engine.referee import Referee
from hotwash.domain.engine.umpire import read_edit
from hotwash.domain.state import State


class Insisting(Automatic):
    """Says one word, and then plays on as a bot until the step ends."""

    word: str | None = None

    def choose(self, question: Choice, state: State) -> Chosen:
        if word := self.word:
            self.word = None
            return Chosen(word, ev.PERSON)
        return super().choose(question, state)


def allowable(question: Choice, state: State, chance: random.Random) -> Iterator[tuple[str, Allowance]]:
    """Words that the question refuses, and that it says a named allowance would let through."""
    places = [*state.opening.map.places]
    words = [*state.view(question.side).units, *chance.sample(places, min(len(places), 40))]
    for word in chance.sample(words, len(words)):
        objection = None if question.allows(word) else question.objection(word)
        if objection and objection.allowance and objection.allowance.target:
            yield word, objection.allowance


def allow_and_give(
    referee: Referee, start: State, logged: Sequence[ev.Event], now: State, word: str, allowance: Allowance
) -> list[ev.Event]:
    """Make the edit at the open question, give the word, and return the whole step."""
    words = ("allow", allowance.unit, allowance.target or "")
    edit = ev.UmpireEdited(seen_by=read_edit(now, words).seen_by, words=words, author="test", reason="test")
    bots = Insisting(referee, dict.fromkeys(start.opening.rulebook.sides, "sensible"))
    bots.word = word
    table = referee.table(start.copy(), bots, [*logged, edit])
    while bots.word:
        referee.step(table)
    return table.events


def check_allowances(scenario: str, options: Options, seed: int, each: int) -> None:
    """Allow `each` orders of every sort that sight or range bars in a generated game."""
    referee, events = referee_for(scenario, options)[1], generated(scenario, "sensible", seed, options)
    chance, looked, tried = random.Random(seed), Counter[object](), Counter[object]()
    for start, logged in steps_of(events):
        for index, event in enumerate(logged):
            if event.type != "choice_made" or event.by == ev.FORCED:
                continue
            sort = event.rule, event.topic
            looked[sort] += 1
            if tried[sort] >= each or looked[sort] > 2 * each**2:
                continue
            asked = referee.play(start, logged[:index], Answers())
            assert isinstance(asked.question, Choice)
            if not (found := next(allowable(asked.question, asked.state, chance), None)):
                continue
            tried[sort] += 1
            played = allow_and_give(referee, start, logged[:index], asked.state, *found)
            uses = [e.unit for e in played if e.type == "rule_applied" and e.result == "allowed"]
            assert uses == [found[1].unit], f"{found[1]} was not used up by its order: {asked.question.prompt}"
            table = referee.table(start.copy(), Answers(), played)
            while table.script:
                referee.step(table)
            if each > 1:
                check_vocabulary([*events[: start.n], *played])
                check_views([*events[: start.n], *played])


@every_scenario
def test_an_order_that_can_be_allowed_is_then_accepted_and_uses_the_allowance_up(
    scenario: str, options: Options
) -> None:
    check_allowances(scenario, options, seed=1, each=1)


@pytest.mark.long
@every_variant
def test_many_more_orders_that_can_be_allowed_are_then_accepted(scenario: str, options: Options) -> None:
    for seed in range(2, 5):
        check_allowances(scenario, options, seed, each=5)
