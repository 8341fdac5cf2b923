"""Names for the words of a game that are not units, sides or places, taken from its scenario and its rulebook."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pydantic import JsonValue

from hotwash.domain.events import GameStarted
from hotwash.domain.maps.board import Map

_MOST_LISTED = 6
_WORD = re.compile(r"[^\W_]+")
_IN_MID_SENTENCE = re.compile(r"(?<=[\w,] )[^\W_]+")


class Glossary(NamedTuple):
    """`names` has what the scenario calls each id, and `spellings` the words that the rules always capitalise."""

    names: dict[str, str]
    spellings: dict[str, str]

    def name(self, word: str) -> str:
        """'saludando-octubre' is 'Operation Saludando Octubre', 'fapla' is 'FAPLA', and 'west-road' is 'west road'."""
        if word in self.names:
            return self.names[word]
        if not re.fullmatch(r"_?[a-z][a-z0-9_-]*", word):
            return word
        return " ".join(self.spellings.get(part, part) for part in _WORD.findall(word))


# An opening cannot be a key, but each has its own map.
_GLOSSARIES: WeakKeyDictionary[Map, Glossary] = WeakKeyDictionary()


def glossary(opening: GameStarted) -> Glossary:
    if opening.map not in _GLOSSARIES:
        # A terrain's id, such as `open`, and a room's number may mean something else as an option.
        named = (pair for pair in _named(opening.scenario) if pair[0] not in opening.chart.terrains)
        named = (pair for pair in named if not pair[0].isdecimal())
        _GLOSSARIES[opening.map] = Glossary(_unambiguous(named), _spellings(opening))
    return _GLOSSARIES[opening.map]


def key_names(opening: GameStarted, key: str) -> list[str]:
    """A name for each part of a dotted key: `weapons.ak.range` is Weapons, AK-47 and Range."""
    names: list[str] = []
    holder: JsonValue = opening.scenario
    for part in key.split("."):
        if isinstance(holder, list) and part.isdecimal() and int(part) < len(holder):
            name = _item_name(opening, holder, int(part))
            holder = holder[int(part)]
        else:
            holder = holder.get(part) if isinstance(holder, dict) else None
            name = Glossary({}, glossary(opening).spellings).name(part)
        own = (holder.get("name") or holder.get("reason")) if isinstance(holder, dict) else None
        name = own if isinstance(own, str) else name
        names.append(name[:1].upper() + name[1:])
    return names


def _item_name(opening: GameStarted, items: list[JsonValue], k: int) -> str:
    """A table's row may be a bare pair of a word and a number, which goes by its word, and another by how it begins."""

    def word_of(row: JsonValue) -> str | None:
        words = [item for item in row if isinstance(item, str)] if isinstance(row, list) and len(row) == 2 else []
        return words[0] if len(words) == 1 else None

    if word_of(items):
        return "entry" if isinstance(items[k], str) else "number"
    name = glossary(opening).name
    if len(items) <= _MOST_LISTED and all(type(item) in (int, float) for item in items):
        return f"no. {k + 1} of {_listed(items, name)}"
    row = items[k]
    if isinstance(row, dict) and row:
        key, first = next(iter(row.items()))
        about = _listed(first, name) and f"{name(key)} {_listed(first, name)}"
    else:
        about = _listed(word_of(row) or row, name) if isinstance(row, list) else ""
    return f"no. {k + 1}" + (f" ({about})" if about else "")


def _listed(value: JsonValue, name: Callable[[str], str]) -> str:
    """A word or a number, or a few of them. Anything else is too much for a name."""
    items = value if isinstance(value, list) else [value]
    if len(items) > _MOST_LISTED or not all(type(item) in (int, float, str) for item in items):
        return ""
    return ", ".join(name(item) if isinstance(item, str) else str(item).removesuffix(".0") for item in items)


def _named(data: JsonValue) -> Iterator[tuple[str, str]]:
    """The id and name of each table in a scenario that has both."""
    if isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else ((None, item) for item in data):
            if isinstance(part, dict):
                word, name = part.get("id", key), part.get("name")
                if isinstance(word, str) and isinstance(name, str) and name:
                    yield word, name
            yield from _named(part)


def _spellings(opening: GameStarted) -> dict[str, str]:
    book = opening.rulebook
    texts = [opening.briefing, *(side.mission for side in book.sides.values()), *(r.text for r in book.rules.values())]
    words = _unambiguous((word.lower(), word) for text in texts for word in _IN_MID_SENTENCE.findall(text))
    return {plain: word for plain, word in words.items() if plain != word and len(word) > 1}


def _unambiguous(pairs: Iterator[tuple[str, str]]) -> dict[str, str]:
    meanings = defaultdict(set)
    for word, meaning in pairs:
        meanings[word].add(meaning)
    return {word: found.pop() for word, found in meanings.items() if len(found) == 1}
