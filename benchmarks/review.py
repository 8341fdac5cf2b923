"""The review, the hint and the strong bot against their targets. docs/review.md states each method.

A whole run takes many hours of one core. With `--keep FILE` it can be stopped, and goes on from where it was.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean, median, pvariance, quantiles
from time import process_time
from typing import Any, TypeVar

from benchmarks.measuring import Result
from benchmarks.review_games import SIZES, abandoned_search, from_set_up, generated_line, planted_blunder
from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.projections.statistics import excludes_zero, interval
from hotwash.replays.log.lines import Line
from hotwash.replays.review.analysis import Analysis
from hotwash.replays.review.estimates import around, estimate
from hotwash.replays.review.hint import hint
from hotwash.replays.review.results import Mistake
from hotwash.replays.review.review import BUDGET, review
from hotwash.replays.review.sampling import Sampler, gains
from hotwash.replays.review.screening import decisions
from hotwash.replays.whatif.alternatives import whatif
from hotwash.replays.whatif.results import figure
from hotwash.replays.whatif.runner import Runner

T = TypeVar("T")

SCENARIOS = ("gothic-serpent", "space-marines", "st-nazaire", "angola", "dimmetrus", "frontier")
"""One of each rule set that bots can play."""
FIRST_SEED, FIRST_PLANTED = 5_001, 6_001
"""Nothing was tuned on games from here on; and likewise for those with a planted mistake."""
FRESH_SEED, FRESH_GAMES = 9_001, 200
RESAMPLES = 1_000
REPAIRED = ("gothic-serpent",)
"""Scenarios in which the bot can repair almost any one order, until the end is near."""


class Bench:
    """A runner, and what each game has given. With a `file`, those are kept there, a line each."""

    def __init__(self, runner: Runner, file: Path | None = None) -> None:
        self.runner, self._file = runner, file
        lines = file.read_text("utf-8").splitlines() if file and file.exists() else []
        self._kept: dict[str, Any] = dict(map(json.loads, lines))

    def game(self, play: Callable[..., T], *arguments: str | int) -> T:
        key = " ".join(map(str, (play.__name__.strip("_"), *arguments)))
        if key not in self._kept:
            self._kept[key] = play(*arguments, self.runner)
            if self._file:
                with self._file.open("a", encoding="utf-8") as file:
                    print(json.dumps([key, self._kept[key]]), file=file)
        return self._kept[key]


def measure() -> Iterator[Result]:
    """What `make bench` has time for."""
    return cost("st-nazaire", 1, Bench(Runner()))


def search(_scenario: str, _games: int, bench: Bench) -> Iterator[Result]:
    """Delta leaves the stairs unsearched: a better order sends a team there, and wins the last target."""
    first = next(iter(review(abandoned_search(), runner=bench.runner)["mistakes"]), None)
    met = bool(first and "stairs" in first["better"] and (first["better_order"]["unit"] or "").startswith("delta"))
    told = f"event {first['n']}, {first['played']}; better {first['better']}, {first['gain']:+.1f}" if first else "none"
    yield Result("Release 1's seed 5 game: the first mistake", told, "", target="the abandoned search", met=met)


def blunders(scenario: str, games: int, bench: Bench) -> Iterator[Result]:
    return _planted("late blunder" if scenario in REPAIRED else "blunder", scenario, games, bench)


def slips(scenario: str, games: int, bench: Bench) -> Iterator[Result]:
    """What can be measured where no one order is worth a blunder. It does not stand in for that target."""
    return _planted("late slip", scenario, games, bench)


def _planted(kind: str, scenario: str, games: int, bench: Bench) -> Iterator[Result]:
    reviews, tried = [], 0
    while len(reviews) < games and tried < SIZES[kind].patience * (1 + len(reviews)):
        reviews += filter(None, [bench.game(_reviewed, kind, scenario, FIRST_PLANTED + tried)])
        tried += 1
    planted, found = len(reviews), sum(0 < rank <= 3 for rank, _, _ in reviews)
    held = [verdict for _, _, verdicts in reviews for verdict in verdicts]
    met = planted == games and found >= 0.8 * games
    work = f"`{scenario}`: {kind}s among the first three mistakes, of those planted in {tried} games"
    size = f"median {median(worth for _, worth, _ in reviews):.1f} deviations" if reviews else ""
    yield Result(work, f"{found} of {planted}", size, target=f"at least 80% of {games}", met=met)
    work = f"`{scenario}`: listed mistakes that hold under {FRESH_GAMES} fresh paired games"
    met = bool(held) and fmean(held) >= 0.9
    yield Result(work, f"{sum(held)} of {len(held)}", "", target="at least 90%", met=met)


def _reviewed(kind: str, scenario: str, seed: int, runner: Runner) -> tuple[int, float, list[bool]] | None:
    """The blunder's place among the mistakes, or 0; its worth; and whether each mistake holds."""
    if not (blunder := planted_blunder(scenario, seed, SIZES[kind], runner)):
        return None
    mistakes = review(blunder.line, runner=runner)["mistakes"]
    rank = next((k for k, mistake in enumerate(mistakes, 1) if mistake["n"] in blunder.events), 0)
    return rank, blunder.worth, [holds(blunder.line, mistake, runner) for mistake in mistakes]


def holds(line: Line, mistake: Mistake, runner: Runner) -> bool:
    """Whether `whatif`, given the mistake's own keys, calls the better order best."""
    tries = [mistake["played"], mistake["better"]]
    found = whatif(line, mistake["at"], tries, FRESH_GAMES, mistake["as"], seed=FRESH_SEED, runner=runner)
    return found["best"] == 1


def luck(scenario: str, games: int, bench: Bench) -> Iterator[Result]:
    played = [bench.game(_luck, scenario, seed) for seed in range(FIRST_SEED, FIRST_SEED + games)]
    share, random = _explained(played), Random(FRESH_SEED)
    first, *_, last = quantiles((_explained(random.choices(played, k=games)) for _ in range(RESAMPLES)), n=40)
    work = f"`{scenario}`: the final lead's variance that luck explains, in {games} games"
    yield Result(work, f"{share:.1%}", f"{first:.0%} to {last:.0%}", target="at least 50%", met=share >= 0.5)
    low, middle, _ = interval(estimate(1_000 * worth for _, worth in played))
    mean = around(middle / 1_000, (middle - low) / 1_000)
    yield Result(f"`{scenario}`: mean luck", figure(mean, "+"), "", target="zero", met=not excludes_zero(mean))


def _explained(played: Sequence[tuple[float, float]]) -> float:
    whole = pvariance([final for final, _ in played])
    return 1 - pvariance([final - worth for final, worth in played]) / whole if whole else 0


def _luck(scenario: str, seed: int, runner: Runner) -> tuple[float, float]:
    """The final lead, and its luck roll by roll, as in people's games. A bot game's ledger would call it all luck."""
    analysis = Analysis(generated_line(scenario, seed), None, None, (), seed, runner)
    analysis.curve.begin()
    analysis.play_marks(BUDGET)
    analysis.weigh_luck(BUDGET)
    return analysis.curve.points()[-1]["mean"], analysis.dice()["mean"]


def cost(scenario: str, games: int, bench: Bench) -> Iterator[Result]:
    """In one process, so that its processor time is all there is. Each figure is the worst of the games."""
    costs = [bench.game(_costs, scenario, seed) for seed in range(FIRST_SEED, FIRST_SEED + games)]
    limits = {"a default review": 1_000, "its first curve": 100, "a hint": 100}
    for (work, limit), column in zip(limits.items(), zip(*costs, strict=True), strict=True):
        taken = max(column)
        yield Result(
            f"`{scenario}`: {work}", f"{taken:,.0f} playouts", "", target=f"at most {limit:,}", met=taken <= limit
        )


def _costs(scenario: str, seed: int, _runner: Runner) -> tuple[float, float, float]:
    line, trial = generated_line(scenario, seed), from_set_up(scenario)

    def playout_seconds() -> float:
        began = process_time()
        for run in range(20):
            trial.play(line.referee, run)
        return (process_time() - began) / 20

    before, curves, began = playout_seconds(), [], process_time()
    review(line, on_curve=lambda _: curves.append(process_time()))
    reviewed, orders = process_time(), list(decisions(line))
    hint(line, orders[len(orders) // 3].n - 1)
    hinted = process_time()
    each = (before + playout_seconds()) / 2
    return (reviewed - began) / each, (curves[0] - began) / each, (hinted - reviewed) / each


def strong(scenario: str, games: int, bench: Bench) -> Iterator[Result]:
    for side, about in from_set_up(scenario).start.state.opening.rulebook.sides.items():
        if not about.automatic:
            gain = estimate(bench.game(_strong, scenario, side, run) for run in range(FIRST_SEED, FIRST_SEED + games))
            work = f"`{scenario}`: strong's gain on sensible as {about.name}, in {games} paired games"
            yield Result(work, figure(gain, "+"), "", target="clearly above zero", met=(gain["low"] or 0) > 0)


def _strong(scenario: str, side: str, run: int, runner: Runner) -> float:
    trials = [from_set_up(scenario), from_set_up(scenario, f"{side}=strong")]
    sensible, searching = Sampler(runner).play(trials, range(run, run + 1), cost=2)
    return gains(sensible, searching, side)[0]


GAMES = {search: 1, blunders: 20, slips: 20, luck: 100, cost: 3, strong: 100}


def main(words: Sequence[str]) -> int:
    measures = {function.__name__: function for function in GAMES}
    parser = argparse.ArgumentParser("python -m benchmarks.review", description=__doc__)
    parser.add_argument("measure", choices=[*measures, "all"])
    parser.add_argument("--scenario", action="append", help="Repeatable. Default: one of each rule set.")
    parser.add_argument("--games", type=int, help="Fewer than the target's, for a trial.")
    parser.add_argument("--workers", type=int, help="Default: every core.")
    parser.add_argument("--keep", type=Path, help="A file of each game's figures. Those in it are not played again.")
    asked, missed = parser.parse_args(words), False
    with ProcessRunner(asked.workers) as runner:
        bench = Bench(runner, asked.keep)
        for function in GAMES if asked.measure == "all" else [measures[asked.measure]]:
            for scenario in SCENARIOS[:1] if function is search else asked.scenario or SCENARIOS:
                for result in function(scenario, asked.games or GAMES[function], bench):
                    print(result.row(), flush=True)
                    missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
