"""Many units, places and numbers in few words."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from hotwash.domain.events import GameStarted
from hotwash.domain.state import State
from hotwash.projections.debrief.english import joined, number, with_article
from hotwash.projections.debrief.occurrences import Actor, Occurrence
from hotwash.projections.phrases import side_name

NEAR = 3
"""In counters' widths."""

_FORMATION = re.compile(r"(\D+ \d+) \D+|(\D+) \d+[a-z]")
_SERIES = re.compile(r"(\D+) (\d+)")


class Names:
    """The log has no order of battle, so formations are read from names: 'Chalk 3 Alpha' and 'Bravo 2a' have one."""

    def __init__(self, state: State, found: Sequence[Occurrence]) -> None:
        self.opening = state.opening
        self.in_men = state.opening.rulebook.strength == "men"
        units = (*state.units.values(), *state.gone.values())
        self._formations = {(u.side, named[1] or named[2]) for u in units if (named := _FORMATION.fullmatch(u.name))}
        self._sizes = Counter((unit.side, self.formation_of(unit.side, unit.name)) for unit in units)
        self._in_teams = {one.side for one in found if one.kind == "hit" and not one.unit.figure}
        self.has_places = len(set(map(self.opening.map.name, self.opening.map.places))) > 1
        self._landmarks = _landmarks(state.opening)
        known = [*(unit.name for unit in units), *map(self.opening.map.name, self._landmarks)]
        self._proper = {_bare(name): _within_a_sentence(name) for name in known}

    def side(self, side: str) -> str:
        return with_article(side_name(self.opening, side))

    def proper(self, words: str) -> str | None:
        """The unit or place that goes by these words, as it is called within a sentence: 'the Barn' for 'Barn'."""
        return self._proper.get(_bare(words))

    def formation(self, unit: Actor) -> str:
        """A unit that is in none stands for itself."""
        return self.formation_of(unit.side, unit.name)

    def formation_of(self, side: str, unit: str) -> str:
        own = (name for whose, name in self._formations if whose == side and unit.startswith(f"{name} "))
        return max(own, key=len, default=unit)

    def units(self, actors: Iterable[Actor], *, singly: bool = False, exactly: bool = False, most: int = 3) -> str:
        """'Chalk 3 and HUMVEE 1', 'Clumps 2 and 6', 'five Clumps', 'Able, Baker and four other units'.

        Units of one formation go by its name, unless `singly`. If they are not all of it, `exactly` says so.
        """
        groups: dict[tuple[str, str], list[Actor]] = defaultdict(list)
        for actor in distinct(actors):
            groups[actor.side, actor.name if singly else self.formation(actor)].append(actor)
        labelled: dict[str, list[Actor]] = defaultdict(list)
        for (side, name), members in groups.items():
            whole = not exactly or len(members) >= self._sizes[side, name]
            label = members[0].name if len(members) == 1 else name if whole else f"part of {name}"
            labelled[_within_a_sentence(label)] += members
        series: dict[str, dict[str, list[Actor]]] = defaultdict(dict)
        for label, members in labelled.items():
            series[found[1] if (found := _SERIES.fullmatch(label)) else label][label] = members
        parts = [part for stem, own in series.items() for part in _series(stem, own, alone=len(series) == 1)]
        if len(parts) <= most:
            return joined(parts)
        largest = sorted(labelled, key=lambda label: -len(labelled[label]))
        rest = sum(len(labelled[label]) for label in largest[most - 1 :])
        return joined([*largest[: most - 1], number(rest, "other unit")])

    def size(self, side: str) -> int:
        """How many units a side has had."""
        return sum(count for (whose, _), count in self._sizes.items() if whose == side)

    def is_automatic(self, side: str) -> bool:
        return side in self.opening.rulebook.sides and self.opening.rulebook.sides[side].automatic

    def strength(self, amount: int, side: str) -> str:
        """A side whose every casualty was a unit of one counts figures, which need not be men."""
        if not self.in_men:
            return number(amount, "strength point")
        return number(amount, "man", "men") if side in self._in_teams else number(amount, "figure")

    def harm(self, amount: int) -> str:
        """A man who is hit three times is one casualty, so men are not counted in hits."""
        return number(amount, "casualty", "casualties") if self.in_men else number(amount, "hit")

    def points(self, scored: Mapping[str, int]) -> str:
        """' (US +20)', or nothing."""
        parts = [f"{side_name(self.opening, side)} {points:+}" for side, points in scored.items() if points]
        return f" ({', '.join(parts)})" if parts else ""

    def vicinity(self, place: str) -> tuple[str, str]:
        """'at' and a place; or for a bare grid reference, 'near' and a place that has a name."""
        board = self.opening.map
        if place in board.places and _is_reference(board.name(place)):
            landmark = min(self._landmarks, key=lambda other: self.apart(place, other), default=None)
            if landmark and self.apart(place, landmark) <= NEAR:
                return "near", board.name(landmark)
        return "at", board.name(place)

    def named_in(self, text: str) -> str | None:
        """The place that some words name, such as 'Barn taken'."""
        names = {_bare(self.opening.map.name(place)): place for place in self._landmarks}
        return names.get(max((name for name in names if name in text.lower()), key=len, default=""))

    def where(self, places: Sequence[str | None]) -> str:
        """'at the Barn', 'around the Barn', or nothing if the places lie far apart."""
        known = [place for place in places if place in self.opening.map.places and place]
        if not (known and self.has_places) or len(known) < len(places):
            return ""
        middle = max(known, key=known.count)
        how, name = self.vicinity(middle)
        if len(set(known)) == 1:
            return f"{how} {name}"
        together = all(self.apart(middle, place) <= NEAR or self.vicinity(place)[1] == name for place in known)
        return f"around {name}" if together else ""

    def apart(self, one: str, other: str) -> float:
        places = self.opening.map.places
        return math.dist(places[one].at, places[other].at) / self.opening.chart.counter


def distinct(actors: Iterable[Actor]) -> list[Actor]:
    return list({(actor.id, actor.name): actor for actor in actors}.values())


def _landmarks(opening: GameStarted) -> list[str]:
    """The places with names, but not one's roof or cellar. On a map of windows, a name may cover a whole board."""
    names = {place: name for place in opening.map.places if not _is_reference(name := opening.map.name(place))}
    wholes = set(names.values())
    parts = {place for place, name in names.items() if name.rpartition("'s ")[0] in wholes}
    return [] if opening.chart.windows else [place for place in names if place not in parts]


def _within_a_sentence(name: str) -> str:
    return re.sub("^The ", "the ", name)


def _bare(name: str) -> str:
    return re.sub(r"^the | \(.*", "", name.lower())


def _is_reference(name: str) -> bool:
    return not re.search(r"[^\W\d]{3}", name)


def _series(stem: str, labelled: Mapping[str, Sequence[Actor]], *, alone: bool) -> list[str]:
    """Names that differ only in a number, as parts of a list."""
    units = [unit for members in labelled.values() for unit in members]
    numbers = [found[2] for label in labelled if (found := _SERIES.fullmatch(label))]
    regular = not stem.endswith(("s", "y", "h", "x", "man"))
    countable = regular and any(unit.kind == stem for unit in units)
    if len(numbers) == len(labelled) > 1:
        if countable and len(units) == len(labelled) > (3 if alone else 2):
            return [number(len(units), stem)]
        if alone and len(numbers) <= 4:
            return [f"{stem}{'s' * (regular and ' ' not in stem)} {joined(sorted(numbers, key=lambda n: (len(n), n)))}"]
    return list(labelled)
