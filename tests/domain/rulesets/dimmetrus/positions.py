"""Figures and positions for these tests.

The squares that they use: row 21 is the main street. The Bakery's door opens on h23, its windows on d27 and g30, and a
mouse hole joins it to the two-storey Teahouse, whose door opens on m23. The Villa has three floors, and its door
opens on ai28. There is a 1" wall at g18, a 2" wall at ao17 and a 4" wall at ao25.
"""

from hotwash.adapters.testing import Position, piece
from hotwash.domain.rulesets.dimmetrus.assault_plan import ASSAULT

HIT, MISS = 20, 2
LIGHT, SERIOUS, KILLED = 1, 7, 20
NO_SAVE = 1
FIGHTS_ON = 8
EMPTY = 6


def soldier(name, at, kind="rifleman", **traits):
    return piece(name, "coalition", kind, at, **{"team": "alpha-1", "_squad": "alpha", **traits})


def humvee(at):
    return piece("alpha-humvee", "coalition", "humvee", at, _squad="alpha")


def reserve(name="alpha-3a"):
    return soldier(name, None, team="alpha-3", black=3)


def insurgent(name, at, kind="insurgent", **traits):
    return piece(name, "insurgents", kind, at, **traits)


def civilian(name, at, **traits):
    return piece(name, "insurgents", "civilian", at, **traits)


def secret(marker, value):
    def put(table):
        with table.secretly("insurgents"):
            table.mark(marker, value)

    return put


def rolled(*houses):
    return secret("_rolled", houses)


def position(*pieces, card="black-1", markers=None, **settings):
    """A position with this card face up."""
    phase = "movement" if card.startswith("black") else "fire"
    face_up = {"_card": card, "_drawn-for": f"2:{phase}"}
    return Position("dimmetrus", *pieces, phase=phase, markers=face_up | (markers or {}), **settings)


def whole_assault(game):
    """A rule that plays the next step, and then any assault to its end."""

    def play(table):
        game.referee.step(table)
        while ASSAULT in table.state.markers:
            game.referee.step(table)

    return play


def assault(game, choices, dice):
    game.run(whole_assault(game), choices=choices, dice=dice)


def until_asked(game, choices, dice):
    return game.asks(whole_assault(game), choices=choices, dice=dice)


def places(game, *units):
    return [game.unit(unit).place for unit in units]


def points(game):
    return [(event.rule, event.side, event.points) for event in game.log if event.type == "points_scored"]


def rolls(game, rule):
    return [event for event in game.events if event.type == "dice_rolled" and event.rule == rule]


def modifiers(roll):
    return [value for value, _ in roll.modifiers or ()]
