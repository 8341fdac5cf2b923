"""Making and holding many events cheaply."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar, cast

from pydantic import BaseModel

P = ParamSpec("P")
M = TypeVar("M", bound=BaseModel)

_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)
_NOT_KEPT: set[str] = set()


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the cycle collector. Events form no cycles, and it would search them all again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def unchecked(model: Callable[P, M]) -> Callable[P, M]:
    """A frozen model's constructor without its validation, at a third of the cost. `model_construct` costs more.

    The type checker still sees every call, and types are checked again when an event is stored.
    """
    kind = cast(type[M], model)
    blank = {name: field.default for name, field in kind.model_fields.items()}

    def make(**values: Any) -> M:
        made = object.__new__(kind)
        _set_values(made, blank | values)
        _set_given(made, _NOT_KEPT)
        _set_extra(made, None)
        _set_private(made, None)
        return made

    return cast(Callable[P, M], make)


def slim(model: BaseModel) -> None:
    """Drop pydantic's note of which fields were given. Nothing here reads it, and it is half an event's size."""
    _set_given(model, _NOT_KEPT)
