"""The conformance suite's checks of the rules alone. A rule set joins by registering."""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pytest

from hotwash.adapters.testing.conformance.cases import Options, every_scenario, every_variant
from hotwash.adapters.testing.conformance.invariants import (
    Inspecting,
    check_men_conserved,
    check_views,
    check_vocabulary,
)
from hotwash.adapters.testing.generated import generated, play_out, referee_for
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Question, Unanswered
from hotwash.domain.engine.referee import Referee
from hotwash.domain.engine.umpire import read_edit
from hotwash.domain.errors import Refused
from hotwash.domain.state import State
from hotwash.projections.views import advance, fold, opening_of


def steps_of(events: Sequence[ev.Event]) -> Iterator[tuple[State, Sequence[ev.Event]]]:
    """Each step's events, with the state at its start."""
    ends = [1, *(n for n, event in enumerate(events, 1) if event.type == "step_ended")]
    state = State.start(opening_of(events))
    for start, end in pairwise(ends):
        advance(state, events, start)
        yield state, events[start:end]


def check_steps_run_again(referee: Referee, events: Sequence[ev.Event]) -> None:
    for state, logged in steps_of(events):
        table = referee.table(state.copy(), Answers(), logged)
        referee.step(table)
        assert table.events == list(logged)


class Saying(Answers):
    def __init__(self, word: str) -> None:
        self.words = [word]

    def choose(self, question: Choice, state: State) -> Chosen:
        if not self.words:
            raise Unanswered(question)
        return Chosen(self.words.pop(), ev.PERSON)


@every_variant
@pytest.mark.parametrize("bot", ["random", "sensible"])
def test_a_bots_game_ends_and_keeps_every_invariant(scenario: str, options: Options, bot: str) -> None:
    events, state = play_out(scenario, bot, options=options, answers=Inspecting)
    assert state.over
    assert fold(events) == state
    check_vocabulary(events)
    check_men_conserved(events)
    check_views(events)


@every_variant
def test_every_step_run_again_from_its_start_gives_the_logged_events(scenario: str, options: Options) -> None:
    check_steps_run_again(referee_for(scenario, options)[1], generated(scenario, "random", 2, options))


@every_scenario
def test_every_offered_option_is_accepted(scenario: str, options: Options) -> None:
    _, referee = referee_for(scenario, options)
    topics, tried = set(), 0
    for state, logged in steps_of(generated(scenario, "sensible", 1, options)):
        for index, event in enumerate(logged):
            if event.type != "choice_made" or event.by == ev.FORCED or (event.rule, event.topic) in topics:
                continue
            topics.add((event.rule, event.topic))
            question = referee.play(state, logged[:index], Answers()).question
            assert isinstance(question, Choice)
            for option in question.options:
                progress = referee.play(state, logged[:index], Saying(option))
                assert progress.refusal is None
                assert getattr(progress.events[0], "choice", None) == option
                tried += 1
    assert tried


def random_edit(state: State, chance: random.Random) -> list[str]:
    book = state.opening.rulebook
    unit, place = chance.choice([*state.units] or ["nobody"]), chance.choice([*state.opening.map.places])
    model = state.units.get(unit)
    side, kind = (model.side, model.kind) if model else (next(iter(book.sides)), next(iter(book.kinds)))
    return chance.choice(
        [
            f"move {unit} {chance.choice([place, place, 'off-map'])}",
            f"remove {unit}",
            f"remove {unit}",
            f"change {unit} strength={chance.randint(0, 7)}",
            f"place extra-{state.n} {side} {kind} {place}",
            f"casualty {chance.choice([unit, *list(state.casualties)[-1:]])} {chance.choice([*book.statuses])}",
            f"marker {chance.choice([*state.markers] or ['smoke'])} none",
            f"reveal {unit}",
            f"conceal {unit}",
            f"allow {unit} {chance.choice([place, chance.choice([*state.units] or [place])])}",
            "end-phase",
        ]
    ).split()


class Pausing(Automatic):
    """Bots that stop after so many answers."""

    left = 0

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        self.left -= 1
        if self.left < 0:
            raise Unanswered(question)
        return super().chance(question, state)


def play_with_edits(scenario: str, options: Options, seed: int, bot: str) -> State:
    """Bots play while the umpire edits wildly at random moments, and all of it re-runs as logged. Returns the end."""
    opening, referee = referee_for(scenario, options)
    chance, bots = random.Random(seed), Pausing(referee, dict.fromkeys(opening.rulebook.sides, bot))
    events: list[ev.Event] = [opening]
    inputs: list[ev.Input] = [ev.DiceKeyed(seen_by=(), key=str(seed))]
    start = State.start(opening)
    for edits in range(26):
        bots.left = chance.randint(0, 25) if edits < 25 else 10**9
        progress = referee.play(start, events[start.n :], bots, inputs)
        assert progress.refusal is None
        assert not any(getattr(event, "closed", None) == "rules-changed" for event in progress.events)
        events += progress.events
        if progress.question is None:
            break
        advance(start, events, max(n for n, e in enumerate(events, 1) if n == 1 or e.type == "step_ended"))
        words = ["end-game"] if edits == 24 and seed % 2 else random_edit(progress.state, chance)
        try:
            seen_by = read_edit(progress.state, words).seen_by
            inputs = [ev.UmpireEdited(seen_by=seen_by, words=tuple(words), author="test", reason="test")]
        except Refused:
            inputs = []
    check_steps_run_again(referee, events)
    return progress.state


@pytest.mark.slow
@every_scenario
@pytest.mark.parametrize(("seed", "bot"), [(1, "random"), (2, "sensible"), (3, "sensible")])
def test_no_umpire_edit_strands_a_game(scenario: str, options: Options, seed: int, bot: str) -> None:
    assert play_with_edits(scenario, options, seed, bot).over


@pytest.mark.long
@every_scenario
def test_no_umpire_edit_strands_any_of_a_hundred_games(scenario: str, options: Options) -> None:
    for seed in range(100):
        assert play_with_edits(scenario, options, seed, "sensible" if seed % 4 < 2 else "random").over, seed
