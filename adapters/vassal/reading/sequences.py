"""VASSAL's one way of writing a list as text, which it nests with different delimiters."""

import re
from collections.abc import Iterator
from functools import cache

from hotwash.domain.errors import Refused

ESCAPE = "\x1b"
MOST_NESTED = 1_000
"""Traits on one piece, or commands within commands."""

_MOST_UNWRAPPED = 200_000_000
"""Characters. Each level of nesting is a pass over all that it holds."""

_WHOLE = re.compile(r"[-+]?[0-9]{1,9}")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{0,30})?([eE]-[0-9]{1,3})?")


def split(text: str, delimiter: str) -> list[str]:
    if "\\" + delimiter in text:
        tokens = [token.replace("\\" + delimiter, delimiter) for token in _unescaped(delimiter).split(text)]
    else:
        tokens = text.split(delimiter)
    return [_unquoted(token) for token in tokens] if "'" in text else tokens


def chain(text: str) -> list[str]:
    """The traits of a piece's type or state, outermost first. Each is paired on a tab with all the rest."""
    links: list[str] = []
    work = 0
    while tab := _unescaped("\t").search(text):
        work += len(text)
        _check_depth(len(links), work)
        links.append(_unquoted(text[: tab.start()].replace("\\\t", "\t")))
        text = _unquoted(text[tab.end() :].replace("\\\t", "\t"))
    return [*links, text]


def flattened(text: str) -> Iterator[str]:
    """The single commands of a compound one, in order."""
    waiting, work = [(text, 0)], 0
    while waiting:
        token, depth = waiting.pop()
        if ESCAPE in token:
            work += len(token)
            _check_depth(depth, work)
            waiting.extend((part, depth + 1) for part in reversed(split(token, ESCAPE)))
        else:
            yield token


def whole(text: str | None, default: int = 0) -> int:
    """A number, without raising: the error would quote the text, and the text may be a password."""
    return int(text) if text and _WHOLE.fullmatch(text) else default


def decimal(text: str | None, default: float = 0) -> float:
    return float(text) if text and _DECIMAL.fullmatch(text) else default


def numbers(text: str) -> tuple[int, ...]:
    """Whole numbers on commas, or nothing if the text is anything else."""
    parts = [part.strip() for part in text.split(",")]
    return tuple(map(int, parts)) if all(map(_WHOLE.fullmatch, parts)) else ()


class Fields:
    """A sequence read by position. Older files stop short, so any field may be missing."""

    def __init__(self, text: str, delimiter: str) -> None:
        self.all = split(text, delimiter)

    def text(self, index: int, default: str = "") -> str:
        return self.all[index] if 0 <= index < len(self.all) else default

    def whole(self, index: int, default: int = 0) -> int:
        return whole(self.text(index), default)

    def flag(self, index: int) -> bool:
        return self.text(index) == "true"

    def optional(self, index: int) -> str | None:
        text = self.text(index, "null")
        return None if text == "null" else text

    def listed(self, index: int) -> tuple[str, ...]:
        return tuple(split(self.text(index), ",")) if self.text(index) else ()


@cache
def _unescaped(delimiter: str) -> re.Pattern[str]:
    # With the delimiter first, the search skips from one to the next.
    return re.compile(rf"{re.escape(delimiter)}(?<!\\.)", re.DOTALL)


def _unquoted(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] == "'" else token


def _check_depth(depth: int, work: int) -> None:
    if depth > MOST_NESTED or work > _MOST_UNWRAPPED:
        raise Refused("Its pieces or commands are nested far deeper than any game's. Ask for another copy.")
