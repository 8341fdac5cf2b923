"""Angola's own counters, for tiny positions.

Most fights are in the open savanna at j11, whose neighbours are i10, j10, i11, k11, i12 and j12.
"""

from hotwash.adapters.testing import Position, piece
from hotwash.domain.rulesets.angola.front import towns_of
from hotwash.domain.rulesets.angola.sides import SIDES
from hotwash.domain.scenarios import loading

SCENARIO = loading.built_in("angola")
TOWNS = {towns_of(side): tuple(n for n, town in SCENARIO.map.towns.items() if town.holder == side) for side in SIDES}


def unit(name, at=None, *, strength=None, hidden=False, **traits):
    force = SCENARIO.units[name]
    return piece(
        name, force.side, force.kind, at and SCENARIO.place(at),
        strength=strength or force.strength, hidden=hidden, faction=force.faction, **traits,
    )  # fmt: skip


def gone(name, fate):
    def put(table):
        unit(name)(table)
        table.remove(table.state.units[name], fate)

    return put


def position(phase, active, *pieces, options="", markers=None, **settings):
    """`active` and `options` are words with spaces between."""
    markers = TOWNS | {"activated": tuple(active.split())} | (markers or {})
    return Position("angola", *pieces, phase=phase, options=options.split(), markers=markers, **settings)


def column(game, rule):
    """The results for 1 to 6 on the column that the last roll under this rule used."""
    bands = [event.bands for event in game.events if event.type == "dice_rolled" and event.rule == rule][-1]
    return " ".join(next(row for highest, row in bands if face <= highest) for face in range(1, 7))


def assault(odds):
    return _printed(SCENARIO.combat.assault, odds)


def strike(strength):
    return _printed(SCENARIO.air.strike, strength)


def _printed(table, heading):
    (results,) = [column.results for column in table.columns if column.least == heading]
    return " ".join(results.split())
