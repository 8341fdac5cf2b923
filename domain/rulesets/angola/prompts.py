"""Questions that are asked in secret, and the hints beside units and places."""

from collections.abc import Callable, Mapping, Sequence

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.units import by_id

WhyNot = Callable[[str], Objection | None]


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
    with table.secretly(side):
        return table.pick(rule, side, topic, prompt, sorted(units, key=by_id), hint=unit_hint(table))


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
    with table.secretly(who if isinstance(who, str) else who.side):
        return table.pick(rule, who, topic, prompt, places, hint=place_hint(table), why_not=why_not)


def unit_hint(table: Game) -> Callable[[Unit], str]:
    """Describes a unit by its name, strength and place."""
    name = table.scenario.board.name
    return lambda unit: f"{unit.name}, strength {unit.strength}, at {name(unit.place)}" if unit.place else unit.name


def place_hint(table: Game) -> Callable[[str], str]:
    """Names a town or a box. Other places get no hint."""
    spots = table.scenario.board.places
    return lambda place: spots[place].name if spots[place].label else ""


def enemy_hint(front: Front) -> Callable[[str], str]:
    """Lists what can be seen in an enemy hex."""

    def hint(place: str) -> str:
        shown = ", ".join(sorted(unit.name for unit in front.enemies[place]))
        return f"{front.name(place)}: {shown}" if place in front.ground.towns else shown

    return hint
