"""When and why each objective was lost."""

from collections.abc import Sequence
from statistics import fmean

from hotwash.replays.review.analysis import Analysis
from hotwash.replays.review.estimates import is_clear
from hotwash.replays.review.mistakes import Confirmed
from hotwash.replays.review.moments import headline
from hotwash.replays.review.results import LostObjective, Mistake, ObjectiveChances
from hotwash.replays.review.sampling import Outcome

SLIM = 0.25
"""An objective whose chance never reached this was not there to be lost."""

_CAUSES = {"choices": "by choices", "dice": "by the dice", "umpire": "by the umpire", "mixed": "by choices or dice"}


def changed_chances(mistake: Confirmed) -> list[ObjectiveChances]:
    pairs = list(zip(mistake.played, mistake.better, strict=True))
    return [
        {"side": aim[0], "text": aim[1], "played": _chance(mistake.played, aim), "better": _chance(mistake.better, aim)}
        for aim in sorted({aim for played, better in pairs for aim in played.met ^ better.met})
        if is_clear([(aim in better.met) - (aim in played.met) for played, better in pairs])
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
    if best < SLIM:
        found["text"] = f"It was never likely: its chance was at most {best:.0%}."
    elif not is_clear(curve.chance_change(stretch, objective)):
        found["text"] = f"Its chance faded from {best:.0%}, and no one moment stands out."
    else:
        others = {side for side in line.opening.rulebook.sides if side != objective[0]}
        single = stretch.stop - stretch.start == 1
        n, told = headline(line, found["from"], found["to"], analysis.viewer, others, single)
        turn, cause = line.state(n).turn, analysis.only_cause(stretch)
        found["n"], found["turn"], found["cause"] = n, turn, cause
        found["text"] = f"{_when(turn)}, its chance fell from {before:.0%} to {after:.0%}, {_CAUSES[cause]}. {told}"
    return found


def _chance(outcomes: Sequence[Outcome], objective: tuple[str, str]) -> float:
    return fmean(objective in one.met for one in outcomes)


def _when(turn: int) -> str:
    return f"In turn {turn}" if turn else "At set-up"
