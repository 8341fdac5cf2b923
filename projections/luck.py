"""Tests of the dice's fairness: faces against equal chances, and results against their exact odds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TypedDict

from hotwash.domain.appearance import VASSAL
from hotwash.domain.events import DiceRolled
from hotwash.projections import statistics
from hotwash.projections.face_counts import DieLuck, Faces, Fairness, PlayerLuck, Rolls, by_player, by_side
from hotwash.projections.odds import chances, outcome
from hotwash.projections.phrases import rule_title

FACES_RISK, RESULTS_RISK = 0.04, 0.01
"""The chance that a fair game gets a warning of each sort, shared out among however many tests it has."""

FEWEST_FOR_A_FACE = 5
"""The chi-squared test holds once each face is expected this often."""

FEWEST_FOR_A_RULE = 20

UNPROVED = "Imported dice cannot be proved, since anyone can change a log or make it again."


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
    """Whether the dice of some games look fair, by their faces and by each rule's results."""

    verdict: Fairness
    text: str
    warnings: list[str]
    dice: list[DieLuck]
    undone: list[DieLuck]
    rules: list[RuleLuck]
    players: list[PlayerLuck]
    buttons: list[PlayerLuck]
    games: int
    sides: dict[str, str]
    """The name of each."""
    caution: str | None


def luck(games: Sequence[Rolls], name: Callable[[str], str] = str) -> Luck:
    """Test the dice of some games together. Sides and rules are matched by id, and players and buttons by name."""
    names = {side: about.name for game in games[::-1] for side, about in game.opening.rulebook.sides.items()}
    kept = [roll for game in games for roll in game.kept]
    dice, taken_back = by_side(kept), by_side(roll for game in games for roll in game.undone)
    players, buttons = by_player(games, by_button=False), by_player(games, by_button=True)
    rules = _results(games)
    judged = _judge_faces([*dice, *taken_back, *players, *buttons], many=bool(players) or len(games) > 1)
    judged += _judge_results(rules)
    for group, which in ((dice, ""), (taken_back, "undone ")):
        for die in group:
            die["text"] = _faces_text(f"{names.get(die['side'], die['side'])}, {which}{die['source']}", die)
    for own in players + buttons:
        own["text"] = _faces_text(f"{own['player']}," + (f" button {own['button']}," if own["button"] else ""), own)
    for rule in rules:
        rule["text"] = _results_text(names.get(rule["side"], rule["side"]), rule, name)
    # The same dice count for a player, his button and his side, and are warned of once.
    warned = {(row["player"], row["sides"]) for row in players if row["verdict"] == "suspect"}
    rows: list[Faces | RuleLuck] = [*players, *(b for b in buttons if (b["player"], b["sides"]) not in warned)]
    rows += [*([] if warned and all(roll.player for roll in kept) else dice), *taken_back, *rules]
    warnings = [row["text"] for row in rows if row["verdict"] == "suspect"]
    verdict: Fairness = "suspect" if warnings else "fair" if judged else "too-few"
    return {
        "verdict": verdict,
        "text": _VERDICTS[verdict],
        "warnings": warnings,
        "dice": dice,
        "undone": taken_back,
        "rules": rules,
        "players": players,
        "buttons": buttons,
        "games": len(games),
        "sides": names,
        "caution": UNPROVED if any(game.opening.ruleset == VASSAL for game in games) else None,
    }


def _judge_faces(rows: Sequence[Faces], *, many: bool) -> int:
    """Give a verdict to each row that has dice enough, and count those."""
    judged = [row for row in rows if row["rolls"] >= FEWEST_FOR_A_FACE * row["sides"]]
    for row in judged:
        risk = FACES_RISK / len(judged)
        # Shared among a club the risk is tiny, and that far out Pearson's test alone is too ready to accuse.
        suspect = row["p"] < risk and (not many or statistics.g_test(row["counts"]) < risk)
        row["verdict"] = "suspect" if suspect else "fair"
    return len(judged)


def _judge_results(rules: Sequence[RuleLuck]) -> int:
    tests = [(rule, result) for rule in rules if rule["rolls"] >= FEWEST_FOR_A_RULE for result in rule["results"]]
    for rule, result in tests:
        chance = statistics.tail_bound(result["actual"], result["expected"], rule["rolls"])
        result["unusual"] = chance < RESULTS_RISK / len(tests)
        rule["verdict"] = "suspect" if result["unusual"] or rule["verdict"] == "suspect" else "fair"
    return len(tests)


_VERDICTS = {
    "too-few": "There are too few rolls to judge the dice.",
    "fair": "The dice look fair: nothing here is more than chance would do.",
    "suspect": "Some rolls are hard to put down to chance. That is no proof: up to one fair game in twenty is warned.",
}


def _results(games: Sequence[Rolls]) -> list[RuleLuck]:
    """Actual and expected results for each side and rule. A roll with no table is left out."""
    made: dict[tuple[str, str, str, str], list[DiceRolled]] = defaultdict(list)
    for opening, rolls, _ in games:
        for roll in rolls:
            if roll.rule and (roll.bands or roll.read in ("successes", "pairs")) and chances(roll):
                made[roll.side, roll.rule, roll.source, rule_title(opening, roll.rule)].append(roll)
    rows: list[RuleLuck] = []
    for (side, rule, source, title), alike in sorted(made.items()):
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
                "title": title,
                "source": source,
                "rolls": len(alike),
                "results": results,
                "verdict": "too-few",
                "text": "",
            }
        )
    return rows


def _faces_text(whose: str, row: Faces) -> str:
    rolls, sides, counts = row["rolls"], row["sides"], row["counts"]
    dice = f"{whose} d{sides}"
    if row["verdict"] == "too-few":
        return f"{dice}: too few to judge, with {rolls} of the {FEWEST_FOR_A_FACE * sides} needed."
    if row["verdict"] == "fair":
        return f"{dice}: fair. {rolls:,} dice averaged {row['average']:.2f}, where {(sides + 1) / 2:g} is expected."
    face = max(range(sides), key=lambda index: abs(counts[index] - rolls / sides))
    return (
        f"{dice}: suspect. The {face + 1} came up {counts[face]:,} times in {rolls:,}, "
        f"where about {rolls / sides:,.0f} are expected."
    )


def _results_text(side: str, row: RuleLuck, name: Callable[[str], str]) -> str:
    furthest = max(row["results"], key=lambda result: (result["unusual"], abs(result["actual"] - result["expected"])))
    remark = {"too-few": "too few to judge", "fair": "within chance", "suspect": "hard to put down to chance"}
    return (
        f"{side}, {row['title']} ({row['source']} dice): '{name(furthest['result'])}' came up in "
        f"{furthest['actual']:,} of {row['rolls']:,}, against {furthest['expected']:,.1f} expected: "
        f"{remark[row['verdict']]}."
    )
