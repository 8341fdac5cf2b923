"""A whole game in a few sentences: its story, and the headline of an incident."""

from collections.abc import Iterator
from itertools import groupby

from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.incidents import Incident, scored
from hotwash.projections.debrief.naming import Names, during, joined, number
from hotwash.projections.debrief.statements import Statement, befell, grouped, removed, said, toll
from hotwash.projections.debrief.wording import quoted, reasons, tell
from hotwash.projections.losses import losses

MAIN_SOURCE = 0.2
"""The share of a side's points that a source must have to be in the story."""


def story(account: Account) -> list[Statement]:
    """How the fighting began, where it peaked, what was won and when the lead was settled; then what it cost."""
    course = [*_fighting(account), *_gains(account), *_lead(account), *_imported(account)]
    if not course and (marches := [incident for incident in account.incidents if incident.kind == "move"]):
        course = tell(max(marches, key=lambda march: march.weight), account.names)
    return [*sorted(course, key=lambda statement: statement.n), *_cost(account)]


def headline(incident: Incident, names: Names) -> Statement:
    """An incident in one sentence, which leaves the details to its turn."""
    if incident.kind == "exchange":
        pieces = grouped(incident.of("removal"), lambda one: (one.side, one.word)).values()
        lost = joined(removed(own, names) for own in pieces)
        return said(" ".join([*map(quoted, incident.of("chat")), lost]), incident.of("removal")[0].n)
    told, hits = tell(incident, names), incident.of("hit")
    if len(told) == 1:
        return told[0]
    where = names.where([hit.place for hit in hits])
    units = [unit for hit in hits for unit in (hit.by, hit.unit) if unit]
    sides = dict.fromkeys(unit.side for unit in units)
    first, *others = (names.units((unit for unit in units if unit.side == side), most=2) for side in sides)
    cost = joined(toll(own, names) for own in grouped(hits, lambda hit: hit.side).values())
    fought = f"{first} fought {joined(others)}: " if others else ""
    return said(f"{where and f'{where}, '}{fought}{cost}{names.points(scored(incident.parts))}", incident.n)


def _fighting(account: Account) -> Iterator[Statement]:
    names, hits = account.names, [hit for hit in account.of("hit") if hit.turn]
    if not hits:
        return
    first, where = hits[0], names.where([hits[0].place])
    when = f"{during(first.turn, first.turn)} {where}".rstrip()
    if first.by and first.by.side != first.side:
        yield said(f"{first.by.name} drew first blood {when}, against {first.unit.name}", first.n)
    else:
        yield said(f"The first loss fell on {first.unit.name}, {when}", first.n)
    turns = grouped(hits, lambda hit: hit.turn)
    if len(turns) > 2:
        fights = [incident for incident in account.heaviest() if incident.kind == "fight"]
        fights = [one for one in fights if not all(names.is_automatic(hit.side) for hit in one.parts)] or fights
        peak = turns[max(turns, key=lambda turn: sum(fight.weight for fight in fights if fight.turn == turn))]
        cost = joined(toll(own, names) for own in grouped(peak, lambda hit: hit.side).values())
        yield said(f"The fighting was at its worst in turn {peak[0].turn}, when {cost}", peak[-1].n)


def _gains(account: Account) -> Iterator[Statement]:
    """For each side, what it scored most for, other than blows struck."""
    names = account.names
    for side, total in account.state.vp.items():
        gains = [one for one in account.of("points", "fate", "removal") if one.turn and one.points[side] > 0]
        sources = grouped((one for one in gains if not one.after_hit), lambda one: (one.kind, one.rule or one.word))
        best = max(sources.values(), key=lambda own: scored(own)[side], default=[])
        if not best or scored(best)[side] < MAIN_SOURCE * total:
            continue
        when, points = during(best[0].turn, best[-1].turn), names.points({side: scored(best)[side]})
        hits = [hit for hit in account.of("hit") if hit.casualty in {one.casualty for one in best}]
        if best[0].kind == "points":
            text = f"{names.side(side)} scored {scored(best)[side]} {when} ({reasons(best)})"
        elif len(hits) == len(best) and all(not hit.by and hit.word == hits[0].word for hit in hits):
            text = f"{befell(hits, names)} {during(hits[0].turn, hits[-1].turn)}, and {best[0].word} {when}{points}"
        else:
            text = f"{(befell if best[0].kind == 'fate' else removed)(best, names)} {when}{points}"
        yield said(text, best[-1].n)


def _lead(account: Account) -> Iterator[Statement]:
    """Who was ahead at the end of each turn, where two sides scored."""
    if len({line.side for line in account.ledger}) < 2:
        return
    totals, leaders = dict.fromkeys(account.state.vp, 0), []
    for turn, lines in groupby(account.ledger, lambda line: line.turn):
        for line in lines:
            totals[line.side] = line.total
        ahead = [side for side, points in totals.items() if points == max(totals.values())]
        leaders.append((None if ahead[1:] else ahead[0], turn, line.n))
    side, turn, n = [next(run) for _, run in groupby(leaders, lambda leader: leader[0])][-1]
    if side and turn:
        name = account.names.side(side)
        if turn == account.state.turn:
            yield said(f"{name} went ahead on points in turn {turn}", n)
        else:
            yield said(f"From turn {turn} on, {name} ended every turn ahead on points", n)


def _imported(account: Account) -> Iterator[Statement]:
    names = account.names
    removals = [one for one in account.of("removal") if one.imported]
    chat, rolls = account.of("chat"), account.of("roll")
    if players := dict.fromkeys(roll.word for roll in rolls if roll.word):
        yield said(
            f"{joined(players)} made {number(len(rolls), 'roll')} {during(rolls[0].turn, rolls[-1].turn)}", rolls[0].n
        )
    for side, own in grouped(removals, lambda one: one.side).items():
        pieces = names.units((one.unit for one in own), singly=True)
        yield said(f"{names.side(side)} had {pieces} removed {during(own[0].turn, own[-1].turn)}", own[0].n)
    if gaps := [one for one in account.of("caution") if one.rule == "gap"]:
        when = during(gaps[0].turn, gaps[-1].turn)
        yield said(f"The record has {number(len(gaps), 'gap')}, {when}, so some play is not told", gaps[0].n)
    if chat:
        yield said(f"The last word was from {quoted(chat[-1])}", chat[-1].n)


def _cost(account: Account) -> Iterator[Statement]:
    names = account.names
    lost = [f"{names.side(side)} {names.strength(men, side)}" for side, men in losses(account.state).items() if men]
    if lost:
        verb = "it cost" if account.state.over else "so far it has cost"
        yield said(f"{'in all, ' * account.state.over}{verb} {joined(lost)}", account.of("hit")[-1].n)
