"""Prints odds and luck: plain words first, then the figures."""

from collections.abc import Sequence

from hotwash.adapters.terminal.screen import heading, say, table
from hotwash.domain.events import GameStarted
from hotwash.projections.luck import DieLuck, Luck, RuleLuck
from hotwash.projections.odds import percent
from hotwash.replays.disputes.chances import Odds

MOST_FACES = 20
MOST_RESULTS = 8
LONGEST_FRACTION = 20


def show_odds(found: Odds) -> None:
    say((found["text"], "bold"))
    table(
        ("Result", "Chance>", "Exactly>", ""),
        (
            (
                row["name"],
                percent(row["chance"]),
                row["fraction"] if len(row["fraction"]) <= LONGEST_FRACTION else None,
                " ".join(filter(None, (row["text"], "(This came up.)" if row["came_up"] else None))),
            )
            for row in found["results"]
        ),
    )


def show_luck(opening: GameStarted, found: Luck, every: bool) -> None:
    say((found["text"], "bold"))
    for warning in found["warnings"]:
        say((warning, "yellow"))
    _show_faces(opening, "Faces", found["dice"])
    _show_faces(opening, "Faces that were undone", found["undone"])
    rules = [row for row in found["rules"] if every or row["verdict"] != "too-few"]
    if rules:
        heading("Results by rule: what came up (and what was expected)")
        table(
            ("Side", "Rule", "Dice", "Rolls>", "Verdict", "Results"),
            ((_name(opening, r), r["title"], r["source"], r["rolls"], _verdict(r), _results(r)) for r in rules),
        )
    if hidden := len(found["rules"]) - len(rules):
        say((f"Rules with too few rolls to judge: {hidden}. --all lists them.", "dim"))


def _show_faces(opening: GameStarted, title: str, rows: Sequence[DieLuck]) -> None:
    if rows:
        heading(title)
        table(
            ("Side", "Dice", "Thrown>", "Verdict", "Average>", "Chi-squared>", "p>", "Ones, twos, ..."),
            (
                (
                    _name(opening, row),
                    f"{row['source']} d{row['sides']}",
                    row["rolls"],
                    _verdict(row),
                    f"{row['average']:.2f}",
                    *((None, None) if row["verdict"] == "too-few" else (f"{row['chi2']:.1f}", f"{row['p']:.2g}")),
                    " ".join(map(str, row["counts"])) if row["sides"] <= MOST_FACES else "(in --json)",
                )
                for row in rows
            ),
        )


def _name(opening: GameStarted, row: DieLuck | RuleLuck) -> str:
    side = opening.rulebook.sides.get(row["side"])
    return side.name if side else row["side"]


def _verdict(row: DieLuck | RuleLuck) -> str:
    return row["verdict"].replace("-", " ")


def _results(row: RuleLuck) -> str:
    """A rule's results on one line. A long table, such as one of targets, is cut to its commonest rows."""
    results = row["results"]
    if len(results) > MOST_RESULTS:
        results = sorted(results, key=lambda result: (not result["unusual"], -result["actual"]))[: MOST_RESULTS // 2]
    shown = [f"{result['result']}: {result['actual']} ({result['expected']:.1f})" for result in results]
    more = len(row["results"]) - len(results)
    return ", ".join(shown) + (f" and {more} more" if more else "")
