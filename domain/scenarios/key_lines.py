"""The line on which each key of a TOML text stands. No TOML library keeps this."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from hotwash.domain.model import plain

KeyPath: TypeAlias = tuple[str, ...]

_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#[^\n]*|[\[\]{}=,\n]|[^\s\[\]{}=,#"']+''',
    re.DOTALL,
)


class KeyLines:
    """For valid TOML. An item of a list is keyed by its index, and a line of a long string as `line-1`."""

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        self._tokens = _tokens(text)
        table: KeyPath = ()
        repeats: dict[KeyPath, int] = {}
        for token, line in self._tokens:
            if token == "[":
                listed = (first := self._next()[0]) == "["
                *parents, last = self._key(self._next()[0] if listed else first, "]") or ("",)
                table = ()
                for part in parents:
                    table += (part,)
                    table += (str(repeats[table]),) if table in repeats else ()
                table += (last,)
                if listed:
                    repeats[table] = repeats.get(table, -1) + 1
                    table += (str(repeats[table]),)
                self._note(table, line)
            elif token not in "]\n":
                self._value(table + self._key(token, "="), *self._next())

    def line_of(self, key: str) -> int | None:
        """The line of a dotted key, or of as much of it as is written. Parts that are no key are passed over."""
        path: KeyPath = ()
        for part in key.split("."):
            for spelling in (plain(part), plain(part).replace("_", "-")):
                if (*path, spelling) in self._lines:
                    path += (spelling,)
                    break
        return self._lines.get(path)

    def _next(self) -> tuple[str, int]:
        return next(self._tokens, ("", 0))

    def _note(self, path: KeyPath, line: int) -> None:
        for length in range(1, len(path) + 1):
            self._lines.setdefault(path[:length], line)

    def _key(self, token: str, end: str) -> KeyPath:
        parts: list[str] = []
        while token and token != end:
            parts += [token[1:-1]] if token[0] in "\"'" else filter(None, token.split("."))
            token = self._next()[0]
        return tuple(map(plain, parts))

    def _value(self, path: KeyPath, token: str, line: int) -> None:
        self._note(path, line)
        if token[:3] in ('"""', "'''"):
            skipped = token[3:].startswith(("\n", "\r\n"))
            for k in range(token.count("\n") + 1 - skipped):
                self._lines[*path, f"line-{k + 1}"] = line + skipped + k
        elif closing := {"[": "]", "{": "}"}.get(token):
            index = 0
            for inner, at in self._tokens:
                if inner == closing:
                    return
                if inner == ",":
                    index += 1
                elif closing == "}":
                    self._value(path + self._key(inner, "="), *self._next())
                elif inner != "\n":
                    self._value((*path, str(index)), inner, at)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for found in _TOKEN.finditer(text):
        if not (token := found[0]).startswith("#"):
            yield token, line
        line += token.count("\n")
