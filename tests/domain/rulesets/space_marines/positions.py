"""Positions on the shipped board. Row 8 is open from f8 to k8 and from m8 to the APC at y8, with rubble at l8."""

from hotwash.adapters.testing import Position, piece
from hotwash.domain.rulesets.space_marines import orders, units

HIT, MISS = (6, 6), (1, 1)


def marine(unit, at, **traits):
    return piece(unit, "marines", unit.rstrip("-0123456789"), at, **traits)


def bug(unit, at, **traits):
    return piece(unit, "bugs", unit.partition("-")[0], at, **traits)


def charge(value, at):
    return lambda table: table.mark("satchel", value, place=at)


class Skirmish(Position):
    """The APC is in its place, and the Ambassador is out of everyone's way unless he is given a space."""

    def __init__(self, *pieces, ambassador="e1", phase="marines", **settings):
        fixtures = marine("apc", "y8"), marine("ambassador", ambassador)
        super().__init__("space-marines", *fixtures, *pieces, phase=phase, **settings)

    def order(self, words, **answers):
        unit, _, rest = words.partition(" ")
        self.run(orders.act, unit, choices=rest, **answers)

    def refuses_order(self, words, **answers):
        unit, _, rest = words.partition(" ")
        return self.refuses(orders.act, unit, choices=rest, **answers)

    def offers(self, words):
        unit, _, rest = words.partition(" ")
        return self.asks(orders.act, unit, choices=rest).options

    def points(self, unit):
        return units.points(self, self.unit(unit))

    def place(self, unit):
        return self.unit(unit).place

    def wounds(self, unit):
        return self.unit(unit).traits.number("wounds")

    def bugs(self):
        return {unit.id: unit.place for unit in self.state.units_of("bugs")}
