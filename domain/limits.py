"""Limits, well above real use, past which Hotwash refuses at once."""

FILE_BYTES = 512 * 2**20
"""A game file or an export."""

TEXT_FILE_BYTES = 8 * 2**20
"""A scenario or a transcript."""

EVENTS = 1_000_000
"""Events in one line of play."""

PLACES = 20_000
DICE = 100
DIE_SIDES = 1_000
NUMBER = 1_000_000
"""The size of a strength, a score or a marker that a person types."""

BRANCH_DEPTH = 200
NOTE_LENGTH = 10_000
GAMES = 1_000_000
"""N in a what-if."""

STEPS_UNASKED = 20_000
"""Steps in a row with no question for anyone, after which the rules are taken to be going round in circles."""
