"""Games for the review to be measured on. A blunder is sized by plain playouts, with nothing that the review fits."""

from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.generated import play_out, referee_for
from hotwash.adapters.testing.stored import log_of
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering
from hotwash.replays.review.candidates import Words, alternatives, attempt
from hotwash.replays.review.sampling import Sampler, gains
from hotwash.replays.review.screening import decisions, position_of
from hotwash.replays.whatif.alternatives import first_player
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import Start

SEED = 7_001
SPREAD_GAMES = 100
ALTERNATIVES = 3
TESTS = ((range(1, 2), 0.8), (range(2, 6), 0.8), (range(6, 18), 0.9), (range(18, 66), 1.0))
"""Runs, and the standard deviations that an order must lose in them. The last alone says what it is worth."""


class Blunder(NamedTuple):
    line: Line
    events: range
    """Those of the order's words."""


def abandoned_search() -> Line:
    """What release 1's `auto` played in `new --scenario gothic-serpent --seed 5`, from its own transcript."""
    with TemporaryDirectory() as folder:
        api.record(path := Path(folder, "raid.hotwash"), Path(__file__).parent / "games" / "abandoned-search.txt")
        with open_log(path) as log:
            return log.line()


def generated_line(scenario: str, seed: int) -> Line:
    return log_of(play_out(scenario, seed=seed)[0]).line()


def from_set_up(scenario: str, *bots: str) -> Trial:
    opening, _ = referee_for(scenario)
    return Trial(Start(State.start(opening)), assign_bots(opening, bots), SEED)


@cache
def spread(scenario: str, runner: Runner) -> float:
    trial = from_set_up(scenario)
    (games,) = Sampler(runner).play([trial], range(SPREAD_GAMES), cost=1)
    return stdev(game.leads[first_player(trial.start.state.opening)] for game in games)


def planted_blunder(scenario: str, seed: int, runner: Runner) -> Blunder | None:
    """A bot game with one order, picked at random, that loses a standard deviation or more. None if none is found."""
    line, seats = generated_line(scenario, seed), from_set_up(scenario).seats
    every = list(decisions(line))
    for decision in Random(seed).sample(every, len(every)):
        position = position_of(line, decision.n, decision.side, seats, SEED)
        own = attempt(line.referee, position, decision.words)
        # The last option is often to do nothing, which is a likely way to blunder.
        idle = [attempt(line.referee, position, options[-1:]) for options in own.options[:1] if options]
        others = [*idle, *islice(alternatives(line.referee, position, [own, *idle]), ALTERNATIVES)]
        suspects = [one.words for one in others if len(one.words) == one.first_part and not one.objection]
        for runs, least in TESTS:
            suspects = _losing(position, decision.words, suspects, runs, least * spread(scenario, runner), runner)
        for words in suspects:
            log = log_of(line.events[: decision.n - 1])
            if not answering.trial(log, log.line(), words).refusal:
                answering.do(log, log.line(), words)
                answering.auto(log, log.line(), seats)
                return Blunder(log.line(), range(decision.n, decision.n + len(words)))
    return None


def _losing(position: Trial, own: Words, orders: list[Words], runs: range, least: float, runner: Runner) -> list[Words]:
    if not orders:
        return []
    base, *columns = Sampler(runner).play([replace(position, words=one) for one in (own, *orders)], runs, cost=1)
    losses = (fmean(gains(column, base, position.side or "")) for column in columns)
    return [words for words, loss in zip(orders, losses, strict=True) if loss >= least]
