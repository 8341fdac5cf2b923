"""Ids that a player can type, for the things that VASSAL knows only by name."""

import re
from collections.abc import Iterable
from itertools import count

from hotwash.domain.model import plain

_LONGEST = 54
"""Leaves room for a number."""


def slug(name: str, sort: str) -> str:
    """An id begins with a letter, so the hex 0704 is `at-0704` if `sort` is `at`."""
    words = "-".join(re.findall("[a-z0-9]+", re.sub("['\u2019]", "", plain(name))))
    return (words if words[:1].isalpha() else f"{sort}-{words}")[:_LONGEST].rstrip("-")


class Ids:
    """Gives out ids, and never one twice."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._last: dict[str, int] = {}

    def fresh(self, stem: str) -> str:
        for number in count(self._last.get(stem, 0) + 1):
            if (word := stem if number == 1 else f"{stem}-{number}") not in self._taken:
                break
        self._last[stem] = number
        self._taken.add(word)
        return word
