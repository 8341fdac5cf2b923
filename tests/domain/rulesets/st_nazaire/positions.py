"""Pieces for small St. Nazaire positions. Areas are given by their numbers."""

from hotwash.adapters.testing import Position, piece

BOMBING, TWO_DESTROYERS = "st-nazaire-bombing", "st-nazaire-two-destroyers"
MISS = (6, 1, 1)
"""A harbour fire Triad that misses, however many guns there are."""

_KINDS = {"campbeltown": "destroyer", "second-destroyer": "destroyer", "mtb-74": "torpedo-boat", "mgb-314": "gunboat"}


def raid(phase, *pieces, scenario="st-nazaire", **settings):
    return Position(scenario, *pieces, phase=phase, **settings)


def _place(where):
    return f"area-{where}" if isinstance(where, int) else where


def boat(name, zone, **traits):
    return piece(name, "british", _KINDS.get(name, "launch"), zone, **traits)


def wynn(zone, **traits):
    return boat("mtb-74", zone, torpedoes=2, **traits)


def assault(name, area, strength=4, **traits):
    return piece(name, "british", "assault", _place(area), strength=strength, **traits)


def sappers(name, area, strength=3, **traits):
    return piece(name, "british", "demolition", _place(area), strength=strength, **traits)


def aboard(name, ship, strength=4, **traits):
    return assault(name, None, strength, boat=ship, _sailed_in=ship, **traits)


def troop(area, strength=3, name="stosstrupp-1"):
    return piece(name, "german", "stosstrupp", _place(area), strength=strength)


def partisans(area, strength=2):
    return piece("partisans-1", "french", "partisans", _place(area), strength=strength)


def battery(number=1, **traits):
    return piece(f"battery-{number}", "german", "harbour-gun", "mindin", **traits)


def searchlight(**traits):
    return piece("light-1", "german", "searchlight", "mindin", **traits)


def flak(colour, **traits):
    area = {"red": 333, "blue": 112, "green": 443, "orange": 344}[colour]
    return piece(f"{colour}-flak", "german", "flak", _place(area), colour=colour, **traits)


def finish_phase(game, **answers):
    """Play to the end of the current phase."""

    def play(table):
        while not table.state.phase_over and not table.state.over:
            game.referee.step(table)

    game.run(play, **answers)


def rolls(game, rule=None):
    return [event for event in game.events if event.type == "dice_rolled" and rule in (None, event.rule)]


def moves(game):
    return [(event.unit, event.place) for event in game.events if event.type == "unit_moved"]
