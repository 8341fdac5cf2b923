"""Readings as a player would name them."""

from hotwash.domain.events import GameStarted


def reading_in_words(opening: GameStarted, name: str, value: str) -> str:
    """A reading by what it says, to stand in a sentence. One that the rulebook lacks can only go by its id."""
    reading = opening.rulebook.readings.get(name)
    text = reading.values.get(value, value) if reading else f"{name}={value}"
    return f"the reading “{text.removesuffix('.')}”"
