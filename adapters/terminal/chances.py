"""Prints odds and luck: plain words first, then the figures."""

from collections.abc import Sequence

from hotwash.adapters.terminal.screen import heading, say, table
from hotwash.projections.face_counts import DieLuck, Faces
from hotwash.projections.luck import Luck, RuleLuck
from hotwash.projections.odds import percent
from hotwash.replays.disputes.chances import Odds

MOST_FACES = 20
MOST_BUTTONS = 20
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


def show_luck(found: Luck, every: bool) -> None:
    say((found["text"], "bold"))
    for warning in found["warnings"]:
        say((warning, "yellow"))
    if found["caution"]:
        say(found["caution"])
    _show_players(found, every)
    names, sources = found["sides"], {"engine": "engine", "typed": "imported" if found["caution"] else "typed"}
    for title, rows in (("Faces", found["dice"]), ("Faces that were undone", found["undone"])):
        labelled = [((_name(names, row), f"{sources[row['source']]} d{row['sides']}"), row) for row in rows]
        _show_faces(title, ("Side", "Dice"), labelled)
    rules = [row for row in found["rules"] if every or row["verdict"] != "too-few"]
    if rules:
        heading("Results by rule: what came up (and what was expected)")
        table(
            ("Side", "Rule", "Dice", "Rolls>", "Verdict", "Results"),
            ((_name(names, r), r["title"], sources[r["source"]], r["rolls"], _verdict(r), _results(r)) for r in rules),
        )
    if hidden := len(found["rules"]) - len(rules):
        say((f"Rules with too few rolls to judge: {hidden}. --all lists them.", "dim"))


def _show_players(found: Luck, every: bool) -> None:
    several = found["games"] > 1
    players = [((row["player"], f"d{row['sides']}", row["games"])[: 2 + several], row) for row in found["players"]]
    _show_faces("By player", ("Player", "Dice", "Games>")[: 2 + several], players)
    rows = found["buttons"]
    listed = rows if every or len(rows) <= MOST_BUTTONS else [row for row in rows if row["verdict"] != "too-few"]
    buttons = [((row["player"], row["button"], f"d{row['sides']}"), row) for row in listed]
    _show_faces("By button", ("Player", "Button", "Dice"), buttons)
    if hidden := len(rows) - len(listed):
        say((f"Players' buttons with too few rolls to judge: {hidden}. --all lists them.", "dim"))


def _show_faces(title: str, columns: Sequence[str], rows: Sequence[tuple[Sequence[str | int | None], Faces]]) -> None:
    """Each row begins with its own cells for these columns."""
    if rows:
        heading(title)
        table(
            (*columns, "Thrown>", "Verdict", "Average>", "Chi-squared>", "p>", "Ones, twos, ..."),
            (
                (
                    *cells,
                    row["rolls"],
                    _verdict(row),
                    f"{row['average']:.2f}",
                    *((None, None) if row["verdict"] == "too-few" else (f"{row['chi2']:.1f}", f"{row['p']:.2g}")),
                    " ".join(map(str, row["counts"])) if row["sides"] <= MOST_FACES else "(in --json)",
                )
                for cells, row in rows
            ),
        )


def _name(names: dict[str, str], row: DieLuck | RuleLuck) -> str:
    return names.get(row["side"], row["side"])


def _verdict(row: Faces | RuleLuck) -> str:
    return row["verdict"].replace("-", " ")


def _results(row: RuleLuck) -> str:
    """A rule's results on one line. A long table, such as one of targets, is cut to its commonest rows."""
    results = row["results"]
    if len(results) > MOST_RESULTS:
        results = sorted(results, key=lambda result: (not result["unusual"], -result["actual"]))[: MOST_RESULTS // 2]
    shown = [f"{result['result']}: {result['actual']} ({result['expected']:.1f})" for result in results]
    more = len(row["results"]) - len(results)
    return ", ".join(shown) + (f" and {more} more" if more else "")
