"""Units as a scenario lists them."""

from pydantic import Field

from hotwash.domain.kit import Model, PlaceName, Word, added


class Force(Model):
    side: Word
    kind: Word = "infantry"
    place: PlaceName | None = None
    strength: int | None = Field(default=None, ge=0)
    name: str | None = None
    picture: str | None = added(None, "The file of its own counter's picture.", min_length=1)
