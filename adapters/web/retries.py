"""The questions of an order that is only to be rated. They are asked in the generated games that will rate it.

So the table's bots, standing answers and dice take no part, and nor do the secrets that its side did not know.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Question
from hotwash.adapters.viewer.wording import refusal_text
from hotwash.adapters.web.shortcuts import MOVES, shortcuts
from hotwash.domain import events as ev
from hotwash.domain.engine import questions
from hotwash.domain.engine.questions import Choice, Chosen, Unanswered
from hotwash.domain.errors import Illegal, Refused
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_chance, look_ahead
from hotwash.replays.review.candidates import FITTING_RUNS, LONGEST_STEP
from hotwash.replays.review.screening import position_of
from hotwash.replays.whatif.players import ScriptedPlayers, assign_bots
from hotwash.replays.whatif.playouts import SEED, Trial

AFTER_A_ROLL = "A roll comes first, so this is what a good one allows. After a worse one the bot decides."


class _Reached(NamedTuple):
    """Where some words got to in one game. With no `question`, the order was whole."""

    question: Choice | None
    state: State
    rolled: bool
    objection: Illegal | None


class _UntilAsked(ScriptedPlayers):
    """Stops the game at the first choice that no word is left for."""

    question: Choice | None = None
    first: int | None = None
    """The number of the last event before the order."""

    def choose(self, question: Choice, state: State) -> Chosen:
        if self.first is None and question.side == self.side:
            self.first = state.n
        if self.first is not None and not self.word:
            self.question = question
            raise Unanswered(question)
        return super().choose(question, state)

    def chance(self, question: questions.Question, state: State) -> tuple[str | None, object]:
        if self.first is not None and state.n > self.first + LONGEST_STEP:
            raise Unanswered(question)
        return super().chance(question, state)


def question(line: Line, at: int, viewer: str | None, words: Sequence[str]) -> Question | None:
    """What follows these words just after event `at`, or None if the order is whole."""
    due = look_ahead(line, at).question
    if not isinstance(due, Choice) or viewer not in (None, due.side):
        raise Refused("No order that this view may give was due at that moment.")
    position = position_of(line, at + 1, due.side, assign_bots(line.opening), SEED)
    asked, state, rolled, objection = _furthest(line, position, words, FITTING_RUNS)
    if objection:
        raise Refused(refusal_text(str(objection), state.view(due.side)))
    if (shown := cards.question(asked, state, due.side)) is None:
        return None

    def following(action: str) -> Sequence[str]:
        then = _furthest(line, position, [*words, action], FITTING_RUNS if action in MOVES else 1)
        return [*then.question.options, *cards.other_places(then.question, then.state)] if then.question else []

    shown["shortcuts"] = shortcuts(shown, state.view(due.side), following)
    shown["prompt"] += f" {AFTER_A_ROLL}" * rolled
    return shown


def _furthest(line: Line, position: Trial, words: Sequence[str], runs: int) -> _Reached:
    """Where a roll comes on the way, the game in which it leaves the most to choose from."""
    games = [_reach(line, position, words, 1)]
    if games[0].rolled:
        games += [_reach(line, position, words, run) for run in range(2, runs + 1)]
    return max(games, key=lambda one: (one.objection is None, len(one.question.options) if one.question else -1))


def _reach(line: Line, position: Trial, words: Sequence[str], run: int) -> _Reached:
    trial = replace(position, words=words)
    players = trial.scripted(line.referee, _UntilAsked)
    played = trial.play_with(line.referee, run, players, lambda _: players.first is not None)
    events, asked = played.events[(players.first or played.state.n) - trial.start.n :], players.question
    if asked and not _goes_on(line, trial, events, asked):
        asked = None
    return _Reached(asked, played.state, any(map(is_chance, events)), played.objection)


def _goes_on(line: Line, trial: Trial, events: Sequence[ev.Event], asked: Choice) -> bool:
    """Whether a question is part of the same order. Past a roll it must be for the same unit and side."""
    answers = [event for event in events if isinstance(event, ev.ChoiceMade | ev.DiceRolled | ev.CardDrawn)]
    if asked.side != trial.side or any(one.side != trial.side for one in answers):
        return False
    units: set[str | None] = {one.unit for one in answers if isinstance(one, ev.ChoiceMade) and one.unit}
    if any(map(is_chance, events)) and asked.unit not in (units or {None}):
        return False
    # What a generated game reveals is only a guess.
    if any(isinstance(event, ev.UnitRevealed) and event.side != trial.side for event in events):
        return False
    is_order = line.referee.scenario.is_order
    return not asked.options or any(is_order(asked.topic, word) for word in asked.options)
