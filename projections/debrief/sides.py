"""What the log shows of one side's game. It counts, and never judges an order or a roll."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.fights import tallied
from hotwash.projections.debrief.incidents import scored
from hotwash.projections.debrief.naming import Names, during, joined, number
from hotwash.projections.debrief.occurrences import Occurrence
from hotwash.projections.debrief.statements import Statement, grouped, said
from hotwash.projections.phrases import status_name

NOTABLE_SHARE = 0.25
FEWEST_HITS = 3


def played_sides(account: Account) -> list[str]:
    """The sides that somebody plays. Of an imported game's, those that did anything."""
    active = {one.side for one in account.of("roll", "removal", "move", "hit", "points")}
    sides = account.state.opening.rulebook.sides
    return [side for side, about in sides.items() if not about.automatic and (side in active or not account.imported)]


def lessons(account: Account) -> list[Statement]:
    """Where each side's casualties were concentrated, and what they cost in points. The sides take turns."""
    ranked: list[tuple[int, Statement]] = []
    for side in played_sides(account):
        found = sorted(_concentrations(account, side), key=lambda lesson: -lesson[0])
        ranked += enumerate([*(statement for _, statement in found[:2]), *_price(account, side)])
    return [statement for _, statement in sorted(ranked, key=lambda lesson: lesson[0])]


def _concentrations(account: Account, side: str) -> Iterator[tuple[int, Statement]]:
    names, hits = account.names, [hit for hit in account.of("hit") if hit.side == side]
    whole, noun = _count(hits), "casualties" if names.in_men else "losses"

    def most(key: Callable[[Occurrence], str | None]) -> tuple[str, list[Occurrence]] | None:
        groups = [(name, own) for name, own in grouped(hits, key).items() if name]
        name, own = max(groups, key=lambda group: _count(group[1]), default=("", []))
        return (name, own) if _count(own) >= max(FEWEST_HITS, NOTABLE_SHARE * whole) else None

    def lesson(own: Sequence[Occurrence], source: str, end: str = "") -> tuple[int, Statement]:
        share = "all" if _count(own) == whole else f"{number(_count(own))} of"
        text = f"{names.side(side)} took {share} {number(whole)} {noun} {source}, {during(own[0].turn, own[-1].turn)}"
        return _count(own), said(text + end, own[0].n)

    if (firer := most(lambda hit: hit.by and hit.by.id)) and (by := firer[1][0].by):
        yield lesson(firer[1], f"from {by.name}", _end_of(account, by.id))
    weapon = most(lambda hit: hit.weapon) if len({hit.weapon for hit in hits}) > 2 else None
    if weapon and not (firer and firer[1] == weapon[1]):
        count, statement = lesson(weapon[1], f"from one kind of weapon ({weapon[0]})")
        yield count // 2, statement  # the commonest weapon may well do most harm
    if names.has_places and (place := most(lambda hit: hit.place and names.vicinity(hit.place)[1])):
        hows = sorted({names.vicinity(hit.place or "")[0] for hit in place[1]})
        yield lesson(place[1], f"{' or '.join(hows)} {place[0]}")


def _count(hits: Iterable[Occurrence]) -> int:
    """Casualties as the appendix lists them, in which a man who returned to the fight and was hit again is two."""
    return sum({hit.casualty: hit.amount for hit in hits}.values())


def _amount(hits: Sequence[Occurrence], names: Names) -> str:
    return number(_count(hits), "casualty", "casualties") if names.in_men else number(_count(hits), "strength point")


def _price(account: Account, side: str) -> Iterator[Statement]:
    own = [one for one in account.of("hit", "condition", "fate") if one.side == side and one.points[side] < 0]
    if own:
        cost = number(-scored(own)[side], "point")
        yield said(f"Casualties cost {account.names.side(side)} {cost}", own[-1].n)


def _end_of(account: Account, unit: str) -> str:
    """', before Able finished it in turn 9', if a hit took the unit out of the game."""
    ends = {one.after_hit for one in account.of("removal") if one.unit.id == unit}
    last = next((hit for hit in reversed(account.of("hit")) if hit.n in ends), None)
    if last and last.by and unit not in account.state.units:
        return f", before {last.by.name} put a stop to it in turn {last.turn}"
    return ""


def record(account: Account, side: str) -> list[Statement]:
    """A side's casualties, its best unit, its points, and in imported play its moves and rolls."""
    return [*_casualties(account, side), *_best(account, side), *_points(account, side), *_activity(account, side)]


def _casualties(account: Account, side: str) -> Iterator[Statement]:
    names, state = account.names, account.state
    if not (hits := [hit for hit in account.of("hit") if hit.side == side]):
        return
    tally = Counter[str]()
    for casualty in state.casualties.values():
        if casualty.side == side and (names.in_men or casualty.men):
            tally[status_name(state.opening, casualty.status).lower()] += max(casualty.men, 1)
    if tally:
        yield said(f"{'Casualties' if names.in_men else 'Strength points'}: {tallied(tally)}", hits[-1].n)
    formations = sorted(grouped(hits, lambda hit: names.formation(hit.unit)).items(), key=lambda f: -_count(f[1]))
    (name, worst), *others = formations
    if others and _count(worst) > _count(others[0][1]):
        yield said(f"{name} suffered most: {_amount(worst, names)}", worst[0].n)


def _best(account: Account, side: str) -> Iterator[Statement]:
    names = account.names
    hits = [hit for hit in account.of("hit") if hit.by and hit.by.side == side != hit.side]
    firers = sorted(grouped(hits, lambda hit: names.formation(hit.by or hit.unit)).items(), key=lambda f: -_count(f[1]))
    if best := [name for name, own in firers if _count(own) == _count(firers[0][1])]:
        own = firers[0][1]
        if len(best) <= 2:
            each = " each" * (len(best) - 1)
            yield said(f"{joined(best)} did the enemy most harm: {_amount(own, names)}{each}", own[0].n)


def _points(account: Account, side: str) -> Iterator[Statement]:
    if own := [line for line in account.ledger if line.side == side]:
        yield said(f"Points: {own[-1].total}", own[-1].n)


def _activity(account: Account, side: str) -> Iterator[Statement]:
    own = [one for one in account.of("move", "roll") if one.side == side and one.imported]
    rolls, pieces = [one for one in own if one.kind == "roll"], {one.unit.id for one in own if one.kind == "move"}
    if own:
        who = joined(dict.fromkeys(one.word for one in rolls if one.word) or [account.names.side(side)])
        gone = [one for one in account.of("removal") if one.side == side and one.imported]
        moved, left = (number(count) if count else "none" for count in (len(pieces), len(gone)))
        yield said(f"{who} made {number(len(rolls), 'roll')}", (rolls or own)[0].n)
        yield said(f"Of this side's pieces, {moved} moved and {left} left the map", own[0].n)
