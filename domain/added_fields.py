"""Fields that format 2 added to stored models. Each is written only when used, so older games keep their hashes."""

from typing import Any

from pydantic import BaseModel, Field


def added(default: object, description: str, **constraints: Any) -> Any:
    """A field that is left out of every dump while it has its default."""
    return Field(default=default, description=description, exclude_if=lambda value: value == default, **constraints)


def uses_added(model: BaseModel) -> bool:
    """Whether any of a model's own added fields would be written."""
    fields = type(model).model_fields.items()
    return any(field.exclude_if and not field.exclude_if(getattr(model, name)) for name, field in fields)
