"""Changes a scenario's TOML so that it holds new data, and keeps the comments and layout of all the rest."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, TypeAlias

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Key, Table

from hotwash.domain.errors import Refused
from hotwash.domain.model import plain
from hotwash.domain.scenarios.files import scenario_data

Data: TypeAlias = dict[str, Any]
Keys: TypeAlias = tuple[str, ...]

ORIGIN = "The text"
_HEADED = {("map", "grid"), ("map", "terrains"), ("map", "grid", "exceptions")}
"""New tables are written on one line, but for these and the outermost."""
_ONE_TO_A_LINE = {("map", "places"), ("map", "roads"), ("map", "hexsides"), ("map", "grid", "rows")}
_COMMA = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*'|#.*)|, *(?=[^ \n#])""")
"""A comma and the spaces after it. The group takes strings and comments out of the way."""


def read(text: str) -> Data:
    return scenario_data(text, ORIGIN)


def rewritten(text: str, wanted: Data) -> str:
    """The text, changed only where its data differs from what is wanted. It is read back to make sure."""
    old = read(text)
    if old == wanted:
        return text
    # A new header cannot go under a table that is written with dotted keys.
    for headers in (True, False):
        with suppress(TOMLKitError, Refused):
            document = tomlkit.parse(text)
            _drop_copied_comments(document)
            _change_table(document, old, wanted, (), headers)
            _leave_out_inherited(document, wanted)
            if read(changed := document.as_string()) == wanted:
                return changed
    raise Refused("That cannot be written into the text as it is laid out. Nothing was changed: type it under Rules.")


def _drop_copied_comments(container: Container) -> None:
    """tomlkit gives the comment of `[map.grid]` to `map` too, and shows it twice if `[map]` is then written."""
    for _, item in container.body:
        if isinstance(item, Table):
            if item.is_super_table():
                item.trivia.comment = item.trivia.comment_ws = ""
            _drop_copied_comments(item.value)


def _change_table(table: Any, old: Data, new: Data, keys: Keys, headers: bool) -> None:
    """`old` may have keys that `table` lacks, which come from the scenario that it extends."""
    written = {plain(key) if len(key) > 1 else key: key for key in table}
    for key in [key for key in old if key not in new and key in written]:
        del table[written[key]]
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        if key not in written:
            headed = headers and not isinstance(table, InlineTable)
            added = _beyond(old.get(key), value)
            # Among tables with headers, one without would have to go first, and the order of sides and units counts.
            if headed and isinstance(added, dict) and written and all(isinstance(table[k], Table) for k in table):
                _add(table, key, _table(added, (*keys, key)))
            else:
                _add(table, key, _item(added, (*keys, key), headed))
        else:
            _change(table, written[key], old[key], value, (*keys, key), headers)


def _change(holder: Any, slot: str | int, old: object, new: object, keys: Keys, headers: bool) -> None:
    if isinstance(old, dict) and isinstance(new, dict):
        _change_table(table := holder[slot], old, new, keys, headers)
        if isinstance(table, InlineTable) and old.keys() != new.keys():
            # tomlkit leaves the spaces inside the braces uneven.
            inner = _COMMA.sub(lambda found: found[1] or ", ", table.as_string()[1:-1].strip())
            holder[slot] = tomlkit.value(f"{{ {inner} }}")
    elif isinstance(old, list) and isinstance(new, list) and old and new and _has_layout(holder[slot]):
        _change_list(holder[slot], old, new, keys)
    else:
        holder[slot] = _item(new, keys, headed=False)


def _has_layout(items: Array | AoT) -> bool:
    """A list on one line has no comments in it, and is simply written again."""
    return isinstance(items, AoT) or "\n" in items.as_string()


def _change_list(items: Array | AoT, old: list[Any], new: list[Any], keys: Keys) -> None:
    matcher = SequenceMatcher(None, [*map(_identity, old)], [*map(_identity, new)], autojunk=False)
    for _, start, stop, first, last in reversed(matcher.get_opcodes()):
        paired = min(stop - start, last - first)
        for k in reversed(range(start + paired, stop)):
            del items[k]
        for k in range(paired, last - first):
            value = new[first + k]
            items.insert(start + k, _table(value) if isinstance(items, AoT) else _item(value, (), headed=False))
        for k in range(paired):
            if old[start + k] != new[first + k]:
                _change(items, start + k, old[start + k], new[first + k], (*keys, ""), headers=False)


def _identity(value: object) -> str:
    return repr(value.get("id", value) if isinstance(value, dict) else value)


def _beyond(inherited: object, value: object) -> object:
    """What must be written to turn an inherited value into this one. Tables merge key by key."""
    if not (isinstance(inherited, dict) and isinstance(value, dict)):
        return value
    return {key: _beyond(inherited.get(key), item) for key, item in value.items() if inherited.get(key) != item}


def _add(table: Any, key: str, item: object) -> None:
    """Blank lines and comments at the end of a table introduce the next one, so a new key goes before them."""
    body = _last_body(table)
    trailing: list[tuple[Key | None, Item]] = []
    while body and body[-1][0] is None:
        trailing.insert(0, body.pop())
    table[key] = item
    _last_body(table).extend(trailing)


def _last_body(table: object) -> list[tuple[Key | None, Item]]:
    if not isinstance(table, Table):
        return []
    body = table.value.body
    key, last = body[-1] if body else (None, None)
    return _last_body(last) if isinstance(last, Table) and key and not key.is_dotted() else body


def _item(value: object, keys: Keys, headed: bool) -> Any:
    if isinstance(value, dict) and headed and (len(keys) == 1 or keys in _HEADED):
        return _table(value, keys)
    if keys in _ONE_TO_A_LINE and isinstance(value, list):
        return tomlkit.value("[\n" + "".join(f"  {_inline(one)},\n" for one in value) + "]")
    return tomlkit.value(_inline(value))


def _table(data: Data, keys: Keys = ("",)) -> Table:
    table = tomlkit.table()
    for key, value in data.items():
        table[key] = _item(value, (*keys, key), headed=True)
    return table


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())


def _leave_out_inherited(document: tomlkit.TOMLDocument, wanted: Data) -> None:
    if "extends" in document and (surplus := list(_surplus(read(document.as_string()), wanted))):
        document["without"] = [*document.get("without", []), *surplus]


def _surplus(found: Data, wanted: Data) -> Iterator[str]:
    for key, value in found.items():
        if key not in wanted:
            yield key
        elif isinstance(value, dict) and isinstance(wanted[key], dict):
            yield from (f"{key}.{inner}" for inner in _surplus(value, wanted[key]))
