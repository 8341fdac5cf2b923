"""Playing several trials side by side, and what they showed, as plain data with a verdict in plain words."""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import Any

from hotwash.domain.errors import Refused
from hotwash.domain.events import GameStarted
from hotwash.projections import statistics
from hotwash.projections.statistics import RISK, Estimate
from hotwash.replays.whatif.counts import Tallies, Tally, Tallying
from hotwash.replays.whatif.runner import Runner

MOST_TRIALS = 24
FEWEST_TO_JUDGE = 8
"""A handful of games can agree by chance, and then their interval has no width at all."""


def check_trials(count: int) -> None:
    if count > MOST_TRIALS:
        raise Refused(f"That is {count:,} things to compare, and the limit is {MOST_TRIALS}.")


def findings(work: Tallying, names: Sequence[str], games: int, runner: Runner | None) -> dict[str, Any]:
    began, tallies, first = perf_counter(), work.nothing(), work.trials[0]
    for batch in (runner or Runner()).results(work, games, len(work.trials)):
        tallies.absorb(batch)
    opening, played = first.start.state.opening, tallies.each[0].games
    results = [
        {"tried": name} | _result(trial.start.state.opening, tally)
        for name, trial, tally in zip(names, work.trials, tallies.each, strict=True)
    ]
    alone = all(set(t.sample("points", s)) == {0} for t in tallies.each for (s,) in t.named("points") if s != work.side)
    found = {
        "games": played,
        "stopped": played < games,
        "seed": first.seed,
        "bots": dict(first.seats),
        "side": work.side,
        "measure": measure_name(opening, work.side, alone),
        "results": results,
        "comparisons": _comparisons(tallies),
        "rolls": sum(tally.totals["rolls"] for tally in tallies.each),
        "orders": sum(tally.totals["orders"] for tally in tallies.each),
    }
    return found | _verdict(found) | {"method": _method(opening, found), "seconds": perf_counter() - began}


def measure_name(opening: GameStarted, side: str, alone: bool) -> str:
    """A side's lead is just its score where nobody else scores."""
    return f"{'score' if alone else 'lead'} for {opening.rulebook.sides[side].name}"


def bots_text(opening: GameStarted, seats: Mapping[str, str]) -> str:
    sides = opening.rulebook.sides
    played = {side: bot for side, bot in seats.items() if not sides[side].automatic} or seats
    if len(bots := set(played.values())) == 1:
        return f"the {bots.pop()} bot"
    return " and ".join(f"the {bot} bot for {sides[side].name}" for side, bot in played.items())


def figure(estimate: Estimate, sign: str = "") -> str:
    """`51.2 (48.0 to 54.4)`."""
    mean, low, high = (f"{estimate[key] or 0:{sign}z.1f}" for key in ("mean", "low", "high"))
    return mean if estimate["low"] is None else f"{mean} ({low} to {high})"


def _result(opening: GameStarted, tally: Tally) -> dict[str, Any]:
    book, leads = opening.rulebook, tally.sample("lead")

    def mean(*measure: str) -> Estimate:
        return statistics.mean(tally.sample(*measure))

    def share(*measure: str) -> Estimate:
        return statistics.share(tally.sample(*measure)[1], tally.games)

    picks = {"worst": min(leads), "median": statistics.median(leads), "best": max(leads)}
    return {
        "games": tally.games,
        "unfinished": tally.totals["unfinished"],
        "cut_short": tally.totals["cut_short"],
        "objection": tally.objection,
        "lead": mean("lead"),
        "vp": {side: mean("points", side) for side in book.sides},
        "wins": {side: share("wins", side) for side in book.sides},
        "casualties": {side: mean("casualties", side) for side in book.sides},
        "statuses": [
            {"side": side, "status": status, **mean("status", side, status)}
            for side in book.sides
            for status in book.statuses
            if ("status", side, status) in tally.samples
        ],
        "objectives": [
            {"side": side, "text": text, **share("objective", side, text)} for side, text in tally.named("objective")
        ],
        "histogram": [{"lead": value, "games": leads[value]} for value in sorted(leads)],
        "runs": {name: {"run": tally.first_run[value], "lead": value} for name, value in picks.items()},
    }


def _comparisons(tallies: Tallies) -> list[dict[str, Any]]:
    """The risk is shared among the pairs, so that trying more things makes no false winner likelier."""
    rows = []
    for (a, b), sample in tallies.differences.items():
        estimate = statistics.mean(sample, RISK / len(tallies.differences))
        clear = sample.total() >= FEWEST_TO_JUDGE and statistics.excludes_zero(estimate)
        rows.append({"a": a, "b": b, **estimate, "clear": clear, "same": sample[0]})
    return rows


def _verdict(found: Mapping[str, Any]) -> dict[str, Any]:
    results, measure = found["results"], found["measure"]
    if len(results) == 1:
        text = f"Expect a final {measure} of {figure(results[0]['lead'])}."
        return {"verdict": "estimate", "best": None, "text": text}
    top = max(range(len(results)), key=lambda index: results[index]["lead"]["mean"])
    against = {row["a"] + row["b"] - top: row for row in found["comparisons"] if top in (row["a"], row["b"])}
    close = [index for index, row in against.items() if not row["clear"]]
    second = max(close or against, key=lambda index: results[index]["lead"]["mean"])
    gap = figure(_turned(against[second], top), "+")
    name, other = (f'"{results[index]["tried"]}"' for index in (top, second))
    if not close:
        text = f"{name} gives the best {measure}: {gap} against {other}."
        return {"verdict": "clear", "best": top, "text": text}
    if against[second]["same"] == found["games"] >= FEWEST_TO_JUDGE:
        text = f"The result is inconclusive: {name} and {other} gave the same {measure} in every game."
    else:
        text = (
            f"The result is inconclusive: {name} is {gap} against {other} in {measure}, which could be the dice. "
            "More games narrow it."
        )
    return {"verdict": "inconclusive", "best": None, "text": text}


def _turned(row: Mapping[str, Any], top: int) -> Estimate:
    """A comparison from the side of one of its pair."""
    if row["b"] == top:
        return Estimate(mean=row["mean"], low=row["low"], high=row["high"])
    low, high = (None if row[end] is None else 0 - row[end] for end in ("high", "low"))
    return Estimate(mean=0 - row["mean"], low=low, high=high)


def _method(opening: GameStarted, found: Mapping[str, Any]) -> str:
    games, several = found["games"], len(found["results"]) > 1
    return (
        f"{'Stopped early. ' if found['stopped'] else ''}{games:,} generated game{'s' * (games != 1)}"
        f"{' of each, sharing their dice' if several else ''}, played by {bots_text(opening, found['bots'])} "
        f"(seed {found['seed']}). Ranges are 95% intervals."
    )
