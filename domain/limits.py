"""Limits, well above real use, past which Hotwash refuses at once."""

from typing import Final

FILE_BYTES = 512 * 2**20
"""A game file or an export."""

TEXT_FILE_BYTES = 8 * 2**20
"""A scenario or a transcript."""

EVENTS = 1_000_000
"""Events in one line of play."""

PLACES = 20_000
DICE: Final = 100
DIE_SIDES: Final = 1_000
NUMBER = 1_000_000
"""The size of a strength, a score or a marker that a person types."""

PICTURE_BYTES = 64 * 2**20
PICTURE_PIXELS = 64_000_000
PICTURE_SIDE = 16_000
"""One picture: its file, its pixels, and its width or height."""

COUNTER_SIDE = 256
"""A counter's picture is shrunk to this many pixels each way."""

PICTURES = 5_000
ALL_PICTURES_BYTES = 128 * 2**20
"""A game's pictures, as they are stored."""

BRANCH_DEPTH = 200
NOTE_LENGTH = 10_000
GAMES = 1_000_000
"""N in a what-if."""

STEPS_UNASKED: Final = 20_000
"""Steps in a row with no question for anyone, after which the rules are taken to be going round in circles."""
