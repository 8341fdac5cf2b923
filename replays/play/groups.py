"""Groups of units that can be given one order: those whose ids or names begin alike, and those in one place."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TypedDict

from hotwash.domain.engine.questions import Choice, Question
from hotwash.domain.maps.names import PlaceNames
from hotwash.domain.model import is_word, plain
from hotwash.domain.state import State, Unit
from hotwash.projections.phrases import group_name
from hotwash.replays.play import names


class Group(TypedDict):
    """`id` is the word to answer with, such as `chalk-4`. `place` is set for a stack, and None for a shared stem."""

    id: str
    name: str
    units: list[str]
    place: str | None


def stems(unit: Unit) -> tuple[str, ...]:
    """The groups that a unit may be in, smallest first: `alpha-2a` is in `alpha-2` and `alpha`."""
    return _stems(unit.id, unit.name)


@lru_cache(maxsize=4096)
def _stems(unit: str, name: str) -> tuple[str, ...]:
    spellings = (unit, "-".join(plain(name).split()))
    found = {text[: cut.start()] for text in spellings for cut in re.finditer(r"-|(?<=[0-9])(?=[a-z]$)", text)}
    return tuple(sorted(filter(is_word, found), key=lambda stem: (-len(stem), stem)))


def by_stem(units: Sequence[Unit]) -> list[Group]:
    """The groups of two or more that these units form by their ids and names, smallest first."""
    members: dict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        for stem in stems(unit):
            members[stem].append(unit)
    taken = {unit.id for unit in units}
    return [
        {"id": stem, "name": group_name(stem, (u.name for u in alike)), "units": [u.id for u in alike], "place": None}
        for stem, alike in sorted(members.items(), key=lambda item: (len(item[1]), -len(item[0])))
        if len(alike) > 1 and stem not in taken
    ]


def groups_on_offer(question: Question | None, state: State) -> list[Group]:
    """The groups that can answer a question, each with its two or more units that are among the options.

    Where two groups have the same units, only the first is given. `state` may be the umpire's.
    """
    if not isinstance(question, Choice):
        return []
    offered: dict[tuple[str, ...], Group] = {}
    for group in _groups(question, state.view(question.side)):
        ready = [unit for unit in group["units"] if unit in question.options]
        if len(ready) > 1:
            offered.setdefault(tuple(ready), group | {"units": ready})
    return sorted(offered.values(), key=lambda g: (g["place"] is not None, question.options.index(g["units"][0])))


def group_named(question: Choice, view: State, words: Sequence[str]) -> tuple[Group, int] | None:
    """The group that the first words name, with all its units, and the number of words. A unit's own name wins."""
    groups = {group["id"]: group for group in _groups(question, view)}
    known = PlaceNames(groups)
    for group in groups.values():
        known.add(group["id"], group["name"])
    named, unit = names.longest(words, known.matches), names.find(view, words, places=False)
    if named is None or (unit and unit.length >= named.length):
        return None
    if len(named.ids) > 1:
        raise names.ambiguous(view, words, named, question.rule)
    return groups[named.ids[0]], named.length


def _groups(question: Choice, view: State) -> list[Group]:
    """Only a side's choice among its units takes a group. A unit's choice of a target does not."""
    sides = {view.units[option].side for option in question.options if option in view.units}
    if question.unit or question.side not in sides:
        return []
    units = [unit for unit in view.units.values() if unit.side in sides and (unit.place or unit.id in question.options)]
    stacks: dict[str, list[str]] = defaultdict(list)
    for unit in units:
        if unit.place:
            stacks[unit.place].append(unit.id)
    stacked: list[Group] = [
        {"id": f"all-at-{place}", "name": f"All at {view.opening.map.name(place)}", "units": stack, "place": place}
        for place, stack in stacks.items()
        if len(stack) > 1
    ]
    return [group for group in by_stem(units) + stacked if group["id"] not in question.options]
