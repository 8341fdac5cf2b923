"""VASSAL's HTML as plain text, and its formats, such as `$name$ = $result$`, filled in and read back."""

import re
from collections.abc import Collection, Mapping
from html import unescape

from hotwash.domain import limits

_TAGS = (
    "a|b|big|blockquote|body|br|center|code|div|em|font|h[1-6]|head|hr|html|i|img|li|ol|p|pre|s|small|span|strike|"
    "strong|sub|sup|table|tbody|td|th|thead|tr|tt|u|ul"
)
_TAG = re.compile(rf"</?({_TAGS})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_BREAKS = frozenset({"br", "div", "hr", "li", "p", "td", "th", "tr"})
_ENTITY = re.compile(r"&#?\w{1,10};")
_FIELD = re.compile(r"\$([^$]{1,80})\$")


def resolved(text: str) -> str:
    """Text with its entities as characters."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text) if "&" in text else text


def plain_text(html: str, names: Collection[str] = ()) -> str:
    """Older files put a player's name in bare angle brackets, so only HTML's own tags go, and none that is a name."""

    def dropped(tag: re.Match[str]) -> str:
        return tag[0] if tag[0][1:-1] in names else " " if tag[1].lower() in _BREAKS else ""

    return " ".join(resolved(_TAG.sub(dropped, html)).split())


def fields_of(form: str) -> list[str]:
    return _FIELD.findall(form)


def filled(form: str, values: Mapping[str, str]) -> str:
    """A format with these values in it. A field that has none is left as it is written."""
    parts = _FIELD.split(form[: limits.NOTE_LENGTH])
    text = ""
    for index, part in enumerate(parts):
        text += values.get(part, f"${part}$") if index % 2 else part
        if len(text) > limits.NOTE_LENGTH:  # formats hold each other's results, and could double at every level
            return text[: limits.NOTE_LENGTH]
    return text


def read_back(form: str, line: str) -> dict[str, str] | None:
    """The values that a format was filled with to make a line, or None if it did not make it."""
    first, *rest = _FIELD.split(form)
    if not line.startswith(first):
        return None
    values, at = {}, len(first)
    for index in range(0, len(rest), 2):
        field, after = rest[index : index + 2]
        end = len(line) - len(after) if index == len(rest) - 2 else line.find(after, at)
        if end < at or not line.startswith(after, end):
            return None
        values[field], at = line[at:end], end + len(after)
    return values


def is_expression(form: str) -> bool:
    """Whether this is a designer's program, which we never run."""
    return form.startswith("{") and form.endswith("}")
