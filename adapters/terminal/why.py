"""Prints an event's explanation: what led to it, the dice, the table, the rule, and what followed."""

from collections.abc import Sequence

from hotwash.adapters.terminal.rulebook import ORIGINS
from hotwash.adapters.terminal.screen import heading, say, styled, table
from hotwash.adapters.terminal.story import moment
from hotwash.domain.engine.rolls import named
from hotwash.domain.events import FORCED, PERSON, GameStarted
from hotwash.projections.narrative import EventText
from hotwash.projections.odds import percent
from hotwash.projections.why import ReadingInForce, RollInfo, TableRow, Why, dice_arithmetic

MOST_ROWS = 14
MOST_FOLLOWED = 12


def show_why(opening: GameStarted, found: Why) -> None:
    say((f"Event {found['n']}", "bold"), (f" | {moment(opening, found['turn'], found['phase'])}", "dim"))
    say((found["text"], "bold"))
    if found["causes"]:
        heading("What led to it")
        passages(found["causes"])
    if (order := found["order"]) and order["by"] != FORCED:
        giver = "A person" if order["by"] == PERSON else f"The {order['by']} bot"
        say((f"{order.get('player_name', giver)} gave the order at event {order['n']}.", "dim"))
    if roll := found["roll"]:
        _roll(roll)
    for rule in found["rules"]:
        heading(f"Rule: {rule['title']}")
        say((f"{rule['id']}: {ORIGINS[rule['origin']] if rule['origin'] else 'unknown'}", "dim"), "\n", rule["text"])
    if found["changes"]:
        heading("Changed since the game began")
        passages(found["changes"])
    if found["readings"]:
        heading("Unclear in the rules, and read here as")
    for reading in found["readings"]:
        _reading(reading)
    if followed := found["followed"]:
        heading("What followed")
        passages(followed[:MOST_FOLLOWED])
        if more := len(followed[MOST_FOLLOWED:]):
            say((f"        and {more} more", "dim"))


def passages(told: Sequence[EventText]) -> None:
    for passage in told:
        say((f"{passage['n']:>6}  ", "dim"), passage["text"])


def _roll(roll: RollInfo) -> None:
    dice = roll["dice"]
    heading(f"The {'dice' if dice else 'draw'} (event {roll['n']})")
    what = f"{' '.join(map(str, dice['faces']))} on {named(dice['each'])}" if dice else roll["result"]
    say((what, "bold"), f", {roll['how']}{' and carried over from another line' * roll['carried']}.")
    if dice and (sums := dice_arithmetic(dice)):
        say(sums)
    rows = [row for row in roll["table"] if row["came_up"] or len(roll["table"]) <= MOST_ROWS]
    scale = {"successes": "Successes", "pairs": "Pairs won"}.get(dice["read"], "Total") if dice else "Card"
    table(("", scale, "Chance>", "Result" * any(row["text"] or row["totals"] for row in rows)), map(_row, rows))
    if roll["facts"]:
        say(("What decided it: ", "bold"), roll["facts"])


def _row(row: TableRow) -> list[object]:
    cells = (
        ">" * row["came_up"],
        row["totals"] or row["name"],
        "not known" if row["chance"] is None else percent(row["chance"]),
        row["text"] or (row["name"] if row["totals"] else ""),
    )
    return [styled((cell, "bold" * row["came_up"])) for cell in cells]


def _reading(reading: ReadingInForce) -> None:
    value, values = reading["value"], reading["values"]
    since = f" (since event {reading['since']})" if reading["since"] > 1 else ""
    others = ", ".join(other for other in values if other != value)
    say((f"{reading['id']}={value}", "cyan"), f"{since}: {values.get(value or '', '')} ", (f"(Or: {others}.)", "dim"))
