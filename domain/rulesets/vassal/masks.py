"""Keeps each mask on its piece when the players or the umpire go on by hand."""

from hotwash.domain.kit import MASK
from hotwash.domain.rulesets.freeform import sequence
from hotwash.domain.rulesets.freeform.scenario import Game


def step(table: Game) -> None:
    sequence.step(table)
    move_masks(table)


def move_masks(table: Game) -> None:
    state = table.state
    for unit in (*state.units.values(), *state.gone.values()):
        if mask := state.marked.get(unit.traits.text(MASK)):
            if not unit.in_play or unit.seen_by is None:
                table.mark(mask.marker, None)
            elif unit.place != mask.place:
                table.mark(mask.marker, mask.value, place=unit.place)
