"""Asking a player, and the ways in which a unit can be told to move."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.scenario import Game

WhyNot = Callable[[str], Objection | None]


class Way(NamedTuple):
    """A way of moving other than marching, which an optional rule adds."""

    option: str
    rule: str
    hint: str
    cannot_start: Callable[[Front, Unit], Objection | None]
    places: Callable[[Front, Unit], Iterable[str]]
    """Where it might end, before `cannot_end` has had its say."""
    cannot_end: Callable[[Front, Unit, str], Objection | None]
    carry: Callable[[Game, Front, Unit, str], None]


def ask(
    table: Game,
    rule: str,
    who: Unit | str,
    topic: str,
    prompt: str,
    options: Sequence[str],
    hints: Mapping[str, str] | None = None,
    why_not: WhyNot | None = None,
) -> str:
    """Ask in secret. Even that there was only one option could tell the enemy what lies in a stack."""
    with table.secretly(who if isinstance(who, str) else who.side):
        return table.choose(rule, who, topic, prompt, options, hints=hints, why_not=why_not)


def pick_unit(table: Game, rule: str, side: str, topic: str, prompt: str, units: Sequence[Unit]) -> Unit:
    """One of these units, for something that the rules demand. If there is only one, nobody is asked."""
    if len(units) == 1:
        return units[0]
    named = {unit.id: unit for unit in units}
    return named[ask(table, rule, side, topic, prompt, sorted(named), described(table, units))]


def pick_place(
    table: Game,
    rule: str,
    who: Unit | str,
    topic: str,
    prompt: str,
    places: Sequence[str],
    why_not: WhyNot | None = None,
) -> str:
    """One of these places, for something that the rules demand. If there is only one, nobody is asked."""
    if len(places) == 1:
        return places[0]
    return ask(table, rule, who, topic, prompt, places, named(table, places), why_not)


def described(table: Game, units: Iterable[Unit]) -> dict[str, str]:
    name = table.scenario.board.name
    return {u.id: f"{u.name}, strength {u.strength}, at {name(u.place)}" if u.place else u.name for u in units}


def named(table: Game, places: Iterable[str]) -> dict[str, str]:
    """The names of the towns and boxes among these places."""
    spots = table.scenario.board.places
    return {place: spots[place].name for place in places if spots[place].label}


def sighted(front: Front, places: Iterable[str]) -> dict[str, str]:
    """What can be seen in each of these enemy hexes."""
    shown = {place: ", ".join(sorted(unit.name for unit in front.enemies[place])) for place in places}
    return {
        place: f"{front.name(place)}: {text}" if place in front.ground.towns else text for place, text in shown.items()
    }
