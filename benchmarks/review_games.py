"""Games for the review to be measured on. A blunder is sized by plain playouts, with nothing that the review fits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.generated import play_out, referee_for
from hotwash.adapters.testing.stored import log_of
from hotwash.domain.state import State
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering
from hotwash.replays.review.candidates import Words, attempt
from hotwash.replays.review.sampling import Outcome, Sampler, gains
from hotwash.replays.review.screening import Decision, decisions, position_of
from hotwash.replays.whatif.alternatives import first_player
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import Start

T = TypeVar("T")

SEED = 7_001
SPREAD_GAMES = 100
MOST_TRIED = 400
TESTS = ((range(1, 2), 0.8), (range(2, 6), 0.8), (range(6, 18), 0.9), (range(18, 66), 1.0))
"""Runs, and the share of a blunder's size that an order must lose in them. The last alone says what it is worth."""


class Size(NamedTuple):
    deviations: float
    """What it must lose."""
    turns: int | None
    """If given, it is in one of a game's last so many turns."""
    patience: int
    """The most games that are searched for each one."""


SIZES = {"blunder": Size(1, None, 15), "late blunder": Size(1, 2, 30), "late slip": Size(0.2, 2, 30)}
"""Late in a game the search is cheap, and a few dozen games can tell a slip from the dice."""


class Blunder(NamedTuple):
    line: Line
    events: range
    """Those of the order's words."""
    worth: float
    """In standard deviations."""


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


def planted_blunder(scenario: str, seed: int, size: Size, runner: Runner) -> Blunder | None:
    """A bot game with one order changed for one that loses so much or more. None if none is found."""
    line, unit = generated_line(scenario, seed), spread(scenario, runner)
    wanted = [
        one for one in decisions(line) if not size.turns or line.state(one.n).turn > line.state().turn - size.turns
    ]
    own: dict[tuple[Decision, range], list[Outcome]] = {}

    def games(position: Trial, words: Words, runs: range) -> list[Outcome]:
        return Sampler(runner).play([replace(position, words=words)], runs, cost=1)[0]

    for decision, position, words in islice(_changed_orders(line, wanted, Random(seed)), MOST_TRIED):
        order = attempt(line.referee, position, words)
        if order.objection or len(order.words) != order.first_part:
            continue
        for runs, least in TESTS:
            if (decision, runs) not in own:
                own[decision, runs] = games(position, decision.words, runs)
            changed = games(position, order.words, runs)
            if (worth := fmean(gains(changed, own[decision, runs], decision.side)) / unit) < least * size.deviations:
                break
        else:
            log = log_of(line.events[: decision.n - 1])
            if not answering.trial(log, log.line(), order.words).refusal:
                answering.do(log, log.line(), order.words)
                answering.auto(log, log.line(), position.seats)
                return Blunder(log.line(), range(decision.n, decision.n + len(order.words)), worth)
    return None


def _changed_orders(line: Line, wanted: Iterable[Decision], random: Random) -> Iterator[tuple[Decision, Trial, Words]]:
    """Orders with one word changed. Most are much alike, so each kind of change takes its turn, the earliest first.

    Every other one is a question's last option, which is often to do nothing, and so a likely way to blunder.
    """
    kinds, idle, seats = defaultdict(list), [], assign_bots(line.opening)
    for decision in wanted:
        position = position_of(line, decision.n, decision.side, seats, SEED)
        own, state = attempt(line.referee, position, decision.words), position.start.state
        idle += [(decision, position, (options[-1],)) for options in own.options[:1] if options]
        for k, options in enumerate(own.options[: own.first_part]):
            for words in ((*decision.words[:k], word) for word in options):
                kind = decision.side, own.choices[k].topic, *(_kind_of(word, state) for word in words)
                kinds[kind].append((decision, position, words))
    queues = [[first, *random.sample(rest, len(rest))] for first, *rest in kinds.values()]
    random.shuffle(queues)
    return _by_turns([_by_turns(queues), random.sample(idle, len(idle))])


def _by_turns(queues: Iterable[Iterable[T]]) -> Iterator[T]:
    return filter(None, chain.from_iterable(zip_longest(*queues)))


def _kind_of(word: str, state: State) -> str:
    return state.units[word].kind if word in state.units else "a place" if word in state.opening.map.places else word
