"""The keys of a homebrew file that say what to take from its module. None of them reaches the game."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from hotwash.domain.model import Model


class Group(Model):
    """The pieces that pass all its tests. Any other key is given to each of them, as a unit's."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Any] = Field(init=False)

    named: str | tuple[str, ...] = ()
    prototype: str | None = None
    marker: dict[str, str | bool | int | float] = {}
    leave_out: bool = False


class ModuleKeys(Model):
    module: str
    setup: str | None = None
    window: str | None = None
    markers: dict[str, str | Literal[False]] = Field(default={}, description="The stat that each becomes, if any.")
    pieces: tuple[Group, ...] = Field(default=(), max_length=500)
    without: tuple[str, ...] = ()
