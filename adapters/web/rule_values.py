"""The numbers and tables of a game's rules that a ruling may change, by name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias, TypedDict

from pydantic import BaseModel, JsonValue

from hotwash.domain.errors import Refused
from hotwash.domain.events import GameStarted
from hotwash.domain.model import is_word
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.amendments import FIXED_KEYS, Amendment
from hotwash.projections.glossary import glossary, key_names
from hotwash.projections.phrases import capital, trail
from hotwash.projections.rule_changes import key_name

Plain: TypeAlias = bool | int | float | str


class RuleValue(TypedDict):
    """A number, a yes or no, a table or a row as text, or an entry of a table, which has `choices` with their names."""

    key: str
    part: str
    name: str
    value: Plain
    choices: list[tuple[str, str]]


class OtherValue(BaseModel):
    key: str
    value: Plain


def rule_values(opening: GameStarted) -> list[RuleValue]:
    """In the order of the scenario, for the rules that `opening` has in force."""
    scenario = loading.scenario_of(opening)
    data, fixed = scenario.model_dump(mode="json"), {*FIXED_KEYS, *scenario.fixed_keys()}
    leaves = dict(_leaves({key: part for key, part in data.items() if key not in fixed}))
    columns = defaultdict[str, list[str]](list)
    for key, value in leaves.items():
        if isinstance(value, str):
            columns[_column(key)].append(value)
    found: list[RuleValue] = []
    for key, value in leaves.items():
        choices: list[str] = []
        if isinstance(value, str) and "\n" not in value:
            # A table's results repeat, and a list of ids does not. An entry may be a row of results, but not prose.
            words = " ".join(columns[_column(key)]).split()
            if _column(key) == key or not 1 < len(set(words)) < len(words) or not all(map(is_word, words)):
                continue
            choices = [] if words != columns[_column(key)] else list(dict.fromkeys(words))
        part, *rest = key_names(opening, key)
        named = [(word, _word_name(opening, word)) for word in choices]
        name = trail(rest) or part
        found.append({"key": key, "part": part if rest else "General", "name": name, "value": value, "choices": named})
    return found


def amendment(opening: GameStarted, key: str, value: object) -> Amendment:
    """One of `rule_values` changed. A value that the rules cannot take is refused, by its name."""
    if all(known["key"] != key for known in rule_values(opening)):
        raise Refused("This game's rules have no such number.")
    change = Amendment({key: value}, "That change")
    try:
        change.event(opening, "Page", "Check")
    except Refused as refusal:
        raise Refused(_in_key_names(str(refusal), opening)) from None
    return change


def _leaves(data: JsonValue, key: str = "") -> Iterator[tuple[str, Plain]]:
    if isinstance(data, dict | list):
        for part, item in data.items() if isinstance(data, dict) else enumerate(data):
            if "." not in str(part):
                yield from _leaves(item, f"{key}.{part}" if key else str(part))
    elif data is not None:
        yield key, data


def _column(key: str) -> str:
    """What the keys of the entries of one table have in common."""
    return re.sub(r"\.-?\d+(?=\.|$)", ".*", key)


def _word_name(opening: GameStarted, word: str) -> str:
    return opening.map.name(word) if word in opening.map.places else capital(glossary(opening).name(word))


def _in_key_names(text: str, opening: GameStarted) -> str:
    parts = "|".join(map(re.escape, opening.scenario))
    return re.sub(
        rf"(?<![\w.-])(?:(?:{parts})(?:\.[\w-]+)+|(?:{parts})(?=:))", lambda key: key_name(opening, key[0]), text
    )
