"""Units as a scenario lists them."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from hotwash.domain.kit import BadKey, Model, PlaceName, Word, added


class Force(Model):
    side: Word
    kind: Word = "infantry"
    place: PlaceName | None = None
    strength: int | None = Field(default=None, ge=0)
    name: str | None = None
    picture: str | None = added(None, "The file of its own counter's picture.", min_length=1)


def shared_names(names: Mapping[str, str | None]) -> Iterator[BadKey]:
    """A warning for each unit that has the name of an earlier one."""
    first: dict[str, str] = {}
    for unit, name in names.items():
        if name and (other := first.setdefault(name.casefold(), unit)) != unit:
            yield BadKey(f"units.{unit}.name", f"{other} is called {name} too, so the story has to number them")
