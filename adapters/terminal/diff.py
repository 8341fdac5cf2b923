"""Prints the differences between two lines, side by side."""

from collections.abc import Callable, Mapping

from hotwash.adapters.terminal.screen import heading, say, table
from hotwash.adapters.terminal.story import moment
from hotwash.domain.events import GameStarted
from hotwash.projections.board import CasualtyInfo, UnitInfo
from hotwash.projections.phrases import traits_text
from hotwash.replays.play.diff import AnswerInfo, Diff, Item, ItemPair


def show_diff(opening: GameStarted, found: Diff, every: bool) -> None:
    names = found["a"]["name"], found["b"]["name"]
    say(f"{names[0]} and {names[1]} share events 1 to {found['fork']}.")
    if found["caution"]:
        say((found["caution"], "yellow"))
    if answers := found["first_difference"]:
        heading("First different answer")
        table(("Line", "Event>", "Answer"), map(_answer, names, (answers["a"], answers["b"])))
    else:
        say("No answer differs.")
    sides = opening.rulebook.sides
    folded = {name: side.name for name, side in sorted(sides.items()) if side.automatic and not every}
    _differences("Units", found["units"], _unit, names, folded)
    _differences("Casualties", found["casualties"], _casualty, names, folded)
    heading("Score and outcome")
    ends = [end["result"] or moment(opening, end["turn"], end["phase"]) for end in (found["a"], found["b"])]
    tallies = [
        (f"{sides[side].name} {word}", pair["a"], pair["b"])
        for word, pairs in (("points", found["vp"]), ("losses", found["losses"]))
        for side, pair in pairs.items()
        if side not in folded or pair["a"] or pair["b"]
    ]
    table(("", *names), [*tallies, ("Now", *ends)])


def _differences(
    title: str,
    pairs: list[ItemPair[Item]],
    describe: Callable[[Item | None], str],
    names: tuple[str, str],
    folded: Mapping[str, str],
) -> None:
    """The items of the `folded` sides, which are given by id and name, are only counted."""
    if pairs:
        heading(f"{title} that differ")
    listed = [pair for pair in pairs if (item := pair["a"] or pair["b"]) and item["side"] not in folded]
    if listed:
        table(("", *names), ((pair["id"], describe(pair["a"]), describe(pair["b"])) for pair in listed))
    if more := len(pairs) - len(listed):
        say((f"{' and '.join(folded.values())}: {more}. --all lists them.", "dim"))


def _answer(name: str, answer: AnswerInfo | None) -> tuple[object, ...]:
    return (name, answer["n"], answer["text"]) if answer else (name, None, "Not answered yet.")


def _unit(unit: UnitInfo | None) -> str:
    if unit is None:
        return "not in play"
    return ", ".join(filter(None, (f"{unit['strength']} at {unit['place'] or 'off-map'}", traits_text(unit["traits"]))))


def _casualty(casualty: CasualtyInfo | None) -> str:
    if casualty is None:
        return "not hit"
    where = casualty["fate"] or (f"with {casualty['carrier']}" if casualty["carrier"] else casualty["place"])
    return ", ".join(filter(None, (casualty["status"], casualty["hit_by"] and f"by {casualty['hit_by']}", where)))
