"""The review of a played game: its mistakes, its luck, its lost objectives, and a ledger of the result."""

from itertools import takewhile

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Refused
from hotwash.projections.statistics import interval
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.review import luck
from hotwash.replays.review.analysis import Analysis, OnCurve
from hotwash.replays.review.candidates import best_fit
from hotwash.replays.review.estimates import estimate
from hotwash.replays.review.ledger import account, main_cause, verdict_headline, verdict_text
from hotwash.replays.review.mistakes import LEAST_GAIN, Confirmed
from hotwash.replays.review.moments import consequences_end, headline
from hotwash.replays.review.objectives import changed_chances, lost_objective
from hotwash.replays.review.results import Effort, Mistake, Review, RollWorth
from hotwash.replays.review.wording import check_judged, effort, shown_order
from hotwash.replays.whatif.playouts import SEED, check_games
from hotwash.replays.whatif.runner import Runner

BUDGET = 1_000
MOST_BUDGET = 100_000
ROLLS = 3
"""How many of the luckiest are named, and of the unluckiest."""
NAMING = 0.01
"""The share of the budget for weighing each of those two lists."""


def review(
    line: Line,
    side: str | None = None,
    *,
    scored_for: str | None = None,
    games: int = BUDGET,
    seed: int = SEED,
    runner: Runner | None = None,
    on_curve: OnCurve | None = None,
) -> Review:
    """Review a line as `side` knew it, in the time of so many whole `games`. `on_curve` gets a rough curve early."""
    check_games(games, MOST_BUDGET)
    check_judged(line)
    analysis = Analysis(line, side, scored_for, (), seed, runner or Runner())
    curve = analysis.curve
    if not curve.moments:
        raise Refused("Nothing has been ordered or rolled yet, so there is nothing to review.")
    curve.begin()
    analysis.run(games, on_curve=on_curve)
    luckiest, unluckiest = (_notable_rolls(analysis, sign, games) for sign in (1, -1))
    mistakes = [_mistake(line, confirmed) for confirmed in analysis.mistakes]
    found = account(analysis)
    verdict, spent = main_cause(analysis, found), effort_of(analysis)
    return {
        **spent,
        "over": line.state().over,
        "verdict": verdict,
        "headline": verdict_headline(analysis, verdict),
        "text": verdict_text(analysis, found, verdict, spent["measure"]),
        "mistakes": mistakes,
        "ledger": found.ledger(),
        "curve": curve.points(),
        "luckiest": luckiest,
        "unluckiest": unluckiest,
        "objectives": [lost_objective(analysis, objective, mistakes) for objective in analysis.lost],
        "spread": curve.spread,
        "orders": analysis.orders,
        "games": curve.games,
        "caveat": line.referee.scenario.bot_caveat(),
    }


def effort_of(analysis: Analysis) -> Effort:
    curve, detail = analysis.curve, f"{analysis.curve.games:,} from each mark"
    return effort(curve.line, curve.viewer, curve.side, curve.seats, curve.seed, curve.sampler, analysis.began, detail)


def _mistake(line: Line, confirmed: Confirmed) -> Mistake:
    found, position = confirmed.found, confirmed.position
    n, side = found.decision.n, found.decision.side
    low, gain, high = interval(estimate(confirmed.gains()))
    real = list(takewhile(lambda event: not isinstance(event, ev.StepEnded), line.events[n - 1 :]))
    played, better = (best_fit(line.referee, position, words) for words in (found.played, found.better))
    asked = look_ahead(line, n - 1).question
    return {
        "n": n,
        "turn": line.state(n).turn,
        "side": side,
        "as": position.start.redeal,
        "at": n - 1,
        "question": asked.prompt if isinstance(asked, Choice) else "",
        "played": " ".join(played.words if played.objection else found.played),
        "better": " ".join(found.better),
        "gain": gain,
        "low": low,
        "high": high,
        "games": len(confirmed.played),
        "played_order": shown_order(line, n - 1, side, len(found.decision.continued), real),
        "better_order": shown_order(line, n - 1, side, len(found.better), better.events),
        "objectives": changed_chances(confirmed),
        "repeats": confirmed.repeats,
    }


def _notable_rolls(analysis: Analysis, sign: int, budget: int) -> list[RollWorth]:
    """The best rolls, or with a sign of -1 the worst. The few runs that stand out are weighed again, roll by roll."""
    curve, line = analysis.curve, analysis.line
    runs = sorted(analysis.luck, key=lambda one: -sign * one.worth["mean"])[: ROLLS + 1]
    rolls = [(n,) for run in runs for n in run.rolls]
    samples = luck.samples_within(NAMING * budget, curve, len(rolls))
    weighed = luck.measure(curve, rolls, analysis.models, samples, closely=True)
    found: list[RollWorth] = []
    for (n,), worth in sorted(weighed, key=lambda one: -sign * one.worth["mean"])[:ROLLS]:
        roll, (low, mean, high) = line.events[n - 1], interval(worth)
        notable = min(sign * low, sign * high) > 0 and abs(mean) >= LEAST_GAIN * curve.spread
        if notable and isinstance(roll, ev.DiceRolled | ev.CardDrawn):
            gainers = {side for side in line.opening.rulebook.sides if (side == curve.side) == (sign > 0)}
            _, text = headline(line, n - 1, consequences_end(line, n), analysis.viewer, gainers, single=True)
            found.append({"n": n, "turn": line.state(n).turn, "side": roll.side, "text": text, "worth": mean})
    return found
