"""Units as a scenario lists them."""

from pydantic import Field

from hotwash.domain.kit import Model, Word


class Force(Model):
    side: Word
    kind: Word = "infantry"
    place: Word | None = None
    strength: int | None = Field(default=None, ge=0)
    name: str | None = None
