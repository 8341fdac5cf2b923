"""Making many events quickly."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar, cast

from pydantic import BaseModel

P = ParamSpec("P")
M = TypeVar("M", bound=BaseModel)


@contextmanager
def bulk() -> Iterator[None]:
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
    every_field = set(blank)
    set_values, set_given, set_extra, set_private = (
        vars(BaseModel)[slot].__set__
        for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
    )

    def make(**values: Any) -> M:
        made = object.__new__(kind)
        set_values(made, blank | values)
        set_given(made, every_field)
        set_extra(made, None)
        set_private(made, None)
        return made

    return cast(Callable[P, M], make)
