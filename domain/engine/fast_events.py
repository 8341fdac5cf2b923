"""Making and holding many events cheaply."""

import gc
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ParamSpec, TypeVar, cast

from pydantic import BaseModel

P = ParamSpec("P")
M = TypeVar("M", bound=BaseModel)
T = TypeVar("T", bound=tuple[object, ...])

_set_given = vars(BaseModel)["__pydantic_fields_set__"].__set__
_NOT_KEPT: set[str] = set()

_CONSTRUCTOR = """
def make(*, {names}):
    made = _new(_blank)
    {stores}
    made.__pydantic_fields_set__ = _NOT_KEPT
    made.__pydantic_extra__ = made.__pydantic_private__ = None
    made.__class__ = _kind
    return made
"""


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
    """A frozen model's constructor without its validation, at a fraction of the cost of `model_construct`.

    The type checker still sees every call, and types are checked again when an event is stored.
    """
    kind = cast(type[M], model)
    fields = kind.model_fields
    # Python sets attributes fastest on a class with no `__setattr__` of its own, so each event begins as one of those.
    plain = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__, "__module__": __name__}
    blank = types.new_class("Blank", (BaseModel,), {"defer_build": True}, lambda body: body.update(plain))
    source = _CONSTRUCTOR.format(names=", ".join(fields), stores="; ".join(f"made.{name} = {name}" for name in fields))
    scope: dict[str, Any] = {"_new": object.__new__, "_blank": blank, "_kind": kind, "_NOT_KEPT": _NOT_KEPT}
    exec(source, scope)  # As `dataclasses` does: it holds nothing but the names of the fields.
    make = scope["make"]
    make.__kwdefaults__ = {name: field.default for name, field in fields.items() if not field.is_required()}
    return cast(Callable[P, M], make)


def from_tuple(kind: type[T]) -> Callable[[tuple[object, ...]], T]:
    """A named tuple's constructor that takes all its fields at once, and runs no Python code."""
    return partial(tuple.__new__, kind)


def slim(model: BaseModel) -> None:
    """Drop pydantic's note of which fields were given. Nothing here reads it, and it is half an event's size."""
    _set_given(model, _NOT_KEPT)
