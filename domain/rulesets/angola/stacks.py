"""Stacking, and what the enemy sees of a stack: its base and its top unit."""

from collections.abc import Iterable

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.angola.forces import FLYING
from hotwash.domain.rulesets.angola.front import Front, towns_of
from hotwash.domain.rulesets.angola.options import additional_rules, wild_weasels
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import ENEMY, player
from hotwash.domain.rulesets.angola.units import by_id


def stack_at(table: Game, place: str, side: str) -> list[Unit]:
    symbols = table.scenario.symbols
    here = (u for u in table.state.units.values() if u.place == place and u.side == side)
    return sorted((unit for unit in here if symbols[unit.kind] not in FLYING), key=by_id)


def load(front: Front, units: Iterable[Unit]) -> float:
    """What these units count for stacking."""
    return sum(additional_rules.stacks_as(front, unit) for unit in units if front.symbols[unit.kind] != "base")


def cannot_stand(front: Front, unit: Unit, place: str) -> Objection | None:
    """Why a unit may not end a move of any kind here."""
    if place in front.enemies:
        return Objection("movement", f"The enemy is in {front.name(place)}.")
    if place in front.ground.boxes:
        return None if front.holds(place) else Objection("off-map", f"{front.name(place)} is the enemy's box.")
    if place not in front.ground.land:
        return Objection("movement", f"No unit can stop in {front.name(place)}.")
    others = [other for other in front.friends.get(place, ()) if other is not unit]
    if others and load(front, [unit, *others]) > front.scenario.movement.stacking:
        return Objection("stacking", f"{front.name(place)} has no room for {unit.name}.")
    return None


def relocate(table: Game, unit: Unit, place: str, how: str, via: Iterable[str] = ()) -> None:
    """Move a unit, and put both stacks in order."""
    origin = unit.at
    table.move(unit, place, via=tuple(via), how=how)
    uncover(table, origin, unit.side)
    arrive(table, unit)


@procedure
def arrive(table: Game, unit: Unit) -> None:
    """A unit goes under the stack that it joins, and takes the town that it stops in."""
    stack = stack_at(table, unit.at, unit.side)
    if len(stack) > table.scenario.movement.stacking:
        additional_rules.note_halves(table, unit, stack)
    tops = [other for other in _troops(table, stack) if other is not unit and other.seen_by is None]
    if table.scenario.symbols[unit.kind] == "base":
        table.reveal(unit)
    elif wild_weasels.must_be_on_top(table, unit) or not tops:
        show(table, unit)
    else:
        table.cite("hidden-stacks")
        _cover(table, unit)
    take_town(table, unit)


@procedure
def show(table: Game, top: Unit) -> None:
    """Put a unit on top of its stack, and cover the rest."""
    stack = _troops(table, stack_at(table, top.at, top.side))
    forced = len(stack) > 1 and wild_weasels.must_be_on_top(table, top)
    table.cite("air-defence-on-top" if forced else "hidden-stacks")
    table.reveal(top)
    for unit in stack:
        if unit is not top and not wild_weasels.must_be_on_top(table, unit):
            _cover(table, unit)


def uncover(table: Game, place: str, side: str) -> None:
    """If a stack has lost its top unit, the strongest of the rest comes to the top."""
    stack = _troops(table, stack_at(table, place, side))
    if stack and all(unit.seen_by for unit in stack):
        show(table, _top(table, stack))


def tidy(table: Game) -> None:
    """Cover every stack again, under the strongest of its face-up units."""
    for side in ENEMY:
        for _, stack in sorted(Front(table.state, table.scenario, side).friends.items()):
            face_up = [unit for unit in _troops(table, stack) if unit.seen_by is None]
            if len(face_up) > 1:
                show(table, _top(table, face_up))


def expose(table: Game, place: str, side: str) -> list[Unit]:
    """Turn a whole stack face up."""
    stack = stack_at(table, place, side)
    for unit in stack:
        table.reveal(unit)
    return stack


@procedure
def take_town(table: Game, unit: Unit) -> None:
    town, markers = table.scenario.ground.towns.get(unit.at), table.state.markers
    ours, theirs = towns_of(unit.side), towns_of(ENEMY[unit.side])
    if town and town not in markers.words(ours) and not stack_at(table, unit.at, ENEMY[unit.side]):
        table.apply("towns", "taken", f"{player(unit.side)} takes {table.scenario.board.name(unit.at)}.")
        table.mark(ours, tuple(sorted({*markers.words(ours), town})))
        table.mark(theirs, tuple(other for other in markers.words(theirs) if other != town))


def _troops(table: Game, stack: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in stack if table.scenario.symbols[unit.kind] != "base"]


def _top(table: Game, units: Iterable[Unit]) -> Unit:
    return min(units, key=lambda unit: (not wild_weasels.must_be_on_top(table, unit), -unit.strength, unit.id))


def _cover(table: Game, unit: Unit) -> None:
    """The traits keep what the enemy knows of it, for what-ifs: where and when it went out of sight."""
    if unit.seen_by is None:
        table.change(unit, _last_seen=unit.at, _last_seen_turn=table.state.turn)
        table.conceal(unit)
