"""The search for the best order in a position: whole games under shared dice, with successive halving."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from hotwash.domain.engine.referee import Referee
from hotwash.domain.events import GameStarted
from hotwash.domain.state import State
from hotwash.replays.review.candidates import Attempt, alternatives, attempt
from hotwash.replays.review.estimates import is_clear
from hotwash.replays.review.sampling import Outcome, Sampler, gains, outcome
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE
from hotwash.replays.whatif.starts import Start

BUDGET = 100
"""In whole games."""
SPENT = 0.8
"""The share of a budget that is planned for, since games differ in length."""
FINALISTS = 2
"""Besides the bot's own order."""
PICKING = 0.55
"""The share of the budget that picks the finalists. The rest plays them under fresh dice."""
MOST_ORDERS = 32
MOST_GAMES = 64
"""For one order in one round."""
MEASURING, MOST_MEASURED = 0.1, 20
"""The share of the budget that measures a whole game, and the most games for that. Some are twice as long as others."""


class Contender(NamedTuple):
    """An order, with the games of the last round, and its gain in each over the sensible bot's order."""

    order: Attempt
    outcomes: Sequence[Outcome]
    gains: Sequence[float]

    def is_clearly_better(self, risk: float) -> bool:
        return sum(self.gains) > 0 and is_clear(self.gains, risk)


def game_length(referee: Referee, opening: GameStarted, budget: float) -> float:
    """The steps of a whole game between sensible bots, as nearly as a search with this budget needs them."""
    trial = Trial(Start(State.start(opening)), assign_bots(opening), 0)
    return 1 + fmean(outcome(referee, trial, run).steps for run in range(_measuring_games(budget)))


def _measuring_games(budget: float) -> int:
    return max(1, min(MOST_MEASURED, int(MEASURING * budget)))


def search(
    referee: Referee, position: Trial, allows: Callable[[str], bool], budget: float, sampler: Sampler
) -> list[Contender]:
    """The best few orders for the trial's side, and the bot's own, best first. `allows` checks a first word."""
    side, own = position.side or "", attempt(referee, position, ())
    if not own.words:
        return []
    sampler.count(position, [first := outcome(referee, position, 0)])
    budget = max(SPENT * budget - _measuring_games(budget), 1)
    sampler.runner.expect(budget)
    costs = [(1 + first.steps) / sampler.length]
    others = (one for one in alternatives(referee, position, [own]) if allows(one.words[0]))
    field = list(islice(others, max(FINALISTS, min(MOST_ORDERS, int(PICKING * budget / costs[0] / 7)))))
    run = 1

    def games(trials: Sequence[Trial], number: int) -> list[list[Outcome]]:
        nonlocal run
        columns = sampler.play(trials, range(run, run := run + number), fmean(costs) * len(trials))
        costs.extend((1 + one.steps) / sampler.length for column in columns for one in column)
        return columns

    def play(orders: Sequence[Attempt], allowed: float, fewest: int) -> list[Contender]:
        """One game of each comes first, and shows how many more can be afforded."""
        trials = [replace(position, words=one.words) for one in (own, *orders)]
        firsts = games(trials, 1)
        number = max(fewest, min(MOST_GAMES, int(allowed / (fmean(costs) * len(trials)))))
        columns = [head + rest for head, rest in zip(firsts, games(trials, number - 1), strict=True)]
        pairs = zip((own, *orders), columns, strict=True)
        return [Contender(one, column, gains(columns[0], column, side)) for one, column in pairs]

    rounds = max(len(field) - 1, 0).bit_length() - (FINALISTS - 1).bit_length()
    totals = {one.words: 0.0 for one in field}
    for _ in range(rounds):
        for contender in play(field, PICKING * budget / rounds, 1)[1:]:
            totals[contender.order.words] += sum(contender.gains)
        field = sorted(field, key=lambda one: -totals[one.words])[: max(FINALISTS, (len(field) + 1) // 2)]
    last = play(field, budget - sum(costs), min(FEWEST_TO_JUDGE, int(budget)))
    if not last[0].outcomes:
        return [Contender(own, [first], [0])]
    return sorted(last, key=lambda contender: -sum(contender.gains))
