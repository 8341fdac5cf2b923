"""The sides of an imported game, and which player plays each."""

from collections.abc import Iterable, Mapping

from hotwash.adapters.vassal.ids import Ids, slug
from hotwash.adapters.vassal.reading.players import NOBODY, Player
from hotwash.domain.rulebook import Side

UNCLAIMED = "Unclaimed"
"""The side of the pieces that nobody is known to own."""

_KEPT = ("umpire", "all", "none", "spectator")
"""Words that mean something else wherever a side is named."""

_COLOURS = {
    "blue": "#2f5d9e",
    "red": "#a8352c",
    "green": "#3f7a3a",
    "yellow": "#c9a227",
    "purple": "#6b4694",
    "orange": "#c96a1b",
    "brown": "#77553a",
    "black": "#2b2b2b",
    "grey": "#6d7378",
    "gray": "#6d7378",
    "white": "#e8e4da",
}


class Sides:
    """Sides are made as they are first named. A player with no side is a side of their own."""

    def __init__(self, known: Mapping[str, Side]) -> None:
        self.all = dict(known)
        self._ids = Ids([*known, *_KEPT])
        self._named = {side.name.casefold(): key for key, side in known.items()}
        self._played: dict[str, str] = {}

    def seat(self, players: Iterable[Player]) -> None:
        self._played |= {player.name: player.side for player in players if player.side}

    def named(self, name: str) -> str:
        if name.casefold() not in self._named:
            key = self._named[name.casefold()] = self._ids.fresh(slug(name, "side"))
            used = {side.colour for side in self.all.values()}
            spare = [colour for colour in _COLOURS.values() if colour not in used] or list(_COLOURS.values())
            colour = "#8a867a" if name == UNCLAIMED else _COLOURS.get(key) or spare[0]
            self.all[key] = Side(name=name, colour=colour, automatic=name == UNCLAIMED)
        return self._named[name.casefold()]

    def of(self, player: str | None) -> str | None:
        return None if not player or player == NOBODY else self.named(self._played.get(player, player))
