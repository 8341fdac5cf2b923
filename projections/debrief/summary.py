"""A whole game in a few sentences: its story, and the headline of an incident."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from hotwash.domain.state import State
from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.english import during, joined, number
from hotwash.projections.debrief.incidents import Incident, scored
from hotwash.projections.debrief.naming import Names
from hotwash.projections.debrief.scoring import scoring
from hotwash.projections.debrief.statements import (
    Statement,
    all_out,
    befell,
    grouped,
    losses_of,
    men_in,
    removed,
    said,
    toll,
)
from hotwash.projections.debrief.wording import quoted, tell
from hotwash.projections.losses import losses, men_lost

MAIN_SOURCE = 0.2
"""The share of a side's points that a source must have to be in the story."""


def story(account: Account) -> list[Statement]:
    """How the fighting began, where it peaked, what was won and when the lead was settled; then what it cost."""
    course = [*_fighting(account), *_captures(account), *_gains(account), *_lead(account), *_imported(account)]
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
    fought = f"{first} fought {joined(others)}: " if others else ""
    return said(
        f"{where and f'{where}, '}{fought}{toll(hits, names)}{names.points(scored(incident.parts))}", incident.n
    )


def turning_point(account: Account, incident: Incident) -> Statement:
    """A headline. Of places that were taken, it names those that were never lost again and counted in the end."""
    if not (kept := [one for one in incident.of("control") if one.n in account.stakes]):
        return headline(incident, account.names)
    places = joined(account.state.opening.map.name(one.place) for one in kept)
    text = f"{account.names.side(kept[0].side)} took {places}, and nobody took {'them' if kept[1:] else 'it'} back"
    return said(text, kept[0].n)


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
        turn = peak[0].turn
        played = [hit for hit in peak if not names.is_automatic(hit.side)] or peak
        if men_in(peak) > 1:
            yield said(f"The fighting peaked in turn {turn}, when {toll(played, names)}", played[-1].n)


def _captures(account: Account) -> Iterator[Statement]:
    """The taking of the places that the result names, or failing those, that an objective does."""
    highest = max(account.stakes.values(), default=None)
    taken = [one for one in account.of("control") if account.stakes.get(one.n, 0) == highest]
    for side, own in grouped(taken, lambda one: one.side).items():
        places = joined(account.state.opening.map.name(one.place) for one in own)
        yield said(f"{account.names.side(side)} took {places} {during(own[0].turn, own[-1].turn)}", own[-1].n)


def _gains(account: Account) -> Iterator[Statement]:
    """For each side, what it scored most for, other than blows struck."""
    names, reasons = account.names, set[tuple[str, frozenset[str]]]()
    for side, total in account.state.vp.items():
        gains = [one for one in account.of("points", "fate", "removal") if one.turn and one.points[side] > 0]
        sources = grouped((one for one in gains if not one.after_hit), lambda one: (one.kind, one.rule or one.word))
        best = max(sources.values(), key=lambda own: scored(own)[side], default=[])
        if not best or scored(best)[side] < MAIN_SOURCE * total:
            continue
        when, points = during(best[0].turn, best[-1].turn), names.points({side: scored(best)[side]})
        hits = [hit for hit in account.of("hit") if hit.casualty in {one.casualty for one in best}]
        if best[0].kind == "points":
            text, reason = scoring(best, names, when), (when, frozenset(one.word for one in best))
            if reason in reasons:
                text = f"{names.side(side)} scored {number(scored(best)[side])} in the same way"
            reasons.add(reason)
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


def _killed(state: State, side: str) -> str:
    """' (one killed)', where some of a side's losses lived and the rules say of the rest that they died."""
    statuses, lost = state.opening.rulebook.statuses, Counter[str]()
    for one in (one for one in state.casualties.values() if one.side == side):
        status = statuses[one.status]
        lost["down" if status.grade == "down" else status.name.lower()] += men_lost(state, one)
    dead = lost["dead"] + lost["killed"]
    return f" ({number(dead) if dead else 'none'} killed)" if 0 < lost["down"] == lost.total() - dead else ""


def _cost(account: Account) -> Iterator[Statement]:
    names, state = account.names, account.state
    if lost := {side: men for side, men in losses(state).items() if men}:
        when, verb = ("In all", "lost") if state.over else (f"By turn {state.turn}", "had lost")
        killed = {side: _killed(state, side) for side in lost if names.in_men}
        records = account.of("hit", "condition")
        last = max(records, key=lambda one: (all_out([one]), one.n))
        yield said(f"{when}, {losses_of(lost, names, verb, killed)}", last.n)
