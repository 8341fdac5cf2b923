"""Prints what a correction keeps, changes and makes illegal."""

from collections import Counter

from hotwash.adapters.terminal.screen import heading, say
from hotwash.adapters.terminal.why import passages
from hotwash.projections.phrases import counted
from hotwash.replays.correction.correct import Correction
from hotwash.replays.correction.summary import ChangedOutcome

MOST_CHANGES = 15


def show_correction(found: Correction, old: str, *, every: bool = False) -> None:
    """Numbers are the old line's, unless said otherwise."""
    heading("Stays")
    kept = Counter(item["kind"] for item in found["stays"])
    say(_amounts(kept["order"], kept["roll"], kept["edit"]) or "Nothing is carried over", ".")
    if every:
        passages([{"n": item["was"], "text": item["text"]} for item in found["stays"]])
    heading("Changes")
    shown = found["changes"] if every else found["changes"][:MOST_CHANGES]
    for change in shown:
        _change(change)
    if more := len(found["changes"]) - len(shown):
        say((f"and {more} more. --json lists them all.", "dim"))
    if not shown:
        say("Nothing comes out differently.")
    if found["fresh"]:
        heading("Rolled afresh (numbers on the new line)")
        passages(found["fresh"] if every else found["fresh"][:MOST_CHANGES])
        if more := 0 if every else len(found["fresh"][MOST_CHANGES:]):
            say((f"and {more} more.", "dim"))
    if found["illegal"]:
        heading("Becomes illegal")
    for order in found["illegal"]:
        say(
            (f"{order['was']:>6}  ", "dim"),
            (order["text"], "red"),
            f"\n{'':8}{order['reason']}" * bool(order["reason"]),
        )
    if left := _amounts(**found["not_reached"]):
        again = " under another name," * found["written"]
        say(f"\nThe new line stops short of {old}. Not reached: {left}.")
        say((f"To carry more, run this again{again} and answer the question below with --then WORDS.", "dim"))


def _change(change: ChangedOutcome) -> None:
    number = (f"{change['was'] or '':>6}  ", "dim")
    lines = [("", change["following"])] if change["following"] else []
    for label, texts in ("Was: ", change["before"]), ("Now: ", change["after"]):
        lines += [(" " * len(label) if index else label, text) for index, text in enumerate(texts or ["Nothing."])]
    for index, (label, text) in enumerate(lines):
        say(" " * 8 if index else number, (label, "dim"), text)


def _amounts(orders: int, rolls: int, edits: int) -> str:
    counts = {"order": orders, "roll": rolls, "edit": edits}
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)
