"""Who gave a side's orders and threw its dice. In a shared game the log names each person's seat."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from hotwash.domain import events as ev
from hotwash.domain.engine.rolls import owners
from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.english import joined, number
from hotwash.projections.debrief.statements import Statement, hits_in, said
from hotwash.projections.orders import Order, orders
from hotwash.projections.phrases import unit_name
from hotwash.projections.views import seen

FEWEST_DICE = 5
"""Fewer have no average worth telling."""


def commanders(account: Account, events: Sequence[ev.Event], side: str) -> dict[str | None, list[Statement]]:
    """The orders and dice of each person who is named, and under None those of the rest of the side."""
    viewer = account.state.viewer
    given: dict[str | None, list[Order]] = defaultdict(list)
    for order in orders(seen(events, viewer)):
        if order.side == side and (chosen := [choice for _, choice in order.choices if choice.by != ev.FORCED]):
            given[chosen[0].player].append(order)
    thrown: dict[str | None, list[tuple[int, int, int]]] = defaultdict(list)
    for n, roll in seen(events, viewer):
        if isinstance(roll, ev.DiceRolled):
            dice = zip(owners(roll), roll.sizes, roll.faces, strict=True)
            thrown[roll.player] += [(n, size, face) for owner, size, face in dice if owner == side]
    people = [player for player in {**given, **thrown} if player and (given[player] or thrown[player])]
    told: dict[str | None, list[Statement]] = {
        player: [*_orders(account, player, given[player]), *_dice(f"{player} threw", thrown[player])]
        for player in people
    }
    if people:
        also = "also " * any(thrown[player] for player in people)
        return told | {None: list(_dice(f"the side {also}threw", thrown[None]))}
    name = account.names.side(side)
    throws = _dice(f"{'they' if given[None] else name} threw", thrown[None])
    return {None: [*_orders(account, name, given[None], whole_side=True), *throws]}


def _orders(account: Account, who: str, given: Sequence[Order], *, whole_side: bool = False) -> Iterator[Statement]:
    if not given:
        return
    state, side = account.state, given[0].side
    units = [unit for order in given if (unit := state.anyone(order.unit)) and unit.side == side]
    led = Counter(account.names.formation_of(side, unit_name(state, unit)) for unit in units)
    text = f"{who} gave {number(len(given), 'order')}"
    if led and not whole_side:
        named = [name for name, _ in led.most_common(3)]
        text += f", to {joined([*named[:2], number(len(led) - 2, 'other')] if len(led) > 3 else named)}"
    if state.viewer not in (None, side):
        text = f"as far as this view shows, {text}"
    yield said(text, given[0].n)
    ids, hits = {unit.id for unit in units}, account.of("hit")
    dealt = [hit for hit in hits if hit.by and hit.by.id in ids and hit.side != side]
    taken = [hit for hit in hits if hit.unit.id in ids]
    if (dealt or taken) and not whole_side:
        suffered = number(hits_in(taken)) if taken else "none"
        inflicted = account.names.harm(hits_in(dealt))
        yield said(f"Those units inflicted {inflicted} and took {suffered}", (dealt or taken)[0].n)


def _dice(subject: str, thrown: Sequence[tuple[int, int, int]]) -> Iterator[Statement]:
    """For the size of die that was thrown most. Whether high is good depends on the rule, so no luck is claimed."""
    for size, count in Counter(size for _, size, _ in thrown).most_common(1):
        own = [(n, face) for n, sides, face in thrown if sides == size]
        text = f"{subject} {number(count, f'd{size}')}"
        if count >= FEWEST_DICE:
            text += f", which averaged {fmean(face for _, face in own):.1f} against an expected {(size + 1) / 2:.1f}"
        yield said(text, own[0][0])
