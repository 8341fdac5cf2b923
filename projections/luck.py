"""Tests of the dice's fairness: faces against equal chances, and results against their exact odds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypedDict

from hotwash.domain.engine.rolls import owners
from hotwash.domain.events import DiceRolled, GameStarted
from hotwash.projections import statistics
from hotwash.projections.odds import chances, outcome
from hotwash.projections.phrases import rule_title, side_name

FACES_RISK, RESULTS_RISK = 0.04, 0.01
"""The chance that a fair game gets a warning of each sort, shared out among however many tests it has."""

FEWEST_FOR_A_FACE = 5
"""The chi-squared test holds once each face is expected this often."""

FEWEST_FOR_A_RULE = 20

Fairness: TypeAlias = Literal["too-few", "fair", "suspect"]


class DieLuck(TypedDict):
    """How often each face came up on one side's dice of one size and source."""

    side: str
    sides: int
    source: str
    rolls: int
    counts: list[int]
    average: float
    chi2: float
    p: float
    verdict: Fairness
    text: str


class ResultCount(TypedDict):
    """How often one result of a rule came up, against the sum of its chances."""

    result: str
    actual: int
    expected: float
    unusual: bool


class RuleLuck(TypedDict):
    """The results of one side's rolls for one rule."""

    side: str
    rule: str
    title: str
    source: str
    rolls: int
    results: list[ResultCount]
    verdict: Fairness
    text: str


class Luck(TypedDict):
    """Whether a game's dice look fair, by their faces and by each rule's results."""

    verdict: Fairness
    text: str
    warnings: list[str]
    dice: list[DieLuck]
    undone: list[DieLuck]
    rules: list[RuleLuck]


def luck(opening: GameStarted, kept: Sequence[DiceRolled], undone: Sequence[DiceRolled]) -> Luck:
    """Test the dice. `kept` are the rolls of a line, and `undone` those that were taken back."""
    dice, taken_back, rules = _faces(kept), _faces(undone), _results(opening, kept)
    judged = [die for die in dice + taken_back if die["rolls"] >= FEWEST_FOR_A_FACE * die["sides"]]
    for die in judged:
        die["verdict"] = "suspect" if die["p"] < FACES_RISK / len(judged) else "fair"
    tests = [(rule, result) for rule in rules if rule["rolls"] >= FEWEST_FOR_A_RULE for result in rule["results"]]
    for rule, result in tests:
        chance = statistics.tail_bound(result["actual"], result["expected"], rule["rolls"])
        result["unusual"] = chance < RESULTS_RISK / len(tests)
        rule["verdict"] = "suspect" if result["unusual"] or rule["verdict"] == "suspect" else "fair"
    for group, which in ((dice, ""), (taken_back, "undone ")):
        for die in group:
            die["text"] = _faces_text(opening, die, which)
    for rule in rules:
        rule["text"] = _results_text(opening, rule)
    rows: list[DieLuck | RuleLuck] = [*dice, *taken_back, *rules]
    warnings = [row["text"] for row in rows if row["verdict"] == "suspect"]
    verdict: Fairness = "suspect" if warnings else "fair" if judged or tests else "too-few"
    return {
        "verdict": verdict,
        "text": _VERDICTS[verdict],
        "warnings": warnings,
        "dice": dice,
        "undone": taken_back,
        "rules": rules,
    }


_VERDICTS = {
    "too-few": "There are too few rolls to judge the dice.",
    "fair": "The dice look fair: nothing here is more than chance would do.",
    "suspect": "Some rolls are hard to put down to chance. That is no proof: up to one fair game in twenty is warned.",
}


def _faces(rolls: Iterable[DiceRolled]) -> list[DieLuck]:
    thrown: dict[tuple[str, int, str], Counter[int]] = defaultdict(Counter)
    for roll in rolls:
        for side, sides, face in zip(owners(roll), roll.sizes, roll.faces, strict=True):
            thrown[side, sides, roll.source][face] += 1
    rows: list[DieLuck] = []
    for (side, sides, source), faces in sorted(thrown.items()):
        counts = [faces[face] for face in range(1, sides + 1)]
        chi2, p = statistics.chi_squared(counts) if any(counts) else (0.0, 1.0)
        rows.append(
            {
                "side": side,
                "sides": sides,
                "source": source,
                "rolls": faces.total(),
                "counts": counts,
                "average": statistics.mean(faces)["mean"],
                "chi2": chi2,
                "p": p,
                "verdict": "too-few",
                "text": "",
            }
        )
    return rows


def _results(opening: GameStarted, rolls: Iterable[DiceRolled]) -> list[RuleLuck]:
    """Actual and expected results for each side and rule. A roll with no table is left out."""
    made: dict[tuple[str, str, str], list[DiceRolled]] = defaultdict(list)
    for roll in rolls:
        if roll.rule and (roll.bands or roll.read in ("successes", "pairs")) and chances(roll):
            made[roll.side, roll.rule, roll.source].append(roll)
    rows: list[RuleLuck] = []
    for (side, rule, source), alike in sorted(made.items()):
        actual = Counter(map(outcome, alike))
        expected: dict[str, float] = defaultdict(float)
        for roll in alike:
            for result, chance in (chances(roll) or {}).items():
                expected[result] += float(chance)
        results: list[ResultCount] = [
            {"result": result, "actual": actual[result], "expected": times, "unusual": False}
            for result, times in expected.items()
        ]
        rows.append(
            {
                "side": side,
                "rule": rule,
                "title": rule_title(opening, rule),
                "source": source,
                "rolls": len(alike),
                "results": results,
                "verdict": "too-few",
                "text": "",
            }
        )
    return rows


def _faces_text(opening: GameStarted, row: DieLuck, which: str) -> str:
    rolls, sides, counts = row["rolls"], row["sides"], row["counts"]
    dice = f"{side_name(opening, row['side'])}, {which}{row['source']} d{sides}"
    if row["verdict"] == "too-few":
        return f"{dice}: too few to judge, with {rolls} of the {FEWEST_FOR_A_FACE * sides} needed."
    if row["verdict"] == "fair":
        return f"{dice}: fair. {rolls:,} dice averaged {row['average']:.2f}, where {(sides + 1) / 2:g} is expected."
    face = max(range(sides), key=lambda index: abs(counts[index] - rolls / sides))
    return (
        f"{dice}: suspect. The {face + 1} came up {counts[face]:,} times in {rolls:,}, "
        f"where about {rolls / sides:,.0f} are expected."
    )


def _results_text(opening: GameStarted, row: RuleLuck) -> str:
    furthest = max(row["results"], key=lambda result: (result["unusual"], abs(result["actual"] - result["expected"])))
    remark = {"too-few": "too few to judge", "fair": "within chance", "suspect": "hard to put down to chance"}
    return (
        f"{side_name(opening, row['side'])}, {row['title']} ({row['source']} dice): '{furthest['result']}' came up in "
        f"{furthest['actual']:,} of {row['rolls']:,}, against {furthest['expected']:,.1f} expected: "
        f"{remark[row['verdict']]}."
    )
