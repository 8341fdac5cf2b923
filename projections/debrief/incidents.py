"""Groups occurrences into incidents, and weighs each by its share of the game's casualties and points."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from hotwash.projections.debrief.naming import Names
from hotwash.projections.debrief.occurrences import Kind, Occurrence

IncidentKind: TypeAlias = Kind | Literal["fight", "exchange"]

_GRAVITY = {"dead": 1.0, "down": 0.8, "hurt": 0.35, "fit": 0.25}
_FEW = 5
"""Added to each total, so that a side's only scratch is not the event of the game."""

_AT_STAKE = 0.15
"""The weight of taking a place for good, for each time that the ending or the points name it."""

_INTEREST: dict[Kind, float] = {
    "control": 0.025,
    "progress": 0.008,
    "chat": 0.02,
    "fate": 0.006,
    "removal": 0.004,
    "report": 0.004,
    "move": 0.003,
    "reveal": 0.002,
    "arrival": 0.002,
    "roll": 0.001,
}
"""The weight of what neither hurts nor scores."""

QUIET = ("move", "arrival", "reveal")


class Incident(NamedTuple):
    """A `fight` is linked hits, and an `exchange` is imported play from one line of chat to the next."""

    kind: IncidentKind
    parts: tuple[Occurrence, ...]
    weight: float

    @property
    def n(self) -> int:
        return self.parts[0].n

    @property
    def turn(self) -> int:
        return self.parts[0].turn

    def of(self, *kinds: Kind) -> list[Occurrence]:
        return [one for one in self.parts if one.kind in kinds]


class Chapter(NamedTuple):
    """A turn, or a run of turns in which units only moved."""

    first: int
    last: int
    incidents: tuple[Incident, ...]


def scored(parts: Iterable[Occurrence]) -> Counter[str]:
    total = Counter[str]()
    for one in parts:
        total.update(one.points)
    return total


def chapters(
    found: Sequence[Occurrence], turns: Sequence[int], names: Names, stakes: Mapping[int, int]
) -> list[Chapter]:
    """Each occurrence is in one incident, but for the moves of a unit in a turn when it was hit.

    `turns` are those that were begun, with 0 for set-up. `stakes` has, by event, the captures that counted in the end.
    """
    scale, eventful = _Scale(found, names, stakes), {0} | {one.turn for one in found if one.kind not in QUIET}
    by_turn = {turn: list(own) for turn, own in groupby(found, lambda one: one.turn)}
    told = []
    for _, run in groupby(turns, lambda turn: turn if turn in eventful else None):
        span = list(run)
        groups = _groups([one for turn in span for one in by_turn.get(turn, ())], names)
        incidents = [Incident(kind, tuple(parts), scale.weigh(parts)) for kind, parts in groups]
        told.append(Chapter(span[0], span[-1], tuple(sorted(incidents, key=lambda incident: incident.n))))
    return told


def _groups(found: Sequence[Occurrence], names: Names) -> Iterator[tuple[IncidentKind, list[Occurrence]]]:
    fights = _fights([one for one in found if one.kind == "hit"], names)
    struck = {hit.n: fight for fight in fights for hit in fight}
    fought = {hit.unit.id for fight in fights for hit in fight}
    exchanges: list[list[Occurrence]] = [[]]
    alike: dict[tuple[Kind, Hashable], list[Occurrence]] = defaultdict(list)
    captures = Counter[Hashable]()
    for one in found:
        if one.kind == "hit" or (one.kind in QUIET and one.unit.id in fought):
            continue
        if one.after_hit:
            struck[one.after_hit].append(one)
        elif one.imported and one.kind in ("chat", "roll", "report", "removal"):
            if one.kind == "chat":
                exchanges.append([])
            exchanges[-1].append(one)
        else:
            # A place that is taken twice in a turn is told twice, or the wrong side would have the last word.
            captures[one.kind, one.place] += one.kind == "control"
            alike[one.kind, (_likeness(one), captures[one.kind, one.place])].append(one)
    yield from (("fight", sorted(fight, key=lambda one: one.n)) for fight in fights)
    yield from (("exchange", exchange) for exchange in exchanges if exchange)
    yield from ((kind, parts) for (kind, _), parts in alike.items())


def _likeness(one: Occurrence) -> Hashable:
    """Occurrences of one kind that agree in this are told together."""
    match one.kind:
        case "caution" | "edit":
            return one.n
        case "points":
            return one.side, one.rule, one.points[one.side] > 0
        case "progress":
            return one.rule
    return one.side, one.word


def _fights(hits: Sequence[Occurrence], names: Names) -> list[list[Occurrence]]:
    """Hits belong to one fight if a chain of shared formations or places links them."""
    fights: list[tuple[set[Hashable], list[Occurrence]]] = []
    for hit in hits:
        keys: set[Hashable] = {(unit.side, names.formation(unit)) for unit in (hit.unit, hit.by) if unit}
        keys |= {key for key in (hit.place, None if hit.by else hit.weapon) if key}
        keys |= set() if hit.by or hit.place else {(hit.side, hit.word, None)}
        linked = [fight for fight in fights if fight[0] & keys]
        fights = [fight for fight in fights if not fight[0] & keys]
        fights.append((keys.union(*(own for own, _ in linked)), [*(one for _, own in linked for one in own), hit]))
    alike: dict[Hashable, list[Occurrence]] = defaultdict(list)
    for _, parts in fights:
        alike[_fight_likeness(parts, names)] += parts
    return list(alike.values())


def _fight_likeness(hits: Sequence[Occurrence], names: Names) -> Hashable:
    """Fights that agree in this are told as one: those that cost a side nothing, in one neighbourhood or in none."""
    if all(hit.by and names.is_automatic(hit.side) for hit in hits):
        return None
    first = hits[0]
    if not first.by or any(not hit.by or (hit.by.side, hit.side) != (first.by.side, first.side) for hit in hits):
        return first.n
    return first.by.side, first.side, names.proper(names.vicinity(first.place or "")[1])


class _Scale:
    """Each side's losses count alike however many men it has, and those of a side that nobody plays count half."""

    def __init__(self, found: Sequence[Occurrence], names: Names, stakes: Mapping[int, int]) -> None:
        self._names, self._stakes = names, stakes
        self._harm: dict[str, float] = defaultdict(float)
        for one in found:
            self._harm[one.side] += _harm(one)
        self._points = _FEW + sum(abs(points) for one in found for points in one.points.values())
        self._later = {one.casualty: sum(map(abs, one.points.values())) for one in found if one.kind == "fate"}
        turns = {(one.side, one.word, one.turn) for one in found if one.kind == "points"}
        self._repeats = Counter((side, word) for side, word, _ in turns)

    def weigh(self, parts: Sequence[Occurrence]) -> float:
        first = parts[0]
        if first.kind in ("caution", "edit"):
            return math.inf
        harm = sum(_harm(one) / (self._harm[one.side] + _FEW) * self._regard(one.side) for one in parts)
        points = sum(map(abs, scored(parts).values())) / self._points
        # Taking a prisoner matters when it is done, though it scores only when he is brought home.
        points += sum(self._later.get(one.casualty, 0) for one in parts if one.kind == "hit") / 3 / self._points
        if first.kind == "points":  # what is scored every turn is no news
            points /= self._repeats[first.side, first.word]
        interest = max(_INTEREST.get(one.kind, 0) for one in parts) * math.sqrt(len(parts)) * self._regard(first.side)
        return harm / 2 + points + interest + _AT_STAKE * max(self._stakes.get(one.n, 0) for one in parts)

    def _regard(self, side: str) -> float:
        return 0.5 if self._names.is_automatic(side) else 1


def _harm(one: Occurrence) -> float:
    """Imported play has no casualties, so a piece that is taken off stands for one."""
    if one.kind in ("hit", "condition"):
        return one.amount * _GRAVITY[one.grade]
    return float(one.kind == "removal" and one.imported)
