"""What the bot has worked out in one position. An order is several questions, and each needs the same sums."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar

from hotwash.domain.kit import State
from hotwash.domain.rulesets.homebrew.gamefile import GameFile

MOST_EFFORT = 20_000
"""Rolls and effects that are weighed for one answer, however a file's tables branch. The rest count for nothing."""


class Memory:
    def __init__(self, game: GameFile, position: object) -> None:
        self.game, self.position = game, position
        self.effort = 0
        self.worths: dict[Hashable, float] = {}
        self.best_places: dict[Hashable, tuple[float, str]] = {}

    @property
    def exhausted(self) -> bool:
        return self.effort > MOST_EFFORT


MEMORY: ContextVar[Memory] = ContextVar("memory")


def remembering(view: State, game: GameFile, answer: Callable[[], str]) -> str:
    """The answer that an empty memory would give, so that a reopened game plays on in the same way."""
    position, last = _position(view), MEMORY.get(None)
    if last and last.game is game and not last.exhausted and last.position == position:
        word = answer()
        if not last.exhausted:
            return word
    MEMORY.set(Memory(game, position))
    return answer()


def _position(view: State) -> object:
    """All that a formula or the bot can read."""
    units = [(u.id, u.side, u.kind, u.place, u.strength, u.traits, u.seen_by) for u in view.units.values()]
    agreed = view.opening.options, dict(view.readings)
    return view.viewer, view.turn, view.phase, units, dict(view.vp), dict(view.markers), agreed
