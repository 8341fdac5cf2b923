"""Finds the place or unit that typed words name: `0102`, `Crossroads`, `hotel`, `Chalk 4 Alpha`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Illegal, listing, quoted
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.names import PlaceNames
from hotwash.domain.model import plain
from hotwash.domain.state import State

LONGEST_NAME = 8
"""In words."""


class Named(NamedTuple):
    """The ids that the first so many words could mean."""

    ids: tuple[str, ...]
    length: int


def name_of(view: State, word: str) -> str:
    """The printed name of the unit or place with this id. Any other word is returned as it is."""
    unit = view.anyone(word)
    return unit.name if unit else view.opening.map.name(word)


def option_names(options: Sequence[str], view: State) -> dict[str, str]:
    """The printed names of options. One that could not be typed in place of its id has that too: `Farm [c3]`."""
    board, found, every = view.opening.map, {}, set(options)
    called = Counter(plain(unit.name) for unit in view.units.values())
    for option in options:
        if (name := name_of(view, option)) != option and (words := plain(name).split()):
            alone = called[plain(name)] == 1 if option in view.units else board.matches(name) == (option,)
            typable = alone and len(words) <= LONGEST_NAME and (words == [option] or words[0] not in every)
            found[option] = name if typable else f"{name} [{option}]"
    return found


def spelt_out(view: State, text: str) -> str:
    """The printed name of what this text names, or else the text."""
    named = find(view, [text])
    return name_of(view, named.ids[0]) if named and len(named.ids) == 1 else text


def in_names(view: State, text: str) -> str:
    """A rule's sentence with names for its ids. An id that could be an ordinary word is left alone."""
    return re.sub(r"(?<![\w'(\[-])[a-z][a-z0-9]*[0-9-][a-z0-9-]*", lambda word: name_of(view, word[0]), text)


def longest(words: Sequence[str], matches: Callable[[str], tuple[str, ...]]) -> Named | None:
    """The longest run of the first words that means anything."""
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        if any(map(str.isalnum, words[length - 1])) and (ids := matches(" ".join(words[:length]))):
            return Named(ids, length)
    return None


def find(view: State, words: Sequence[str], *, units: bool = True, places: bool = True) -> Named | None:
    """What the first words name, among the units in this view and the places. A whole name beats a part of one."""
    board, known = view.opening.map, PlaceNames(view.units)
    for unit in view.units.values():
        known.add(unit.id, unit.name)

    def matches(text: str) -> tuple[str, ...]:
        found = known.matches(text) if units else ()
        return ((*found, *board.matches(text)) or _parts(board).matches(text)) if places else found

    return longest(words, matches)


def option_named(question: Choice, view: State, words: Sequence[str]) -> Named | None:
    """The one unit or place that the first words name, if the question is about such things. It may not be legal."""
    named = find(
        view,
        words,
        units=any(option in view.units for option in question.options),
        places=any(option in view.opening.map.places for option in question.options),
    )
    if named and len(named.ids) > 1:
        raise ambiguous(view, words, named, question.rule)
    return named


def option_spelt(options: Sequence[str], words: Sequence[str]) -> Named | None:
    """The option that the first words spell with spaces for its hyphens, as `end phase` does."""
    return longest(words, lambda text: (word,) if (word := text.replace(" ", "-")) in options else ())


def ambiguous(view: State, words: Sequence[str], named: Named, rule: str) -> Illegal:
    candidates = listing(f"{name_of(view, word)} [{word}]" for word in named.ids)
    return Illegal(f"{quoted(' '.join(words[: named.length]))} could mean any of these: {candidates}. Say which.", rule)


@lru_cache(maxsize=8)
def _parts(board: Map) -> PlaceNames:
    """Places by each run of words in their names. A bare number is no name, since it may be a die."""
    parts = PlaceNames(())
    for place in board.places.values():
        words = place.name.split()[:LONGEST_NAME]
        runs = (" ".join(words[start:stop]) for start, stop in combinations(range(len(words) + 1), 2))
        parts.add(place.id, *(run for run in runs if sum(map(str.isalpha, run)) > 2))
    return parts
