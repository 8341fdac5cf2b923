"""Hidden units: they are seen when an enemy comes near, or when they act against one."""

from collections.abc import Container, Sequence
from contextlib import AbstractContextManager, nullcontext

from hotwash.domain.kit import State, Unit, procedure
from hotwash.domain.rulesets.homebrew.gamefile import Game, GameFile
from hotwash.domain.rulesets.homebrew.units import set_trait

LAST_SEEN = "_last_seen"
"""The trait that holds the place and the turn in which a unit went out of sight."""


def in_view(game: GameFile, here: str | None, there: str | None) -> bool:
    if not (game.map and here and there):
        return False
    return game.ground.distance(here, there) <= game.spotting and game.ground.sees(here, there)


def in_play(state: State, game: GameFile) -> bool:
    """Whether the file hides units, or the umpire has hidden one."""
    return game.has_hiding or (state.has_secrets and any(unit.seen_by for unit in state.units.values()))


def discreetly(table: Game, side: str) -> AbstractContextManager[object]:
    """Keeps a side's choices secret where units hide, since even the kind of order could give one away."""
    return table.secretly(side) if in_play(table.state, table.scenario) else nullcontext()


def hide(table: Game, unit: Unit) -> None:
    if unit.place and unit.seen_by is None:
        note_last_seen(table, unit)
        table.conceal(unit)


def note_last_seen(table: Game, unit: Unit) -> None:
    if unit.place:
        set_trait(table, unit, LAST_SEEN, (unit.place, str(table.state.turn)))


@procedure
def spot(table: Game) -> None:
    state = table.state
    for unit in [unit for unit in state.units.values() if unit.seen_by is not None] if state.has_secrets else ():
        foes = (other for other in state.units.values() if other.side != unit.side)
        if any(in_view(table.scenario, foe.place, unit.place) for foe in foes):
            table.cite("hiding")
            table.reveal(unit)


def walk(table: Game, unit: Unit, path: Sequence[str], full: Container[str | None], how: str | None = None) -> None:
    """Move along a path, as far as the first place from which a hidden enemy is seen."""
    met: list[Unit] = []
    if table.state.has_secrets:
        path, met = _until_contact(table.state, table.scenario, unit, path)
        while path and path[-1] in full:
            path = path[:-1]
    if path:
        table.move(unit, path[-1], via=path[:-1], how=how)
    for foe in met:
        table.cite("hiding")
        table.reveal(foe)


def _until_contact(state: State, game: GameFile, unit: Unit, path: Sequence[str]) -> tuple[Sequence[str], list[Unit]]:
    hidden = [other for other in state.units.values() if not other.is_seen_by(unit.side)]
    for index, place in enumerate(path):
        if met := [foe for foe in hidden if foe.place == place]:
            return path[:index], met
        if met := [foe for foe in hidden if in_view(game, place, foe.place)]:
            return path[: index + 1], met
    return path, []
