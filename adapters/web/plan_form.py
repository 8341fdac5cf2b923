"""What the page needs to build a what-if's plan in names: its parts so far, and who can be told to do what."""

from collections.abc import Sequence
from typing import TypedDict

from hotwash.domain.errors import Refused
from hotwash.domain.state import Unit
from hotwash.projections.phrases import capital, result_name
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.groups import by_stem
from hotwash.replays.whatif.convoy_follower import convoys_in
from hotwash.replays.whatif.offers import offers
from hotwash.replays.whatif.plan_text import STAY, PartRefused
from hotwash.replays.whatif.trials import check_position, position_at, read_try


class Recipient(TypedDict):
    """A unit or a group, with the orders that it may be given, each a word and its name."""

    id: str
    name: str
    orders: list[tuple[str, str]]


class PlanForm(TypedDict):
    parts: list[str]
    turn: int
    turns: int | None
    groups: list[Recipient]
    units: list[Recipient]


def plan_form(line: Line, n: int, words: str, side: str | None) -> PlanForm:
    check_position(line, n)
    start = position_at(line, n, side)
    try:
        parts = read_try(line, n, start, words, side).parts
    except PartRefused as refusal:
        raise Refused(refusal.cause) from None
    offered, now = offers(line.referee, start), look_ahead(line, n).state
    view, sides = now.view(side) if side else now, line.opening.rulebook.sides
    to_come = {name: unit for name, unit in (offered.state.units | offered.state.gone).items() if not view.anyone(name)}
    units = [
        unit for unit in (view.units | to_come).values() if side in (None, unit.side) and not sides[unit.side].automatic
    ]

    def recipient(word: str, name: str, members: Sequence[Unit]) -> Recipient:
        orders = dict.fromkeys(order for unit in members for order in offered.orders.get(unit.id, ()) if order != STAY)
        return {"id": word, "name": name, "orders": [(order, capital(result_name(view, order))) for order in orders]}

    convoys: list[Recipient] = [
        {"id": convoy.id, "name": convoy.name, "orders": [(word, capital(word)) for word in convoy.exits]}
        for convoy in convoys_in(line.referee, view).values()
        if side in (None, view.units[convoy.units[0]].side)
    ]
    groups = [(group, [unit for unit in units if unit.id in group["units"]]) for group in by_stem(units)]
    return {
        "parts": [part.name for part in parts],
        "turn": max(now.turn, 1),
        "turns": now.opening.turns,
        "groups": convoys
        + [
            recipient(group["id"], group["name"], members)
            for group, members in sorted(groups, key=lambda pair: pair[0]["name"])
            if len({unit.side for unit in members}) == 1
        ],
        "units": [recipient(unit.id, unit.name, [unit]) for unit in units],
    }
