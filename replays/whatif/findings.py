"""Plays several trials under the same dice, compares them in pairs, and gives a verdict."""

from collections.abc import Sequence
from time import perf_counter
from typing import Literal, TypedDict

from hotwash.domain.errors import Refused
from hotwash.projections import statistics
from hotwash.projections.statistics import RISK, Estimate
from hotwash.replays.whatif.counts import Tallies, TallyWork
from hotwash.replays.whatif.playouts import Trial
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE, Result, bots_text, figure, measure_name, trial_result
from hotwash.replays.whatif.runner import Runner

MOST_TRIALS = 24


class Comparison(Estimate):
    """The lead in result number `b` less the lead in result number `a`, game for game."""

    a: int
    b: int
    clear: bool
    same: int
    """The games in which the two leads were equal."""


class _Verdict(TypedDict):
    verdict: Literal["estimate", "clear", "inconclusive"]
    best: int | None
    """The index of the result that clearly beats all the others."""
    text: str


class Findings(_Verdict):
    """Each trial's result, and how the trials compare. What-ifs and balance tests both report this."""

    games: int
    stopped: bool
    seed: int
    bots: dict[str, str]
    side: str
    measure: str
    results: list[Result]
    comparisons: list[Comparison]
    rolls: int
    orders: int
    method: str
    seconds: float


def check_trials(count: int) -> None:
    if count > MOST_TRIALS:
        raise Refused(f"That is {count:,} things to compare, and the limit is {MOST_TRIALS}.")


def findings(work: TallyWork, names: Sequence[str], games: int, runner: Runner | None) -> Findings:
    """Play `games` games of each trial. `names` are the trials' labels."""
    began, tallies, first = perf_counter(), work.empty(), work.trials[0]
    runner = runner or Runner()
    for batch in runner.results(work, games, len(work.trials)):
        tallies.merge(batch)
    for trial, tally in zip(work.trials, tallies.each, strict=True):
        if tally.fault:
            trial.report_fault(tally.fault, runner)
    results = [
        trial_result(name, trial, tally) for name, trial, tally in zip(names, work.trials, tallies.each, strict=True)
    ]
    alone = all(set(t.sample("points", s)) == {0} for t in tallies.each for (s,) in t.named("points") if s != work.side)
    measure, comparisons = measure_name(first.start.state.opening, work.side, alone), _comparisons(tallies)
    played = tallies.each[0].games
    return {
        "games": played,
        "stopped": played < games,
        "seed": first.seed,
        "bots": dict(first.seats),
        "side": work.side,
        "measure": measure,
        "results": results,
        "comparisons": comparisons,
        "rolls": sum(tally.totals["rolls"] for tally in tallies.each),
        "orders": sum(tally.totals["orders"] for tally in tallies.each),
        **_qualified(_verdict(results, comparisons, measure), results),
        "method": _method(work.trials, played, stopped=played < games),
        "seconds": perf_counter() - began,
    }


def _comparisons(tallies: Tallies) -> list[Comparison]:
    """Compare every pair. The risk is shared among them, so that more trials make a false winner no likelier."""
    rows: list[Comparison] = []
    for (a, b), sample in tallies.differences.items():
        estimate = statistics.mean(sample, RISK / len(tallies.differences))
        clear = sample.total() >= FEWEST_TO_JUDGE and statistics.excludes_zero(estimate)
        rows.append({"a": a, "b": b, **estimate, "clear": clear, "same": sample[0]})
    return rows


def _verdict(results: Sequence[Result], comparisons: Sequence[Comparison], measure: str) -> _Verdict:
    if len(results) == 1:
        text = f"Expect a final {measure} of {figure(results[0]['lead'])}."
        return {"verdict": "estimate", "best": None, "text": text}
    top = max(range(len(results)), key=lambda index: results[index]["lead"]["mean"])
    against = {row["a"] + row["b"] - top: row for row in comparisons if top in (row["a"], row["b"])}
    close = [index for index, row in against.items() if not row["clear"]]
    second = max(close or against, key=lambda index: results[index]["lead"]["mean"])
    gap = figure(_advantage(against[second], top), "+")
    name, other = (f'"{results[index]["tried"]}"' for index in (top, second))
    if not close:
        text = f"{name} gives the best {measure}: {gap} against {other}."
        return {"verdict": "clear", "best": top, "text": text}
    if against[second]["same"] == results[top]["games"] >= FEWEST_TO_JUDGE:
        text = f"The result is inconclusive: {name} and {other} gave the same {measure} in every game."
    elif (games := results[top]["games"]) < FEWEST_TO_JUDGE and statistics.excludes_zero(against[second]):
        text = (
            f"The result is inconclusive: {name} is {gap} against {other} in {measure}, but {games} games are too few "
            f"to judge by. Play at least {FEWEST_TO_JUDGE}."
        )
    else:
        text = (
            f"The result is inconclusive: {name} is {gap} against {other} in {measure}, which could be the dice. "
            "More games narrow it."
        )
    return {"verdict": "inconclusive", "best": None, "text": text}


def _qualified(verdict: _Verdict, results: Sequence[Result]) -> _Verdict:
    """Say of each trial that mostly did not happen as written that its figures are not those of what was asked."""
    doubts = [f' But "{result["tried"]}" {doubt}.' for result in results if (doubt := _doubt(result))]
    return verdict | {"text": verdict["text"] + "".join(doubts)}


def _doubt(result: Result) -> str | None:
    games = result["games"]
    lacking = max([result["cut_short"], *(games - part["given"] for part in result["plan"])])
    if 2 * result["undone"] >= games:
        undone = f"was undone by the bot in {result['undone']:,} of {games:,} games"
        return f"{undone}, so its figures are those of trying it and then going back, not of keeping to it"
    if 2 * lacking >= games:
        return (
            f"could not all be played in {lacking:,} of {games:,} games, so its figures say little about it as written"
        )
    return None


def _advantage(row: Comparison, top: int) -> Estimate:
    """The lead in result number `top`, less that in the other of the pair."""
    if row["b"] == top:
        return Estimate(mean=row["mean"], low=row["low"], high=row["high"])
    low, high = (None if end is None else 0 - end for end in (row["high"], row["low"]))
    return Estimate(mean=0 - row["mean"], low=low, high=high)


def _method(trials: Sequence[Trial], games: int, stopped: bool) -> str:
    first = trials[0]
    return (
        f"{'Stopped early. ' if stopped else ''}{games:,} generated game{'s' * (games != 1)}"
        f"{' of each, sharing their dice' if len(trials) > 1 else ''}, "
        f"played by {bots_text(first.start.state.opening, first.seats)} (seed {first.seed}). Ranges are 95% intervals."
    )
