"""The way from the expected result to the real one, and the verdict that it carries."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from hotwash.projections.statistics import Estimate, interval, margin_of
from hotwash.replays.review.analysis import Analysis
from hotwash.replays.review.curve import Stretch
from hotwash.replays.review.estimates import around, estimate, negative, total
from hotwash.replays.review.results import Ledger, MainCause
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE, figure

LEAST_CAUSE = 0.25
"""In standard deviations of the final lead. Less than this decided nothing."""

HEADLINES = {
    "choices": "It was the plan.",
    "dice": "It was the dice.",
    "both": "The plan counted, and so did the dice.",
    "inconclusive": "Plan or dice? It is inconclusive.",
}


class Account(NamedTuple):
    """The ledger, with intervals."""

    expected: Estimate
    choices: Estimate
    dice: Estimate
    umpire: Estimate
    unexplained: float
    final: Estimate
    foreseen: float
    """The part of `choices` that `expected` allows for already, since the bot would make those mistakes too."""

    def ledger(self) -> Ledger:
        return {
            "expected": self.expected["mean"],
            "choices": self.choices["mean"],
            "dice": self.dice["mean"],
            "umpire": self.umpire["mean"],
            "unexplained": self.unexplained,
            "final": self.final["mean"],
        }


def account(analysis: Analysis) -> Account:
    curve = analysis.curve
    expected, final = curve.point(0), curve.point(curve.first_marks[-1])
    edits = [stretch for stretch in curve.stretches() if analysis.only_cause(stretch) == "umpire"]
    umpire = total([estimate(curve.change(stretch)) for stretch in edits])
    choices, dice, foreseen = analysis.choices(analysis.mistakes), _dice(analysis), 0.0
    # The curve falls as soon as the dice lead to where the bot would err. Such a fall is the mistake's, not the dice's.
    for mistake in (mistake for mistake in analysis.mistakes if mistake.found.shared):
        cost = analysis.choices([mistake])["mean"]
        refund = sorted((0, cost, dice["mean"]))[1]
        dice, foreseen = around(dice["mean"] - refund, margin_of(dice)), foreseen + cost - refund
    rest = final["mean"] - sum(part["mean"] for part in (expected, choices, dice, umpire))
    return Account(expected, choices, dice, umpire, rest, final, foreseen)


def _dice(analysis: Analysis) -> Estimate:
    """While every order is the bot's own, only the dice move the curve, and it weighs them better than the model."""
    curve = analysis.curve
    if analysis.sampler.stopped and not analysis.luck:
        return total([])

    def as_the_bot_would(stretch: Stretch) -> bool:
        cause = analysis.only_cause(stretch)
        return cause == "dice" or (cause == "choices" and analysis.deviations.isdisjoint(curve.span(stretch)))

    stretches = (Stretch(*pair) for pair in pairwise(curve.first_marks))
    mark = max((stretch.stop for stretch in takewhile(as_the_bot_would, stretches)), default=0)
    opening = [curve.point(mark), negative(curve.point(0))] if mark else []
    return total([*opening, analysis.dice(range(curve.events[mark] + 1, len(curve.line) + 1))])


def main_cause(analysis: Analysis, found: Account) -> MainCause:
    """A cause counts only if, at its least, it outweighs what is unexplained. Of two, the smaller alone does not."""
    if analysis.sampler.stopped or analysis.curve.games < FEWEST_TO_JUDGE:
        return "inconclusive"
    doubt = _doubt(analysis, found)
    choices, dice = (interval(part) for part in (found.choices, found.dice))
    chosen, rolled = (low > doubt or high < -doubt for low, _, high in (choices, dice))
    if chosen and rolled:
        return "both"
    if abs(choices[1]) >= abs(dice[1]):
        return "choices" if chosen else "inconclusive"
    return "dice" if rolled else "inconclusive"


def _doubt(analysis: Analysis, found: Account) -> float:
    """The points that a cause must outweigh."""
    return max(abs(found.unexplained + found.foreseen), LEAST_CAUSE * analysis.curve.spread)


def verdict_headline(analysis: Analysis, verdict: MainCause) -> str:
    """The verdict in a few words. A search that was stopped has none."""
    return "" if analysis.sampler.stopped else HEADLINES[verdict]


def verdict_text(analysis: Analysis, found: Account, verdict: MainCause, measure: str) -> str:
    over, count = analysis.line.state().over, sum(not mistake.repeats for mistake in analysis.mistakes)
    now = f"It ended at {found.final['mean']:.0f}" if over else f"That is now {figure(found.final)}"
    summary = f"At the start, the bots would expect a final {measure} of {figure(found.expected)}. {now}."
    if analysis.sampler.stopped:
        return f"{summary} It was stopped before choices and dice were told apart."
    chosen = "No mistake was confirmed"
    if count:
        chosen = f"{'One mistake was' if count == 1 else f'{count} mistakes were'} worth {figure(found.choices, '+')}"
    edits = f" The umpire's edits were worth {figure(found.umpire, '+')}." if found.umpire["mean"] else ""
    if analysis.curve.games < FEWEST_TO_JUDGE:
        return f"{HEADLINES[verdict]} {summary} {chosen}. Too few games were played for a verdict."
    text = f"{HEADLINES[verdict]} {summary} {chosen}, and the dice were worth {figure(found.dice, '+')}.{edits}"
    return f"{text} {_why_inconclusive(analysis, found)}" if verdict == "inconclusive" else text


def _why_inconclusive(analysis: Analysis, found: Account) -> str:
    doubt = _doubt(analysis, found)
    spread = analysis.curve.spread
    since = "so much is unexplained" if doubt > LEAST_CAUSE * spread else f"results here vary by about {spread:.0f}"
    return f"A verdict needs the mistakes or the dice to be clearly worth over {doubt:.1f} points, since {since}."
