"""When and why each objective was lost."""

from collections.abc import Sequence
from statistics import fmean

from hotwash.replays.review.analysis import Analysis
from hotwash.replays.review.curve import Stretch
from hotwash.replays.review.estimates import is_clear
from hotwash.replays.review.mistakes import Confirmed
from hotwash.replays.review.moments import consequences_end, headline
from hotwash.replays.review.results import LostObjective, Mistake, ObjectiveChances
from hotwash.replays.review.sampling import Outcome
from hotwash.replays.whatif.results import FEWEST_TO_JUDGE

SLIM = 0.25
"""An objective whose chance never reached this was not there to be lost."""

_CAUSES = {"choices": "by choices", "dice": "by the dice", "umpire": "by the umpire", "mixed": "by choices or dice"}


def changed_chances(mistake: Confirmed) -> list[ObjectiveChances]:
    return [
        {"side": aim[0], "text": aim[1], "played": _chance(mistake.played, aim), "better": _chance(mistake.better, aim)}
        for aim in mistake.objectives()
    ]


def lost_objective(analysis: Analysis, objective: tuple[str, str], mistakes: Sequence[Mistake]) -> LostObjective:
    """It is put down to a mistake if one cost it at least half as much as the worst stretch of the curve did."""
    curve, line = analysis.curve, analysis.line
    chances = {mark: _chance(outcomes, objective) for mark, outcomes in curve.outcomes.items()}
    stretch = min(curve.stretches(), key=lambda one: (fmean(curve.chance_change(one, objective)), -one.start))
    before, after = chances[stretch.start], chances[stretch.stop]
    found: LostObjective = {
        "side": objective[0],
        "objective": objective[1],
        "from": curve.events[stretch.start],
        "to": curve.events[stretch.stop],
        "n": None,
        "turn": None,
        "before": before,
        "after": after,
        "cause": None,
        "text": "",
    }
    costs = [(aim, one) for one in mistakes for aim in one["objectives"] if (aim["side"], aim["text"]) == objective]
    if costs:
        aim, mistake = max(costs, key=lambda pair: pair[0]["better"] - pair[0]["played"])
        if aim["better"] - aim["played"] >= (before - after) / 2:
            found["from"], found["to"], found["cause"] = mistake["at"], mistake["n"], "choices"
            found["n"], found["turn"] = mistake["n"], mistake["turn"]
            found["before"], found["after"] = aim["better"], aim["played"]
            found["text"] = (
                f"{_when(mistake['turn'])}, a mistake left it a chance of {aim['played']:.0%}, where the better order "
                f"had {aim['better']:.0%}. {mistake['played_order']['text']}"
            )
            return found
    best = max(chances.values())
    if curve.games < FEWEST_TO_JUDGE:
        found["text"] = "Too few games were played to say when it was lost."
    elif best < SLIM:
        found["text"] = f"It was never likely: its chance was at most {best:.0%}."
    elif not is_clear(curve.chance_change(stretch, objective)):
        found["text"] = f"Its chance fell from {best:.0%}, and no one moment stands out."
    else:
        others = {side for side in line.opening.rulebook.sides if side != objective[0]}
        single = stretch.stop - stretch.start == 1
        n, told = headline(line, found["from"], found["to"], analysis.viewer, others, single)
        turn, cause = line.state(n).turn, analysis.only_cause(stretch)
        found["n"], found["turn"], found["cause"] = n, turn, cause
        when = _when(turn)
        if not single:  # the weightiest event of a stretch may have nothing to do with the objective
            first, last = (line.state(end).turn for end in (found["from"] + 1, found["to"]))
            when = _when(last) if first == last else f"By turn {last}" if not first else f"In turns {first} to {last}"
            told = "It was not traced to one event."
            if rolls := _deciding_rolls(analysis, stretch, objective[0]):
                n, story = headline(
                    line, rolls[0] - 1, consequences_end(line, rolls[-1]), analysis.viewer, others, True
                )
                found["n"], found["turn"], told = n, line.state(n).turn, f"The worst roll then: {story}"
        found["text"] = f"{when}, its chance fell from {before:.0%} to {after:.0%}, {_CAUSES[cause]}. {told}"
    return found


def _deciding_rolls(analysis: Analysis, stretch: Stretch, side: str) -> tuple[int, ...]:
    """The run of rolls that alone was worth half of the side's fall in a stretch, if any was."""
    curve = analysis.curve
    sign, fall = 1 if side == curve.side else -1, fmean(curve.change(stretch, side))
    worths = [(sign * one.worth["mean"], one.rolls) for one in analysis.luck if one.rolls[0] in curve.span(stretch)]
    worth, rolls = min(worths, default=(0, ()))
    return rolls if worth <= fall / 2 < 0 else ()


def _chance(outcomes: Sequence[Outcome], objective: tuple[str, str]) -> float:
    return fmean(objective in one.met for one in outcomes)


def _when(turn: int) -> str:
    return f"In turn {turn}" if turn else "At set-up"
