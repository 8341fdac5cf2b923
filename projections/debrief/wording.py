"""An incident in a player's words, in the past tense."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from hotwash.projections.debrief.english import joined, number, was
from hotwash.projections.debrief.fights import tell_fight
from hotwash.projections.debrief.incidents import Incident, scored
from hotwash.projections.debrief.naming import Names, distinct
from hotwash.projections.debrief.occurrences import Occurrence
from hotwash.projections.debrief.scoring import scoring
from hotwash.projections.debrief.statements import Statement, befell, grouped, removed, said

LONGEST_QUOTE = 240
CLOSE = 2
"""In counters' widths."""

COLUMN = 6
"""A march of so many units is counted, unless a few names cover it."""

_EXPLORED = ("searched", "cleared", "explored", "scouted", "visited")

_PAST = (
    (re.compile(r"^(.+) is now \1 \((\w+ed)\)\.$"), r"\1 was \2."),
    (re.compile(r"^(.+) \((\w+ed)\) is now \1\.$"), r"\1 was no longer \2."),
    (re.compile(r" takes back "), " took back "),
    (re.compile(r"^This does not start "), "Here the record has a gap. The next log does not start "),
)
"""An import's own sentences, as they read in a debrief."""


def tell(incident: Incident, names: Names) -> list[Statement]:
    parts, first = incident.parts, incident.parts[0]
    units, points = [unit for one in parts for unit in one.units], names.points(scored(parts))
    match incident.kind:
        case "fight":
            return list(tell_fight(incident, names))
        case "exchange":
            return list(_exchange(parts, names))
        case "move":
            return [_march(parts, names)]
        case "condition" | "fate":
            text = befell(parts, names) + points
        case "removal":
            text = removed(parts, names) + points
        case "points":
            text = scoring(parts, names)
        case "control":
            places = dict.fromkeys(names.opening.map.name(one.place) for one in parts)
            text = f"{names.side(first.side)} took {joined(places)}"
        case "arrival" | "reveal":
            verb = "appeared" if incident.kind == "arrival" else f"{was(len(distinct(units)))} revealed"
            who = names.units(units, exactly=incident.kind == "arrival")
            text = f"{who} {verb} {names.where([one.place for one in parts])}".rstrip()
        case "progress":
            things = dict.fromkeys(one.word for one in parts)
            done = explored(first.rule or "")
            text = f"{joined(things)} {was(len(things))} {done}" if done else f"{first.rule}: {joined(things)}"
        case _:
            text = _past(first.word) if first.imported else first.word
    return [said(text, first.n)]


def explored(label: str) -> str | None:
    """'searched', for a list of places such as 'Rooms searched'. Of 'Torpedoes laid', no place was laid."""
    return next((word for word in _EXPLORED if label.lower().endswith(word)), None)


def main_body(moves: Sequence[Occurrence], names: Names) -> tuple[list[Occurrence], str]:
    """The last moves of the most units that ended together, and where: 'to the Barn', 'close to 0804'."""
    ends = list({one.unit.id: one for one in moves}.values())
    (how, name), body = max(grouped(ends, lambda one: names.vicinity(one.place or "")).items(), key=lambda b: len(b[1]))
    middle, places = body[0].place or "", names.opening.map.places
    if how == "at" and middle in places and places[middle].cell:
        near = [one for one in ends if one.place in places and names.apart(middle, one.place or "") <= CLOSE]
        how, body = ("near", near) if len(near) > 2 * len(body) else (how, body)
    return body, f"{'to' if how == 'at' else 'close to'} {name}"


def _march(moves: Sequence[Occurrence], names: Names) -> Statement:
    body, where = main_body(moves, names)
    who = names.units((one.unit for one in body), exactly=True)
    if len(body) >= COLUMN and who.endswith(" other units"):
        return said(f"{names.side(body[0].side)} moved {number(len(body), 'unit')} {where}", body[0].n)
    return said(f"{who} moved {where}", body[0].n)


def quoted(chat: Occurrence) -> str:
    player, _, words = chat.word.partition(": ")
    if len(words) > LONGEST_QUOTE:
        words = words[:LONGEST_QUOTE] + "\N{HORIZONTAL ELLIPSIS}"
    return f"{player}: “{words}”"


def _past(text: str) -> str:
    for pattern, past in _PAST:
        text = pattern.sub(past, text)
    return text


def _exchange(parts: Sequence[Occurrence], names: Names) -> Iterator[Statement]:
    """No rule says what caused what in imported play, so its words, rolls and losses are told as they came."""
    for (kind, side, word), run in groupby(parts, lambda one: (one.kind, one.side, one.word)):
        own = list(run)
        if kind == "roll":
            totals = joined(str(one.amount) for one in own) if len(own) <= 6 else number(len(own), "time")
            yield said(f"{word or names.side(side)} rolled {totals}", own[0].n)
        elif kind == "removal":
            yield said(removed(own, names) + names.points(scored(own)), own[0].n)
        else:
            yield said(quoted(own[0]) if kind == "chat" else _past(word), own[0].n)
