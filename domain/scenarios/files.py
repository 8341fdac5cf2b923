"""A scenario's TOML as people save it: stray spaces and any letter case, and `extends` to change only a little."""

import re
import tomllib
from typing import Any

from pydantic import ValidationError

from hotwash.domain import registry
from hotwash.domain.errors import Refused, unknown
from hotwash.domain.model import COLOUR, plain
from hotwash.domain.scenarios.slips import explained

_COLOURS = {
    "black": "#2b2b2b",
    "blue": "#4f8fc0",
    "brown": "#8a6b45",
    "gray": "#9a9a94",
    "green": "#6f9d55",
    "grey": "#9a9a94",
    "orange": "#d9862f",
    "purple": "#8465a5",
    "red": "#b5382f",
    "sand": "#e6e2c3",
    "white": "#fbf6ea",
    "yellow": "#e3c94f",
}


def scenario_data(text: str, origin: str, base_version: int | None = None) -> dict[str, Any]:
    """A file's data, merged onto that of the scenario that it extends: today's, or the one of `base_version`."""
    spaced = re.sub("[\xa0\u2007\u202f]", " ", text)
    try:
        data = _plain_keys(tomllib.loads("\n".join(line.rstrip() for line in spaced.split("\n"))), origin)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{origin} is not valid TOML: {explained(spaced, str(error))}") from None
    if isinstance(data.get("ruleset"), str):
        data["ruleset"] = plain(data["ruleset"])
    if (base := data.pop("extends", None)) is None:
        return dict(data)
    try:
        extended = scenario_data(registry.scenario_text(plain(str(base)), base_version), str(base), base_version)
    except Refused as error:
        raise Refused(f"{origin}: extends: {error}") from None
    extended.pop("ruleset_version", None)
    leave_out(extended, data.pop("without", []), origin)
    return merged(extended, data)


def leave_out(base: dict[str, Any], left_out: object, origin: str) -> None:
    """Take out the keys that a file lists as `without`."""
    if not isinstance(left_out, list) or not all(isinstance(key, str) for key in left_out):
        raise Refused(f'{origin}: without: list the keys to leave out, such as ["teams.delta-4"].')
    for key in left_out:
        _remove(base, key, origin)


def mend_words(data: Any, error: ValidationError) -> bool:
    """Put refused ids into plain letters, and colours' names into digits. Says whether there were any."""
    mended = False
    for fault in error.errors():
        typed = fault["input"]
        if fault["type"] in ("string_pattern_mismatch", "literal_error") and isinstance(typed, str):
            holder, slot, value = None, None, data
            # A fault's path also has the names of union members in it, which are not keys.
            for part in fault["loc"]:
                if part in (value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()):
                    holder, slot, value = value, part, value[part]
            is_colour = fault.get("ctx", {}).get("pattern") == COLOUR
            meant = _COLOURS.get(plain(typed), typed) if is_colour else plain(typed)
            if holder is not None and value == typed != meant:
                holder[slot], mended = meant, True
    return mended


def _plain_keys(value: Any, where: str) -> Any:
    """A key of one character keeps its case, since a map's legend tells `T` from `t`."""
    if isinstance(value, list):
        return [_plain_keys(item, where) for item in value]
    if not isinstance(value, dict):
        return value
    written: dict[str, str] = {}
    for key in value:
        name = plain(key) if len(key) > 1 else key
        if name in written:
            raise Refused(f"{where}: {key} and {written[name]} are the same key. Keep one.")
        written[name] = key
    return {name: _plain_keys(value[key], f"{where}: {name}") for name, key in written.items()}


def _remove(data: dict[str, Any], key: str, origin: str) -> None:
    """Take out a dotted key. An item of a list goes by its own word, or by its `id`."""
    holder: Any = data
    *path, last = (plain(part) if len(part) > 1 else part for part in key.split("."))
    try:
        for part in path:
            holder = holder[_slot(holder, part)]
        del holder[_slot(holder, last)]
    except Refused as error:
        raise Refused(f"{origin}: without: {key}: {error}") from None


def _slot(holder: object, part: str) -> str | int:
    slots: dict[str, str | int] = {}
    if isinstance(holder, dict):
        slots = {key: key for key in holder}
    elif isinstance(holder, list):
        names = (item.get("id") if isinstance(item, dict) else item for item in holder)
        slots = {str(name): index for index, name in enumerate(names) if isinstance(name, str | int)}
    if part not in slots:
        raise unknown("key", part, slots)
    return slots[part]


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, lists too, is replaced."""
    return base | {
        key: merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }
