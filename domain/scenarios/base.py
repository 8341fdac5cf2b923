"""What every scenario has. A rule set subclasses this with its forces, tables and house numbers."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from pydantic import Field

from hotwash.domain.errors import BadKey
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.schema import Chart
from hotwash.domain.model import Model, Word
from hotwash.domain.rulebook import Rulebook


class Scenario(Model):
    """Check it with pydantic validators that raise `BadKey`. Keep what is worked out from it in cached properties."""

    ruleset: Word
    name: Word
    title: str = Field(min_length=1)
    briefing: str = ""
    turns: int | None = Field(default=None, ge=1, le=10_000, description="The turn limit.")
    readings: dict[Word, Word] = Field(default={}, description="Readings other than the defaults.")
    options: tuple[Word, ...] = Field(default=(), description="Optional rules that are always on.")

    def chart(self) -> Chart:
        """The map, as the scenario gives it or as the rule set draws it from the scenario."""
        raise NotImplementedError

    def rulebook(self, printed: Rulebook) -> Rulebook:
        """The rule set's rulebook, with whatever this scenario adds to it."""
        return printed

    def unit_pictures(self) -> Iterable[str]:
        """The files that single units may name in their `_picture` trait, to be stored with the game."""
        return ()

    def errors(self) -> Iterable[BadKey]:
        """What keeps it from being played. Unlike a validator, this can name several keys at once."""
        return ()

    def warnings(self) -> Iterable[BadKey]:
        """What `check` should point out, though the scenario can be played."""
        return ()

    def fixed_keys(self) -> Iterable[str]:
        """Its own keys that settle the map, the phases or the forces, and so are not offered for a ruling to change."""
        return ()

    def can_be_won(self) -> bool:
        """False if it gives bots nothing to play for."""
        return True

    def is_order(self, topic: str, word: str) -> bool:
        """False for an answer that reports the real table or keeps the books. No search judges or tries those."""
        return True

    def bot_caveat(self) -> str | None:
        """Why bots' games of this scenario say little about people's, if that is so."""
        return None

    @cached_property
    def board(self) -> Map:
        return Map(self.chart())


S = TypeVar("S", bound=Scenario)
