"""Tiny positions."""

from hotwash.adapters.testing import Position, piece


def position(**strengths):
    return Position("freeform", *(piece(unit, "red", "infantry", "a1", strength=n) for unit, n in strengths.items()))
