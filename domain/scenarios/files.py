"""A scenario's TOML as people save it: stray spaces and any letter case, and `extends` to change only a little."""

import re
import tomllib
from typing import Any

from pydantic import ValidationError

from hotwash.domain import registry
from hotwash.domain.errors import Refused
from hotwash.domain.model import plain


def scenario_data(text: str, origin: str) -> dict[str, Any]:
    spaced = re.sub("[\xa0\u2007\u202f]", " ", text)
    try:
        data = _plain_keys(tomllib.loads("\n".join(line.rstrip() for line in spaced.split("\n"))), origin)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{origin} is not valid TOML: {error}") from None
    if isinstance(data.get("ruleset"), str):
        data["ruleset"] = plain(data["ruleset"])
    if (base := data.pop("extends", None)) is None:
        return dict(data)
    try:
        extended = scenario_data(registry.scenario_text(plain(str(base))), str(base))
        extended.pop("ruleset_version", None)
        return _merged(extended, data)
    except Refused as error:
        raise Refused(f"{origin}: extends: {error}") from None


def mend_ids(data: Any, error: ValidationError) -> bool:
    """Put ids that were refused for their case or accents into plain letters. Says whether there were any."""
    mended = False
    for fault in error.errors():
        typed = fault["input"]
        if fault["type"] in ("string_pattern_mismatch", "literal_error") and isinstance(typed, str):
            holder, slot, value = None, None, data
            # A fault's path also has the names of union members in it, which are not keys.
            for part in fault["loc"]:
                if part in (value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()):
                    holder, slot, value = value, part, value[part]
            if holder is not None and value == typed != plain(typed):
                holder[slot], mended = plain(typed), True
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


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, lists too, is replaced."""
    return base | {
        key: _merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }
