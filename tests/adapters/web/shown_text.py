"""Everything that the page would show a person of a game, and the ids and flags that are in it."""

import re

from hotwash.domain.events import CardDrawn, ChoiceMade, WholeUnit

FOR_THE_SCRIPTS = {
    *("about", "allow", "against", "asks", "chart", "drawings", "grade", "id", "key", "kind", "origin", "place"),
    *("places", "reading_ids", "receipt", "refers_to", "shortcuts", "side", "stream", "towards", "unit", "units"),
    *("verdict", "what", "who", "word", "answer", "choices"),
}
"""The keys whose values the scripts use and never show."""
_TOKEN = re.compile(r"(?<![\w-])--[a-z]+|`hotwash|[\w-]+(?:[=.][a-z][\w-]*)+|[\w-]+")


def texts(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from texts([value for key, value in data.items() if key not in FOR_THE_SCRIPTS])
    elif isinstance(data, list | tuple):
        for item in data:
            yield from texts(item)


def ids_of(line):
    """The ids that could not be taken for words. One that is in a name, or in the rules' prose, is a word."""
    opening, book = line.opening, line.opening.rulebook
    units = {event.unit: event.name for event in line.events if isinstance(event, WholeUnit)}
    places = {place.id: place.name for place in opening.map.places.values()}
    prose = [*units.values(), *places.values(), *(f"{rule.title.lower()} {rule.text}" for rule in book.rules.values())]
    prose += [text for reading in book.readings.values() for text in (reading.doubt, *reading.values.values())]
    every = {*units, *places, *book.rules, *book.readings, *book.options, *book.sides, *line.state().casualties}
    every |= {event.card for event in line.events if isinstance(event, CardDrawn)}
    every |= {event.choice for event in line.events if isinstance(event, ChoiceMade)}
    return {word for word in every if not (word.isalpha() or word.isdigit())} - set(_TOKEN.findall(" ".join(prose)))


def leaks(data, line):
    """Each text that has one of the game's ids in it, or a flag, a command, a dotted key or an ID=VALUE."""
    ids, keys = ids_of(line), tuple(f"{key}." for key in line.opening.scenario)
    return {
        text
        for text in set(texts(data))
        if any(word in ids or word.startswith(("--", "`", *keys)) or "=" in word for word in _TOKEN.findall(text))
    }
