"""Pieces for tiny positions. Hawlwadig Road is straight, so all of its streets see each other."""

from hotwash.adapters.testing import Position, piece

NONE, ONE, TWO = (6, 6), (1, 6), (1, 1)
"""Rolls with that many successes, for any target from 1 to 5."""

BY_SUCCESSES = (NONE, ONE, TWO)


def position(*pieces, scenario="gothic-serpent", **settings):
    return Position(scenario, *pieces, **settings)


def rangers(unit="alpha", at="hawlwadig-4", men=5, weapon="rifles", **traits):
    return piece(unit, "us", "ranger", at, strength=men, weapons=(weapon,), **traits)


def delta(unit="delta-1", at="hawlwadig-4", men=2, **traits):
    return piece(unit, "us", "delta", at, strength=men, **traits)


def clump(unit="clump-1", at="hawlwadig-2", men=4, weapon="rifles", **traits):
    return piece(unit, "militia", "clump", at, strength=men, weapons=(weapon,), **traits)


def technical(unit="technical-1", at="hawlwadig-2"):
    return piece(unit, "militia", "technical", at)


def humvee(unit="humvee-1", at="hawlwadig-4", men=4):
    return piece(unit, "us", "humvee", at, strength=men)


def little_bird(unit="barber-51", **traits):
    return piece(unit, "us", "little-bird", None, **traits)


def black_hawk(unit="super-61", **traits):
    return piece(unit, "us", "black-hawk", None, **traits)


def snipers(over="hawlwadig-3"):
    def put(table):
        table.place("super-62", "us", "black-hawk", over)
        for unit in ("sniper-1", "sniper-2"):
            traits = {"weapons": ("sniper-rifle",), "aboard": "super-62"}
            table.place(unit, "us", "delta", over, strength=1, traits=traits)

    return put


def casualty(unit, status="stable", *, carried=True):
    """One of the unit's men is down: in its care, or lying where it stands."""
    return lambda table: table.casualty(table.state.units[unit], status, carrier=unit if carried else None)


def prisoner(escort):
    def put(table):
        found = table.place(f"seized-{table.state.n}", "militia", "clump", "hall")
        table.casualty(found, "prisoner", carrier=escort)
        table.remove(found, "overpowered")

    return put


def rolls(game, rule):
    """The rolls under this rule in the last run."""
    return [event for event in game.events if event.type == "dice_rolled" and event.rule == rule]
