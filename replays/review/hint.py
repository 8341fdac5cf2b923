"""The best orders in a position, and the rating of any one, using only what the side to move knew."""

from dataclasses import replace
from time import perf_counter
from typing import TypeGuard

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice, Question
from hotwash.domain.errors import Refused, quoted
from hotwash.projections.statistics import RISK
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.words import split
from hotwash.replays.review.candidates import Attempt, best_fit
from hotwash.replays.review.estimates import estimate, is_clear
from hotwash.replays.review.results import Hint, RatedOrder, Rating
from hotwash.replays.review.sampling import Sampler, gains, outcome
from hotwash.replays.review.screening import decisions, position_of
from hotwash.replays.review.search import BUDGET, FINALISTS, Contender, game_length, search
from hotwash.replays.review.wording import check_judged, effort, shown_order
from hotwash.replays.whatif.players import assign_bots
from hotwash.replays.whatif.playouts import SEED, Trial, check_games
from hotwash.replays.whatif.results import figure
from hotwash.replays.whatif.runner import Runner

MOST_BUDGET = 10_000
RATING_GAMES = 32

_VERDICTS = {
    "best": "As good as any that was found",
    "better": "Better",
    "unclear": "No clear difference",
    "worse": "Worse",
}


def hint(
    line: Line,
    n: int,
    side: str | None = None,
    *,
    games: int = BUDGET,
    seed: int = SEED,
    runner: Runner | None = None,
) -> Hint:
    """Search for the first order that is due after event `n`, in the time of so many whole `games`."""
    began, sampler = perf_counter(), Sampler(runner or Runner())
    check_games(games, MOST_BUDGET)
    check_judged(line)
    side = line.playing_side(side)
    later = (one.n - 1 for one in decisions(line, side) if one.n > n)
    n = n if _is_due(look_ahead(line, n).question, side) else next(later, n)
    ahead = look_ahead(line, n)
    question, seats = ahead.question, assign_bots(line.opening)
    if question is None:
        raise Refused(f"The game is over at event {n}. Give an earlier position, such as the start of a turn.")
    if not _is_due(question, side):
        whose = f" of {line.opening.rulebook.sides[side].name}" if side else ""
        raise Refused(f"No order{whose} is due just after event {n}, so there is nothing to hint at.")
    asked = Line(line.name, line.stream, [*line.events[:n], *ahead.events], [])
    position = position_of(asked, len(asked) + 1, question.side, seats, seed)
    sampler.length = game_length(line.referee, line.opening, games)
    found = search(line.referee, position, question.allows, games, sampler)
    if not found:
        raise Refused(f"No order can be searched for just after event {n}: the question is about the real table.")
    orders = [_rated(asked, len(asked), question.side, one) for one in found if question.allows(one.order.words[0])]
    if not orders:
        raise Refused(f"The action at event {n} depends on secrets, so it cannot be played again to search it.")
    clear, each = found[0].is_clearly_better(RISK / FINALISTS), len(found[0].outcomes)
    spent = effort(asked, question.side, question.side, seats, seed, sampler, began, f"{each:,} of each order shown")
    # Of orders that gain nothing in any game, the bot's own is the first.
    words = next(" ".join(one.order.words) for one in found if not any(one.gains))
    own = next((order for order in orders if order["words"] == words), None)
    text = "No order was clearly better than the sensible bot's."
    if own:
        text = f"{own['text']} That is the sensible bot's order, and no other was clearly better."
    if clear:
        text = f"{orders[0]['text']} That gains {figure(orders[0]['gain'], '+')} on the sensible bot's order."
    return {
        **spent,
        "n": n,
        "question": question.prompt,
        "orders": orders,
        "own": words if own else None,
        "clear": clear,
        "games": each,
        "text": text,
    }


def rate(
    line: Line,
    at: int,
    words: str,
    side: str | None = None,
    *,
    better: str | None = None,
    games: int = RATING_GAMES,
    seed: int = SEED,
    runner: Runner | None = None,
) -> Rating:
    """Play `games` games of an order, of the one that was given just after event `at`, and of a mistake's `better`."""
    began, sampler, seats = perf_counter(), Sampler(runner or Runner()), assign_bots(line.opening)
    check_games(games, MOST_BUDGET)
    check_judged(line)
    side = line.playing_side(side)
    own_only = side if side and line.state().has_secrets else None
    decision = next((one for one in decisions(line, own_only) if one.n == at + 1), None)
    if decision is None:
        raise Refused(f"No order that can be judged was given just after event {at}. Use the `at` of a mistake.")
    mover, position = decision.side, position_of(line, decision.n, decision.side, seats, seed)
    order = _checked(line, position, at, words)
    compared = [order.words, decision.words, *([_checked(line, position, at, better).words] if better else [])]
    trials = [replace(position, words=one) for one in compared]
    columns = sampler.play(trials, range(1, games + 1), len(trials))
    tried, played, *best = columns if columns[0] else [[outcome(line.referee, trial, 1)] for trial in trials]
    rated = _rated(line, at, mover, Contender(order, tried, gained := gains(played, tried, mover)))
    short = gains(best[0], tried, mover) if best else None
    rating: Rating = {
        **effort(line, mover, mover, seats, seed, sampler, began, f"{len(tried):,} of each order", at),
        "at": at,
        "order": rated,
        "against_better": estimate(short) if short else None,
        "verdict": "unclear" if not is_clear(gained) else "better" if sum(gained) > 0 else "worse",
        "games": len(tried),
        "text": "",
    }
    if rating["verdict"] == "better" and short and not (is_clear(short) and sum(short) < 0):
        rating["verdict"] = "best"
    rating["text"] = f"{_VERDICTS[rating['verdict']]}: {figure(rated['gain'], '+')} on the order that was given."
    return rating


def _checked(line: Line, position: Trial, at: int, words: str) -> Attempt:
    """Typed words as one order. What follows a roll need fit only some dice."""
    order = best_fit(line.referee, position, split(words))
    if order.objection or not (split(words) and order.words):
        raise Refused(f"{quoted(words)} is not one order for just after event {at}. {order.objection or ''}".strip())
    if any(isinstance(event, ev.DiceRolled | ev.CardDrawn) and event.source == "typed" for event in order.events):
        raise Refused("An order is rated over all the dice that could fall. Leave the faces out.")
    return order


def _is_due(question: Question | None, side: str | None) -> TypeGuard[Choice]:
    return isinstance(question, Choice) and side in (None, question.side)


def _rated(line: Line, at: int, side: str, contender: Contender) -> RatedOrder:
    order, value = contender.order, estimate(one.leads[side] for one in contender.outcomes)
    return {
        "words": " ".join(order.words),
        "value": value["mean"],
        "low": value["low"],
        "high": value["high"],
        "gain": estimate(contender.gains),
        **shown_order(line, at, side, len(order.words), order.events),
    }
