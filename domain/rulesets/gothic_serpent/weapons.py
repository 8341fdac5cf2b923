"""What a unit fires with, and the LAWs that it has left."""

from collections.abc import Iterable
from typing import Final

from hotwash.domain.kit import Unit, procedure
from hotwash.domain.rulesets.gothic_serpent.scenario import Game

PIERCING: Final = frozenset({"m60", "sniper-rifle", "law", "rpg"})
SUPPRESSING: Final = PIERCING | {"saw"}
NAMES: Final = {"m60": "M60", "saw": "SAW", "law": "LAW", "rpg": "RPG", "sniper-rifle": "sniper rifle"}
LAWS_LEFT = "laws-left"


def named(weapons: Iterable[str]) -> str:
    return " and ".join(NAMES.get(weapon, weapon) for weapon in weapons)


def used(table: Game, firer: Unit, target: Unit) -> tuple[str, ...]:
    """The weapons in this fire. LAWs that are limited are kept for technicals and for men in buildings."""
    if firer.kind == "technical":
        return (table.reading("technical-weapon"),)
    carried, laws = firer.traits.words("weapons"), table.scenario.house_rules.laws
    if laws is None or "law" not in carried:
        return carried
    hard_target = target.kind == "technical" or target.place not in table.scenario.city.streets
    if hard_target and firer.traits.number(LAWS_LEFT, laws) > 0:
        return carried
    return tuple(weapon for weapon in carried if weapon != "law") or ("rifles",)


@procedure
def spend_law(table: Game, firer: Unit) -> None:
    if (laws := table.scenario.house_rules.laws) is not None:
        left = firer.traits.number(LAWS_LEFT, laws) - 1
        table.cite("laws")
        table.change(firer, strength=None, name=None, **{LAWS_LEFT: left})
