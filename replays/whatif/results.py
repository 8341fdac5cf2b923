"""One trial's result, and the words for its figures."""

from collections.abc import Mapping
from typing import TypedDict

from hotwash.domain.events import GameStarted
from hotwash.projections import statistics
from hotwash.projections.statistics import Estimate
from hotwash.replays.whatif.counts import Tally
from hotwash.replays.whatif.plan_results import PartResult, Reason, commonest
from hotwash.replays.whatif.playouts import Trial

FEWEST_TO_JUDGE = 8
"""The fewest games that get a verdict. Fewer can agree by chance, and then their interval has no width."""


class StatusEstimate(Estimate):
    """The men of a side who end the game with one casualty status."""

    side: str
    status: str


class ObjectiveEstimate(Estimate):
    """The share of games in which a side meets one objective."""

    side: str
    text: str


class HistogramBar(TypedDict):
    lead: int
    games: int


class Run(TypedDict):
    """One generated game: its number and its final lead."""

    run: int
    lead: int


class Result(TypedDict):
    """The outcome of one trial's games."""

    tried: str
    games: int
    unfinished: int
    cut_short: int
    """The games in which the bot took over before the tried words had all been played."""
    objection: str | None
    """Why it did so, the first time."""
    fault: str | None
    """The first fault in a rule, with its file and line. Such a game is unfinished."""
    lead: Estimate
    vp: dict[str, Estimate]
    wins: dict[str, Estimate]
    casualties: dict[str, Estimate]
    statuses: list[StatusEstimate]
    objectives: list[ObjectiveEstimate]
    histogram: list[HistogramBar]
    runs: dict[str, Run]
    """The `worst`, `median` and `best` games."""
    plan: list[PartResult]
    """What came of each edit and later order."""
    undone: int
    """The games in which a bot took back something that was tried."""
    undoings: list[Reason]


def measure_name(opening: GameStarted, side: str, alone: bool) -> str:
    """`lead for Blue`, or `score for Blue` if it alone scores."""
    return f"{'score' if alone else 'lead'} for {opening.rulebook.sides[side].name}"


def bots_text(opening: GameStarted, seats: Mapping[str, str]) -> str:
    sides = opening.rulebook.sides
    played = {side: bot for side, bot in seats.items() if not sides[side].automatic} or seats
    if len(bots := set(played.values())) == 1:
        return f"the {bots.pop()} bot"
    return " and ".join(f"the {bot} bot for {sides[side].name}" for side, bot in played.items())


def fault_text(fault: str) -> str:
    return f"A rule failed {fault}. Tell the rule set's author: HOTWASH_DEBUG=1 shows the traceback."


def figure(estimate: Estimate, sign: str = "") -> str:
    """An estimate as text: `51.2 (48.0 to 54.4)`. A range with nothing in it is left out."""
    mean, low, high = (f"{estimate[key] or 0:{sign}z.1f}" for key in ("mean", "low", "high"))
    return mean if low == high else f"{mean} ({low} to {high})"


def trial_result(tried: str, trial: Trial, tally: Tally) -> Result:
    book, leads = trial.start.state.opening.rulebook, tally.sample("lead")

    def mean(*measure: str) -> Estimate:
        return statistics.mean(tally.sample(*measure))

    def share(*measure: str) -> Estimate:
        return statistics.share(tally.sample(*measure)[1], tally.games)

    picks = {"worst": min(leads), "median": statistics.median(leads), "best": max(leads)}
    return {
        "tried": tried,
        "games": tally.games,
        "unfinished": tally.totals["unfinished"],
        "cut_short": tally.totals["cut_short"],
        "objection": tally.objection,
        "fault": tally.fault.message if tally.fault else None,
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
        "plan": [tally.parts[index].result(part) for index, part in enumerate(trial.parts)],
        "undone": tally.totals["undone"],
        "undoings": commonest(tally.undoings),
    }
