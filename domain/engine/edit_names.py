"""Turns the names in a typed edit into ids. Only ids are logged, so an edit re-runs the same whatever is renamed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeAlias

from hotwash.domain.engine.umpire import NOTHING, OFF_MAP
from hotwash.domain.errors import Refused, listing, quoted
from hotwash.domain.maps.names import PlaceNames
from hotwash.domain.model import plain
from hotwash.domain.state import State

Finder: TypeAlias = Callable[[State, str], Sequence[str]]
"""Gives the id of everything of one sort that a word could mean."""


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def with_ids(view: State, words: Sequence[str]) -> list[str]:
    """An edit's words, with an id for each name in this view. Any other word is left for `read_edit` to judge."""
    edit = plain(words[0]) if words else ""
    slots, settings = _SLOTS.get(edit, ()), _SETTINGS.get(edit, {})
    spelt = [*words[:1], *(_id(view, word, finders) for word, finders in zip(words[1:], slots, strict=False))]
    for word in words[len(spelt) :]:
        key, equals, value = word.partition("=")
        spelt.append(key + equals + _id(view, value, settings.get(plain(key), ())))
    return spelt


def _id(view: State, word: str, finders: Sequence[Finder]) -> str:
    found = [name for finder in finders for name in finder(view, word)]
    if not found or plain(word) in (*found, NOTHING, OFF_MAP):
        return word
    if found[1:]:
        raise Refused(f"{quoted(word)} is the name of {len(found)} things. Use an id: {listing(found)}.")
    return found[0]


def _among(things: Callable[[State], Mapping[str, _Named]]) -> Finder:
    def find(view: State, word: str) -> Sequence[str]:
        names = PlaceNames(things(view))
        for key, thing in things(view).items():
            names.add(key, thing.name)
        return names.matches(word)

    return find


def _place(view: State, word: str) -> Sequence[str]:
    return view.opening.map.matches(word)


def _unit_or_casualty(view: State, word: str) -> Sequence[str]:
    """A casualty who has no name of his own goes by his unit's, which then means the unit."""
    return _unit(view, word) or _among(lambda view: view.casualties)(view, word)


_unit = _among(lambda view: view.units)
_side = _among(lambda view: view.opening.rulebook.sides)
_kind = _among(lambda view: view.opening.rulebook.kinds)
_status = _among(lambda view: view.opening.rulebook.statuses)

_SLOTS: dict[str, Sequence[Sequence[Finder]]] = {
    "place": [[], [_side], [_kind], [_place]],
    "move": [[_unit], [_place]],
    "allow": [[_unit], [_unit, _place]],
    "casualty": [[_unit_or_casualty], [_status]],
    "marker": [[], [], [_place]],
    "points": [[_side]],
    **{edit: [[_unit]] for edit in ("change", "remove", "reveal", "conceal")},
}
"""For each edit, what each of its words can name."""

_SETTINGS: dict[str, dict[str, Sequence[Finder]]] = {"casualty": {"carrier": [_unit], "place": [_place]}}
