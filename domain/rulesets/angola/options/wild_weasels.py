"""Wild Weasels, which come with the additional forces: aircraft that hunt air defences."""

from collections.abc import Iterable

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.scenario import Game


def is_weasel(front: Front, aircraft: Unit) -> bool:
    return front.scenario.kinds[aircraft.kind].weasel


def cannot_fly(front: Front, aircraft: Unit, mission: str) -> Objection | None:
    if is_weasel(front, aircraft) and mission not in ("superiority", "interdiction"):
        return Objection("wild-weasels", f"{aircraft.name} flies only air superiority and interdiction.")
    return None


def cover(table: Game, front: Front, raid: Iterable[Unit], site: Unit) -> bool:
    """Whether the whole raid ignores AD results and the air defence zone's shift."""
    weasel = next((unit for unit in raid if is_weasel(front, unit)), None)
    if weasel:
        text = f"{weasel.name} holds {site.name} down: no shift for its zone, and AD results are ignored."
        table.apply("weasel-cover", "covered", text, unit=weasel)
    return weasel is not None


def interdiction_shift(table: Game, front: Front, strikers: Iterable[Unit]) -> int:
    """One column, however many take part."""
    if not any(is_weasel(front, unit) for unit in strikers):
        return 0
    table.apply("weasel-interdiction", "shift", "Wild Weasels take part: 1 column right.")
    return 1


def must_be_on_top(table: Game, unit: Unit) -> bool:
    return table.scenario.symbols[unit.kind] == "air-defence" and table.option("additional-forces")
