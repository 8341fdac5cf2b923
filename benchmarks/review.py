"""The review, the hint and the strong bot against their targets. docs/review.md states each method.

`python -m benchmarks.review blunders --scenario patrol --games 2` is a trial. A whole run takes days of one core.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from statistics import fmean, pvariance
from time import process_time

from benchmarks.measuring import Result
from benchmarks.review_games import abandoned_search, from_set_up, generated_line, planted_blunder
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

SCENARIOS = (
    "gothic-serpent",
    "space-marines",
    "st-nazaire",
    "angola",
    "dimmetrus",
    "quatre-bras",
    "patrol",
    "frontier",
)
FIRST_SEED = 5_001
"""Nothing was tuned on games from here on."""
FRESH_SEED, FRESH_GAMES = 9_001, 200


def measure() -> Iterator[Result]:
    """What `make bench` has time for."""
    return cost("st-nazaire", 1, Runner())


def search(_scenario: str, _games: int, runner: Runner) -> Iterator[Result]:
    """Delta leaves the stairs unsearched: a better order sends a team there, and wins the last target."""
    first = next(iter(review(abandoned_search(), runner=runner)["mistakes"]), None)
    met = bool(first and "stairs" in first["better"] and (first["better_order"]["unit"] or "").startswith("delta"))
    told = f"event {first['n']}, {first['played']}; better {first['better']}, {first['gain']:+.1f}" if first else "none"
    yield Result("Release 1's seed 5 game: the first mistake", told, "", target="the abandoned search", met=met)


def blunders(scenario: str, games: int, runner: Runner) -> Iterator[Result]:
    planted, found, held = 0, 0, []
    for seed in range(FIRST_SEED, FIRST_SEED + 3 * games):
        if planted < games and (blunder := planted_blunder(scenario, seed, runner)):
            mistakes = review(blunder.line, runner=runner)["mistakes"]
            planted += 1
            found += any(mistake["n"] in blunder.events for mistake in mistakes[:3])
            held += [holds(blunder.line, mistake, runner) for mistake in mistakes]
    met = planted == games and found >= 0.8 * games
    work = f"`{scenario}`: planted blunders among the first three mistakes"
    yield Result(work, f"{found} of {planted}", "", target=f"at least 80% of {games}", met=met)
    work = f"`{scenario}`: listed mistakes that hold under {FRESH_GAMES} fresh paired games"
    met = bool(held) and fmean(held) >= 0.9
    yield Result(work, f"{sum(held)} of {len(held)}", "", target="at least 90%", met=met)


def holds(line: Line, mistake: Mistake, runner: Runner) -> bool:
    """Whether `whatif`, given the mistake's own keys, calls the better order best."""
    tries = [mistake["played"], mistake["better"]]
    found = whatif(line, mistake["at"], tries, FRESH_GAMES, mistake["as"], seed=FRESH_SEED, runner=runner)
    return found["best"] == 1


def luck(scenario: str, games: int, runner: Runner) -> Iterator[Result]:
    """Luck is taken roll by roll, as in people's games. A bot game's own ledger would put all of it down to dice."""
    finals, lucks = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        analysis = Analysis(generated_line(scenario, seed), None, None, (), seed, runner)
        analysis.curve.begin()
        analysis.play_marks(BUDGET)
        analysis.weigh_luck(BUDGET)
        finals.append(analysis.curve.points()[-1]["mean"])
        lucks.append(analysis.dice()["mean"])
    share = 1 - pvariance([final - worth for final, worth in zip(finals, lucks, strict=True)]) / pvariance(finals)
    work = f"`{scenario}`: the final lead's variance that luck explains, in {games} games"
    yield Result(work, f"{share:.0%}", "", target="at least 50%", met=share >= 0.5)
    low, middle, _ = interval(estimate(1_000 * worth for worth in lucks))
    mean = around(middle / 1_000, (middle - low) / 1_000)
    yield Result(f"`{scenario}`: mean luck", figure(mean, "+"), "", target="zero", met=not excludes_zero(mean))


def cost(scenario: str, games: int, _runner: Runner) -> Iterator[Result]:
    """In one process, so that its processor time is all there is. Each figure is the worst of the games."""
    costs = [_costs(scenario, seed) for seed in range(FIRST_SEED, FIRST_SEED + games)]
    limits = {"a default review": 1_000, "its first curve": 100, "a hint": 100}
    for (work, limit), column in zip(limits.items(), zip(*costs, strict=True), strict=True):
        taken = max(column)
        yield Result(
            f"`{scenario}`: {work}", f"{taken:,.0f} playouts", "", target=f"at most {limit:,}", met=taken <= limit
        )


def _costs(scenario: str, seed: int) -> tuple[float, float, float]:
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


def strong(scenario: str, games: int, runner: Runner) -> Iterator[Result]:
    usual = from_set_up(scenario)
    for side, about in usual.start.state.opening.rulebook.sides.items():
        if not about.automatic:
            trials = [usual, from_set_up(scenario, f"{side}=strong")]
            sensible, searching = Sampler(runner).play(trials, range(FIRST_SEED, FIRST_SEED + games), cost=2)
            gain = estimate(gains(sensible, searching, side))
            work = f"`{scenario}`: strong's gain on sensible as {about.name}, in {games} paired games"
            yield Result(work, figure(gain, "+"), "", target="clearly above zero", met=(gain["low"] or 0) > 0)


GAMES = {search: 1, blunders: 20, luck: 100, cost: 3, strong: 100}


def main(words: Sequence[str]) -> int:
    measures = {function.__name__: function for function in GAMES}
    parser = argparse.ArgumentParser("python -m benchmarks.review", description=__doc__)
    parser.add_argument("measure", choices=[*measures, "all"])
    parser.add_argument("--scenario", action="append", help="Repeatable. Default: one or more of each rule set.")
    parser.add_argument("--games", type=int, help="Fewer than the target's, for a trial.")
    parser.add_argument("--workers", type=int, help="Default: every core.")
    asked, missed = parser.parse_args(words), False
    with ProcessRunner(asked.workers) as runner:
        for function in GAMES if asked.measure == "all" else [measures[asked.measure]]:
            for scenario in SCENARIOS[:1] if function is search else asked.scenario or SCENARIOS:
                for result in function(scenario, asked.games or GAMES[function], runner):
                    print(result.row(), flush=True)
                    missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
