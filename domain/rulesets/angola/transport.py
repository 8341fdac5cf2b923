"""Ways of moving by air or sea, which the optional rules add."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hotwash.domain.kit import Objection, Unit
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.scenario import Game


class Way(NamedTuple):
    """A way of moving other than marching, which an optional rule adds."""

    option: str
    rule: str
    hint: str
    cannot_start: Callable[[Front, Unit], Objection | None]
    places: Callable[[Front, Unit], Iterable[str]]
    """Where it might end, before `cannot_end` rules places out."""
    cannot_end: Callable[[Front, Unit, str], Objection | None]
    carry: Callable[[Game, Front, Unit, str], None]
