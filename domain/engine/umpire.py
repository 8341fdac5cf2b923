"""The umpire's edits: a few words each, which may break any rule. At a real table, the table is right."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hotwash.domain import limits, registry
from hotwash.domain.engine.pieces import CasualtyChanges, Pieces
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.model import Audience, Value, known, new_word, plain
from hotwash.domain.state import State, Unit

END_GAME = "end-game"
OFF_MAP = "off-map"
NOTHING = "none"
_FIXED = ("id", "side", "kind", "place")
UNIT_KEYS = ("strength", "name", *_FIXED)
"""What a unit has besides its traits."""


class Edit(NamedTuple):
    """An edit that has been checked: who may see it, how to make it, and the names that it sets."""

    seen_by: Audience
    make: Callable[[Pieces], object]
    new_unit: str | None = None
    marker: str | None = None
    traits: tuple[str, ...] = ()


def read_edit(state: State, words: Sequence[str]) -> Edit:
    """Check an edit against the state, or refuse it."""
    if not words:
        raise Refused("Say what to edit:\n" + "\n".join(f"  {usage}" for usage in USAGE))
    usage, least, most, read = _EDITS[known("edit", words[0], _EDITS)]
    if state.over and most == 0:
        raise Refused("The game is already over.")
    if not least <= len(words) - 1 <= most:
        raise Refused(f"That edit is written: {usage}")
    return read(state, *words[1:])


def _place(state: State, unit: str, side: str, kind: str, place: str, strength: str | None = None) -> Edit:
    name, book = new_word(unit), state.opening.rulebook
    if name in state.units:
        raise Refused(f"{name} is already in play. Move or change it, or choose another id.")
    whose, what, where = known("side", side, book.sides), known("kind", kind, book.kinds), _where(state, place)
    men = None if strength is None else _number(strength, least=0)
    return Edit(None, lambda table: table.place(name, whose, what, where, strength=men), new_unit=name)


def _move(state: State, unit: str, place: str) -> Edit:
    mover, where = _unit(state, unit), _where(state, place)
    return Edit(mover.seen_by, lambda table: table.move(mover, where))


def _change(state: State, unit: str, *settings: str) -> Edit:
    subject, changes = _unit(state, unit), _settings(settings)
    strength = _number(changes.pop("strength"), least=0) if "strength" in changes else None
    name = changes.pop("name", None)
    if fixed := changes.keys() & set(_FIXED):
        raise Refused(f"A unit's {min(fixed)} is not changed this way. Move it, or remove it and place another.")
    traits = {trait: _value(trait, text, subject.traits.get(trait)) for trait, text in changes.items()}
    return Edit(
        subject.seen_by,
        lambda table: table.change(subject, strength=strength, name=name, **traits),
        traits=tuple(traits),
    )


def _give(state: State, unit: str, side: str) -> Edit:
    subject, whose = _unit(state, unit), known("side", side, state.vp)
    if registry.ruleset(state.opening.ruleset).judges:
        raise Refused("In this game a unit cannot change sides. Remove it, and place another.")
    return Edit(subject.seen_by, lambda table: table.give(subject, whose))


def _remove(state: State, unit: str) -> Edit:
    subject = _unit(state, unit)
    return Edit(subject.seen_by, lambda table: table.remove(subject, "removed"))


def _reveal(state: State, unit: str) -> Edit:
    subject = _unit(state, unit)
    return Edit(None, lambda table: table.reveal(subject))


def _conceal(state: State, unit: str) -> Edit:
    subject, rules = _unit(state, unit), registry.ruleset(state.opening.ruleset)
    if rules.judges and not rules.conceals:
        raise Refused("This game's rules decide what is hidden. To take a unit off the table, move it off-map.")
    return Edit(subject.seen_by, lambda table: table.conceal(subject))


def _allow(state: State, unit: str, target: str) -> Edit:
    subject = _unit(state, unit)
    if (side := state.opening.rulebook.sides[subject.side]).automatic:
        raise Refused(f"{subject.name} takes no orders, since the rules play {side.name}. Edit the result instead.")
    if plain(target) == NOTHING:
        return Edit(subject.seen_by, lambda table: table.set_allowed(subject, ()))
    aim = known("unit in play or place called", target, [*state.units, *state.opening.map.places])
    if aim in (subject.id, subject.place):
        raise Refused(f"Name what {subject.name} is to reach: another unit, or a place where it is not.")
    # An allowance is seen by all who see the unit, now or later.
    if aim in state.units and state.units[aim].seen_by is not None:
        raise Refused(f"{state.units[aim].name} is hidden. Reveal it first.")
    return Edit(subject.seen_by, lambda table: table.set_allowed(subject, [*dict.fromkeys((*subject.allowed, aim))]))


def _casualty(state: State, who: str, status: str, *settings: str) -> Edit:
    statuses = state.opening.rulebook.statuses
    name, status = (
        known("unit or casualty", who, [*state.units, *state.casualties]),
        known("status", status, statuses),
    )
    changes, out = _casualty_changes(state, _settings(settings)), statuses[status].out
    if record := state.casualties.get(name):
        unit = state.units.get(record.unit)
        if unit and (unit.strength or not out):
            changes["men"] = max(record.men, 1) if out else 0
        return Edit(record.seen_by, lambda table: table.set_casualty(record, status, **changes))
    hit = state.units[name]
    if out and hit.strength < 1:
        raise Refused(f"{name} has nobody left to lose.")
    return Edit(hit.seen_by, lambda table: table.set_casualty(table.casualty(hit, status, men=int(out)), **changes))


def _casualty_changes(state: State, settings: dict[str, str]) -> CasualtyChanges:
    changes = CasualtyChanges()
    for key, text in settings.items():
        match known("casualty setting", key, ("carrier", "place", "fate")):
            case "carrier":
                changes["carrier"], changes["place"] = _unit(state, text).id, None
            case "place":
                changes["carrier"], changes["place"] = None, _where(state, text)
            case _:
                changes["fate"] = None if plain(text) == NOTHING else new_word(text)
    return changes


def _marker(state: State, marker: str, text: str, place: str | None = None) -> Edit:
    old = state.marked.get(plain(marker))
    name = old.marker if old else new_word(marker)
    value = _value(name, text, state.markers.get(name))
    where = _where(state, place) if place else old.place if old else None
    return Edit(old.seen_by if old else None, lambda table: table.mark(name, value, place=where), marker=name)


def _points(state: State, side: str, points: str) -> Edit:
    whose, number = known("side", side, state.vp), _number(points)
    return Edit(None, lambda table: table.score(whose, number, None, "Awarded by the umpire"))


_EDITS: dict[str, tuple[str, int, int, Callable[..., Edit]]] = {
    "place": ("place UNIT SIDE KIND PLACE [STRENGTH]", 4, 5, _place),
    "move": ("move UNIT PLACE", 2, 2, _move),
    "change": ("change UNIT KEY=VALUE...  (strength, name or a trait)", 2, 20, _change),
    "give": ("give UNIT SIDE  (in a game with no rules)", 2, 2, _give),
    "remove": ("remove UNIT", 1, 1, _remove),
    "reveal": ("reveal UNIT", 1, 1, _reveal),
    "conceal": ("conceal UNIT", 1, 1, _conceal),
    "allow": ("allow UNIT TARGET  (a unit or a place, for one order; none withdraws)", 2, 2, _allow),
    "casualty": ("casualty UNIT|CASUALTY STATUS [carrier=UNIT] [place=PLACE] [fate=WORD]", 2, 5, _casualty),
    "marker": ("marker NAME VALUE [PLACE]", 2, 3, _marker),
    "points": ("points SIDE NUMBER", 2, 2, _points),
    "end-phase": ("end-phase", 0, 0, lambda _: Edit(None, Pieces.end_phase)),
    END_GAME: (END_GAME, 0, 0, lambda _: Edit(None, lambda _: None)),
}

USAGE = tuple(usage for usage, *_ in _EDITS.values())


def _unit(state: State, word: str) -> Unit:
    return state.units[known("unit in play called", word, state.units)]


def _where(state: State, word: str) -> str | None:
    return None if plain(word) == OFF_MAP else known("place", word, state.opening.map.places)


def _number(word: str, least: int = -limits.NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", plain(word)) or not least <= int(plain(word)) <= limits.NUMBER:
        raise Refused(f"{quoted(word)} is not a whole number from {least:,} to {limits.NUMBER:,}.")
    return int(plain(word))


def _settings(words: Sequence[str]) -> dict[str, str]:
    for word in words:
        if not re.fullmatch(r"(?s)[^=]+=.+", word):
            raise Refused(f"{quoted(word)} is not written KEY=VALUE.")
    return {plain(key): text for key, _, text in (word.partition("=") for word in words)}


def _value(name: str, text: str, old: Value | None) -> Value | None:
    """A typed value, of the same sort as the one that it replaces. `none` clears."""
    word = plain(text)
    if word == NOTHING:
        return None
    if isinstance(old, tuple):
        return tuple(item for item in word.split(",") if item)
    if isinstance(old, bool) or (old is None and word in ("yes", "no")):
        return known(f"value for {name}", word, ("yes", "no")) == "yes"
    if isinstance(old, int | float) or (old is None and re.fullmatch(r"[+-]?[0-9]+", word)):
        return _number(word)
    return text
