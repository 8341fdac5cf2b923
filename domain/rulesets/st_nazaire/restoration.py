"""The restoration and illumination phase (4.1)."""

from collections.abc import Iterable, Iterator

from hotwash.domain.kit import State, Unit, at_most
from hotwash.domain.rulesets.st_nazaire.scenario import Game
from hotwash.domain.rulesets.st_nazaire.units import in_action


def restore_and_illuminate(table: Game) -> None:
    sea = table.scenario.sea
    for gun in _still_there([unit for unit in table.state.units.values() if "silenced" in unit.traits]):
        table.cause = None
        if table.roll("restoration", gun, bands=at_most(sea.restore, "restored", "silent")).result == "restored":
            table.change(gun, silenced=None)
    for light in _still_there(in_action(table.state, "searchlight")):
        table.cause = None
        table.change(light, beam=table.roll("illumination", light, bands=sea.searchlights).result)
    table.end_phase()


def _still_there(units: Iterable[Unit]) -> Iterator[Unit]:
    """The umpire may remove one while another is being rolled for."""
    # Not a generator expression, which mypyc would run to its end at once.
    for unit in units:
        if unit.in_play:
            yield unit


def is_lit(state: State, zone: str) -> bool:
    return any(light.traits.get("beam") == zone for light in in_action(state, "searchlight"))
