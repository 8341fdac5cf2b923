"""Two lines side by side."""

from collections.abc import Mapping
from typing import Any

from hotwash.adapters.terminal.screen import heading, say, table
from hotwash.adapters.terminal.stories import moment
from hotwash.domain.events import GameStarted
from hotwash.projections.phrases import traits_text


def show_diff(opening: GameStarted, found: Mapping[str, Any], every: bool) -> None:
    names = found["a"]["name"], found["b"]["name"]
    say(f"{names[0]} and {names[1]} share events 1 to {found['fork']}.")
    if answers := found["first_difference"]:
        heading("First different answer")
        table(
            ("Line", "Event>", "Answer"), (_answer(name, answers[key]) for name, key in zip(names, "ab", strict=True))
        )
    else:
        say("No answer differs.")
    sides = opening.rulebook.sides
    folded = set() if every else {name for name, side in sides.items() if side.automatic}
    for key, describe in (("units", _unit), ("casualties", _casualty)):
        if found[key]:
            heading(f"{key.title()} that differ")
        rows = [row for row in found[key] if (row["a"] or row["b"])["side"] not in folded]
        if rows:
            table(("", *names), ((row["id"], describe(row["a"]), describe(row["b"])) for row in rows))
        if more := len(found[key]) - len(rows):
            whose = " and ".join(sides[name].name for name in sorted(folded))
            say((f"{whose}: {more}. --all lists them.", "dim"))
    heading("Score and outcome")
    ends = [end["result"] or moment(opening, end["turn"], end["phase"]) for end in (found["a"], found["b"])]
    tallies = [
        (f"{sides[side].name} {word}", pair["a"], pair["b"])
        for word, key in (("points", "vp"), ("losses", "losses"))
        for side, pair in found[key].items()
        if side not in folded or pair["a"] or pair["b"]
    ]
    table(("", *names), [*tallies, ("Now", *ends)])


def _answer(name: str, answer: Mapping[str, Any] | None) -> tuple[object, ...]:
    return (name, answer["n"], answer["text"]) if answer else (name, None, "Not answered yet.")


def _unit(unit: Mapping[str, Any] | None) -> str:
    if unit is None:
        return "not in play"
    return ", ".join(filter(None, (f"{unit['strength']} at {unit['place'] or 'off-map'}", traits_text(unit["traits"]))))


def _casualty(casualty: Mapping[str, Any] | None) -> str:
    if casualty is None:
        return "not hit"
    where = casualty["fate"] or (f"with {casualty['carrier']}" if casualty["carrier"] else casualty["place"])
    return ", ".join(filter(None, (casualty["status"], casualty["hit_by"] and f"by {casualty['hit_by']}", where)))
