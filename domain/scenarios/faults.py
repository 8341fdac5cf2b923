"""What is wrong with a scenario, key by key, in words for the person who wrote it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from hotwash.domain.errors import BadKey, Refused, suggestion
from hotwash.domain.model import COLOUR, WORD

MOST_TOLD = 20

_CAUSES = {
    "missing": "this key is needed",
    "string_too_short": "this cannot be empty",
}
_SHOULD = "this should be "
_FORMS = {
    "bool_type": "true or false",
    "int_type": "a whole number",
    "float_type": "a number",
    "string_type": "text in quotes",
    "list_type": "a list in [square brackets]",
    "tuple_type": "a list in [square brackets]",
    "dict_type": "keys and values in {curly brackets}",
    "model_type": "keys and values in {curly brackets}",
}
_IN_QUOTES = {"bool_type": "(?i)true|false|yes|no", "int_type": "[+-]?[0-9]+", "float_type": "[+-]?[0-9.]+"}
_PATTERNS = {
    WORD: "ids are lower-case letters, digits and hyphens, beginning with a letter",
    COLOUR: 'a colour is a simple name like "green", or # and six hex digits like "#a0c040"',
}


class Fault(NamedTuple):
    key: str
    """Dotted, or empty if the fault is the whole file's."""
    cause: str

    @classmethod
    def of(cls, error: BadKey) -> "Fault":
        key, _, cause = str(error).partition(": ")
        return cls(key, cause)

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}" if self.key else self.cause


class BadScenario(Refused):
    """A scenario's faults, one to a line of the message."""

    def __init__(self, origin: str, faults: Iterable[Fault]) -> None:
        self.origin, self.faults = origin, list(dict.fromkeys(faults))[:MOST_TOLD]
        super().__init__("\n".join(f"{origin}: {fault}" for fault in self.faults))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.origin, self.faults)


def faults_of(error: ValidationError, model: type[BaseModel], data: object) -> list[Fault]:
    """A value that may have several forms fails once for each. It is told once, by the form that fitted furthest."""
    causes: dict[str, list[str]] = {}
    for details in error.errors()[: 10 * MOST_TOLD]:
        path = _path(details, data)
        raised = details.get("ctx", {}).get("error")
        if isinstance(raised, BadKey):
            key, cause = Fault.of(raised)
            path.append(key)
        elif len(path) > 1 and path[-1] in model.model_fields and _is_stray(details):
            cause = f"if this is the scenario's own {path[-1]}, it goes above the file's first [heading]"
        elif details["type"] == "extra_forbidden":
            nearest = suggestion(path[-1], _keys_beside(model, path[:-1]))
            cause = f"unknown key{nearest and '.' + nearest}"
        else:
            cause = str(raised) if raised else _cause(details)
            if details["type"] == "literal_error" and isinstance(details["input"], str):
                nearest = suggestion(details["input"], details["msg"].split("'")[1::2])
                cause += nearest and f".{nearest}"
        causes.setdefault(".".join(path), []).append(cause)
    return [
        Fault(key, _either(told))
        for key, told in causes.items()
        if not (told[0].startswith(_SHOULD) and any(other.startswith(f"{key}.") for other in causes))
    ]


def _cause(details: ErrorDetails) -> str:
    """The validator's message, without its programmer's words."""
    kind, given, limits = details["type"], details["input"], details.get("ctx", {})
    if kind in _FORMS:
        needless = isinstance(given, str) and re.fullmatch(_IN_QUOTES.get(kind, "(?!)"), given)
        return _SHOULD + _FORMS[kind] + " with no quotes" * bool(needless)
    if kind in ("too_short", "too_long"):
        bound = f"at least {limits['min_length']}" if kind == "too_short" else f"at most {limits['max_length']}"
        return f"this should list {bound}, not {limits['actual_length']}"
    if kind == "missing" and isinstance(details["loc"][-1], int):
        return "the list is too short"
    told = _CAUSES.get(kind) or _PATTERNS.get(limits.get("pattern", ""))
    return told or re.sub("^(Input|String) should", "this should", details["msg"])


def _is_stray(details: ErrorDetails) -> bool:
    """Whether a plain value stands where no such key, or only a table, can."""
    return details["type"] in ("extra_forbidden", "model_type") and isinstance(details["input"], int)


def _either(causes: list[str]) -> str:
    first, *rest = dict.fromkeys(causes)
    return ", or ".join([first, *(cause.removeprefix(_SHOULD) for cause in rest)])


def _path(details: ErrorDetails, data: Any) -> list[str]:
    """An error's location, less the names of the forms that were tried."""
    path: list[str] = []
    for part in details["loc"]:
        if part in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
            data = data[part]
        elif not (details["type"] == "missing" and part is details["loc"][-1]):
            continue
        path.append(str(part))
    return path


def _keys_beside(model: type[BaseModel], path: Sequence[str]) -> list[str]:
    models = [model]
    for part in path:
        if fields := [each.model_fields[part] for each in models if part in each.model_fields]:
            models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return [key for each in models for key in each.model_fields]


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
