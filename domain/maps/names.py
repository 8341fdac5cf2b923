"""Finds a place from what a person types or writes: its id, its printed number or its name."""

import re
from collections.abc import Iterable
from typing import Annotated, TypeAlias

from pydantic import AfterValidator

from hotwash.domain.errors import BadKey, Refused, listing, quoted, suggestion
from hotwash.domain.model import is_word, plain

PlaceName: TypeAlias = Annotated[str, AfterValidator(lambda word: plain(word) if is_word(plain(word)) else word)]
"""A place as a scenario names it. One that could be an id is stored as an id is."""


class PlaceNames:
    """An id always means its own place, whatever other places are called."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = dict.fromkeys(ids)
        self._named: dict[str, dict[str, None]] = {}

    def add(self, place: str, *names: str | None) -> None:
        for name in names:
            if name and name != place and (key := _key(name)):
                self._named.setdefault(key, {})[place] = None

    def matches(self, word: str) -> tuple[str, ...]:
        if word in self._ids:
            return (word,)
        key = _key(word)
        return (key,) if key in self._ids else tuple(self._named.get(key, ()))

    def find(self, word: str) -> str | None:
        found = self.matches(word)
        if len(found) > 1:
            raise Refused(f"{quoted(word)} is the name of {len(found)} places. Use an id: {listing(found)}.")
        return found[0] if found else None

    def require(self, key: str, word: str) -> str:
        found = self.matches(word)
        if len(found) > 1:
            raise BadKey(key, f"{quoted(word)} is the name of {len(found)} places; use an id: {listing(found)}")
        if not found:
            nearest = suggestion(_key(word), [*self._named, *self._ids])
            raise BadKey(key, f"there is no place {word if is_word(word) else quoted(word)}{nearest and '.' + nearest}")
        return found[0]


def _key(name: str) -> str:
    """`St. John's Mill` is `st-johns-mill`."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", plain(name))))
