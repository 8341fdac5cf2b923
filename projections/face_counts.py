"""How often each face came up: by side, by player, and by player and button."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from hotwash.domain.engine.rolls import owners
from hotwash.domain.events import DiceRolled, GameStarted
from hotwash.projections import statistics
from hotwash.projections.phrases import rule_title

Fairness: TypeAlias = Literal["too-few", "fair", "suspect"]


class Faces(TypedDict):
    """How often each face came up on some dice of one size."""

    sides: int
    rolls: int
    counts: list[int]
    average: float
    chi2: float
    p: float
    verdict: Fairness
    text: str


class DieLuck(Faces):
    """One side's dice of one size and source."""

    side: str
    source: str


class PlayerLuck(Faces):
    """One person's dice of one size: all of them, or those of one button."""

    player: str
    button: str | None
    games: int


class Rolls(NamedTuple):
    """One game's rolls: those `kept` on a line, and those that were taken back."""

    opening: GameStarted
    kept: Sequence[DiceRolled]
    undone: Sequence[DiceRolled] = ()


def by_side(rolls: Iterable[DiceRolled]) -> list[DieLuck]:
    thrown: dict[tuple[str, int, str], Counter[int]] = defaultdict(Counter)
    for roll in rolls:
        for side, sides, face in zip(owners(roll), roll.sizes, roll.faces, strict=True):
            thrown[side, sides, roll.source][face] += 1
    return [
        {"side": side, "source": source, **_faces(sides, faces)}
        for (side, sides, source), faces in sorted(thrown.items())
    ]


def by_player(games: Sequence[Rolls], *, by_button: bool) -> list[PlayerLuck]:
    thrown: dict[tuple[str, str, int], Counter[int]] = defaultdict(Counter)
    played: dict[tuple[str, str, int], set[int]] = defaultdict(set)
    spellings: dict[str, str] = {}

    def matched(name: str) -> str:
        return spellings.setdefault(" ".join(name.casefold().split()), name)

    for k, game in enumerate(games):
        for roll in game.kept:
            if roll.player and (roll.rule or not by_button):
                who = matched(roll.player), matched(rule_title(game.opening, roll.rule)) if by_button else ""
                for sides, face in zip(roll.sizes, roll.faces, strict=True):
                    thrown[*who, sides][face] += 1
                    played[*who, sides].add(k)
    return [
        {
            "player": player,
            "button": button or None,
            "games": len(played[player, button, sides]),
            **_faces(sides, faces),
        }
        for (player, button, sides), faces in sorted(thrown.items())
    ]


def _faces(sides: int, faces: Counter[int]) -> Faces:
    counts = [faces[face] for face in range(1, sides + 1)]
    chi2, p = statistics.chi_squared(counts) if any(counts) else (0.0, 1.0)
    return {
        "sides": sides,
        "rolls": faces.total(),
        "counts": counts,
        "average": statistics.mean(faces)["mean"],
        "chi2": chi2,
        "p": p,
        "verdict": "too-few",
        "text": "",
    }
