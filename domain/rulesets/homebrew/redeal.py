"""For a what-if as one side: each enemy that it cannot see is put anywhere that it could have got to unseen."""

from hotwash.domain.kit import Unit, Whim, reach
from hotwash.domain.rulesets.homebrew import facing
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import Game
from hotwash.domain.rulesets.homebrew.hiding import LAST_SEEN, in_view
from hotwash.domain.rulesets.homebrew.schema import MOVE
from hotwash.domain.rulesets.homebrew.units import DONE, FACING, GONE, set_trait


def redeal(table: Game, side: str, whim: Whim) -> None:
    state, game = table.state, table.scenario
    table.cite("hiding")
    watchers = [unit.place for unit in state.units_of(side)]
    hidden = sorted((unit for unit in state.units.values() if not unit.is_seen_by(side)), key=lambda unit: unit.id)
    taken = [unit.place for unit in state.units.values() if unit.is_seen_by(side)]
    for unit in hidden:
        table.change(unit, strength=None, name=None, **{DONE: None, GONE: None})
        if facing.has_facing(game, unit):
            set_trait(table, unit, FACING, whim.pick(list(game.board.compass)))
        if game.map:
            could_be = _within_reach(table, unit)
            unseen = [place for place in could_be if not any(in_view(game, post, place) for post in watchers)]
            taken.append(place := whim.pick([place for place in unseen if place not in taken] or unseen or could_be))
            table.move(unit, place, how="is taken to be at")


def _within_reach(table: Game, unit: Unit) -> list[str]:
    state, game = table.state, table.scenario
    listed, seen = game.units.get(unit.id), unit.traits.words(LAST_SEEN)
    starts, since = (game.places(listed.place), listed.turn) if listed else ([], 0)
    if len(seen) == 2 and seen[0] in game.board.places and seen[1].isdecimal():
        starts, since = [seen[0]], int(seen[1])
    if not (starts and game.movement):
        return sorted(game.board.places)
    order = [*game.sequence]
    moving = [order.index(name) for name, phase in game.sequence.items() if game.may_order(phase, unit.side, MOVE)]
    begun = sum(index <= order.index(state.phase) for index in moving) if state.phase in order else 0
    moves = max(state.turn - max(since, 1), 0) * len(moving) + begun
    allowance = max(Facts.of(state, game, unit).number(game.movement.allowance), 0)
    steps = game.ground.costs(unit.kind).steps
    return sorted(reach(starts, lambda here: steps[here].items(), moves * allowance).costs)
