"""What the log shows of one side's game. It counts, and never judges an order or a roll."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.english import during, joined, number, was
from hotwash.projections.debrief.fights import tallied
from hotwash.projections.debrief.incidents import scored
from hotwash.projections.debrief.occurrences import Occurrence
from hotwash.projections.debrief.statements import Statement, grouped, hits_in, said
from hotwash.projections.debrief.wording import explored
from hotwash.projections.phrases import status_name

NOTABLE_SHARE = 0.3
FEWEST_HITS = 3


def played_sides(account: Account) -> list[str]:
    """The sides that somebody plays. Of an imported game's, those that did anything."""
    active = {one.side for one in account.of("roll", "removal", "move", "hit", "points")}
    sides = account.state.opening.rulebook.sides
    return [side for side, about in sides.items() if not about.automatic and (side in active or not account.imported)]


def lessons(account: Account) -> list[Statement]:
    """Where each side's casualties were concentrated, and what they cost in points. The sides take turns."""
    ranked: list[tuple[int, Statement]] = []
    prices: list[Statement] = []
    for side in played_sides(account):
        found = sorted(_concentrations(account, side), key=lambda lesson: -lesson[0])
        ranked += enumerate(statement for _, statement in found)
        prices += _price(account, side)
    return [statement for _, statement in sorted(ranked, key=lambda lesson: lesson[0])] + prices


def unfinished_searches(account: Account, missed: str) -> Iterator[Statement]:
    """Places that were left unsearched, where searching their like had turned up what the `missed` objectives name."""
    board, state = account.state.opening.map, account.state
    for label, searches in grouped((one for one in account.of("progress") if one.place), lambda one: one.rule).items():
        searched = {one.place for one in searches}
        terrains = {place.terrain for key, place in board.places.items() if key in searched}
        left = [board.name(key) for key, one in board.places.items() if one.terrain in terrains and key not in searched]
        finds = {hit.unit.name.lower().split()[0] for hit in account.of("hit") if hit.place in searched and not hit.by}
        wanted = any(find in re.findall(r"\w+?(?=s?\b)", missed.lower()) for find in finds)
        if (done := explored(label or "")) and wanted and 0 < len(left) <= len(searched):
            last = searches[-1]
            spare = f", and the game ran to turn {state.turn}" if state.turn > last.turn else ""
            text = f"the search was left unfinished: {joined(left)} {was(len(left))} never {done}. "
            yield said(f"{text}It stopped at {last.word} {during(last.turn, last.turn)}{spare}", last.n)


def _concentrations(account: Account, side: str) -> Iterator[tuple[int, Statement]]:
    names, hits = account.names, [hit for hit in account.of("hit") if hit.side == side]
    whole, upon = hits_in(hits), "among" if names.in_men else "on"

    def most(key: Callable[[Occurrence], str | None]) -> tuple[str, list[Occurrence]] | None:
        groups = [(name, own) for name, own in grouped(hits, key).items() if name]
        name, own = max(groups, key=lambda group: hits_in(group[1]), default=("", []))
        return (name, own) if hits_in(own) >= max(FEWEST_HITS, NOTABLE_SHARE * whole) else None

    def lesson(own: Sequence[Occurrence], source: str, end: str = "") -> tuple[int, Statement]:
        total = f"{names.harm(whole)} {upon} {names.side(side)}"
        share = f"all {total}" if hits_in(own) == whole else f"of the {total}, {number(hits_in(own))}"
        text = f"{share} {source} {during(own[0].turn, own[-1].turn)}"
        return hits_in(own), said(text + end, own[0].n)

    if (firer := most(lambda hit: hit.by and hit.by.id)) and (by := firer[1][0].by):
        yield lesson(firer[1], f"came from {by.name}", _end_of(account, by.id))

    def scene(hit: Occurrence) -> str | None:
        return hit.place and names.vicinity(hit.place)[1]

    # A place is no lesson if all the fighting was there, nor for a side that had the better of it.
    scenes = grouped((hit for hit in account.of("hit") if hit.place), scene)
    if len(scenes) > 1 and (place := most(scene)):
        others = [hit for hit in scenes[place[0]] if hit.side != side and not names.is_automatic(hit.side)]
        if hits_in(place[1]) > hits_in(others):
            hows = sorted({names.vicinity(hit.place or "")[0] for hit in place[1]})
            end = f", against {number(hits_in(others))} {upon} the enemy" if others else ""
            yield lesson(place[1], f"fell {' or '.join(hows)} {place[0]}", end)


def _price(account: Account, side: str) -> Iterator[Statement]:
    """The points that a side's casualties cost it, or gave an enemy that scored mostly by them."""
    names = account.names
    own = [one for one in account.of("hit", "condition", "fate", "removal") if one.side == side and one.points]
    if paid := [one for one in own if one.points[side] < 0]:
        cost = number(-scored(paid)[side], "point")
        yield said(f"Casualties cost {names.side(side)} {cost}", paid[-1].n)
    for enemy, gained in scored(own).items():
        whole = account.state.vp[enemy]
        if enemy != side and len(own) >= FEWEST_HITS and 0 < whole / 2 < gained <= whole:
            share = "all" if gained == whole else f"{number(gained)} of"
            points = f"{share} their {number(whole, 'point')}"
            yield said(f"Casualties among {names.side(side)} gave {names.side(enemy)} {points}", own[-1].n)


def _end_of(account: Account, unit: str) -> str:
    """', before Able finished it in turn 9', if a hit took the unit out of the game."""
    ends = {one.after_hit for one in account.of("removal") if one.unit.id == unit}
    last = next((hit for hit in reversed(account.of("hit")) if hit.n in ends), None)
    if last and last.by and unit not in account.state.units:
        return f", before {last.by.name} put a stop to it in turn {last.turn}"
    return ""


def record(account: Account, side: str) -> list[Statement]:
    """A side's casualties, its best unit, and in imported play its moves and rolls."""
    return [*_casualties(account, side), *_best(account, side), *_activity(account, side)]


def _casualties(account: Account, side: str) -> Iterator[Statement]:
    names, state = account.names, account.state
    if not (hits := [hit for hit in account.of("hit") if hit.side == side]):
        return
    tally, amounts = Counter[str](), {hit.casualty: hit.amount for hit in hits}
    for key, casualty in state.casualties.items():
        if casualty.side == side:
            tally[status_name(state.opening, casualty.status).lower()] += casualty.men or amounts.get(key, 1)
    if (regained := hits_in(hits) - tally.total()) > 0 and not names.in_men:
        tally["lost and made good"] = regained
    if tally:
        yield said(f"{'Casualties' if names.in_men else 'Strength points'}: {tallied(tally)}", hits[-1].n)
    formations = sorted(grouped(hits, lambda hit: names.formation(hit.unit)).items(), key=lambda f: -hits_in(f[1]))
    (name, worst), *others = formations
    if others and hits_in(worst) > hits_in(others[0][1]):
        yield said(f"{name} suffered most, taking {names.harm(hits_in(worst))}", worst[0].n)


def _best(account: Account, side: str) -> Iterator[Statement]:
    names = account.names
    hits = [hit for hit in account.of("hit") if hit.by and hit.by.side == side != hit.side]
    firers = sorted(
        grouped(hits, lambda hit: names.formation(hit.by or hit.unit)).items(), key=lambda f: -hits_in(f[1])
    )
    if best := [name for name, own in firers if hits_in(own) == hits_in(firers[0][1])]:
        own = firers[0][1]
        if len(best) <= 2 and hits_in(own) > 1:
            each = " each" * (len(best) - 1)
            yield said(f"{joined(best)} did the enemy most harm, inflicting {names.harm(hits_in(own))}{each}", own[0].n)


def _activity(account: Account, side: str) -> Iterator[Statement]:
    own = [one for one in account.of("move", "roll") if one.side == side and one.imported]
    rolls, pieces = [one for one in own if one.kind == "roll"], {one.unit.id for one in own if one.kind == "move"}
    if own:
        who = joined(dict.fromkeys(one.word for one in rolls if one.word) or [account.names.side(side)])
        gone = [one for one in account.of("removal") if one.side == side and one.imported]
        moved, left = (number(count) if count else "none" for count in (len(pieces), len(gone)))
        yield said(f"{who} made {number(len(rolls), 'roll')}", (rolls or own)[0].n)
        yield said(f"Of this side's pieces, {moved} moved and {left} left the map", own[0].n)
