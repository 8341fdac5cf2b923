"""The names that a formula may use, and their values at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hotwash.domain.kit import State, Unit, Value
from hotwash.domain.rulesets.homebrew import facing, initiative
from hotwash.domain.rulesets.homebrew.forces import stat_name
from hotwash.domain.rulesets.homebrew.gamefile import GameFile
from hotwash.domain.rulesets.homebrew.language.formulas import FACTOR, Written, formula, number
from hotwash.domain.rulesets.homebrew.units import BUILT_IN, stat


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, str]:
    head, _, tail = name.removesuffix(FACTOR).partition(".")
    return head, tail


@dataclass(slots=True)
class Facts:
    """Who is doing something to whom. The first of the attackers is `unit`, and of the defenders `target`."""

    state: State
    game: GameFile
    side: str
    attackers: Sequence[Unit] = ()
    defenders: Sequence[Unit] = ()
    known: dict[str, Value] = field(default_factory=dict)
    """The players' answers, and what the dice gave."""

    @classmethod
    def of(cls, state: State, game: GameFile, unit: Unit) -> "Facts":
        return cls(state, game, unit.side, (unit,))

    def value(self, written: Written) -> Value:
        return formula(written)(self) if isinstance(written, str) else written

    def number(self, written: Written) -> float:
        return number(formula(written)(self) if isinstance(written, str) else written)

    def who(self, word: str) -> Sequence[Unit]:
        group = self.attackers if word in ("unit", "attackers") else self.defenders
        return group[:1] if word in ("unit", "target") else group

    def seen_from(self, unit: Unit) -> "Facts":
        """The same moment, with this unit as the one that acts."""
        others = self.defenders if unit in self.attackers else self.attackers
        return replace(self, side=unit.side, attackers=(unit,), defenders=others, known=dict(self.known))

    def __getitem__(self, name: str) -> Value:
        head, tail = _parts(name)
        match head:
            case "unit" | "target":
                group = self.attackers if head == "unit" else self.defenders
                return self._of(group[0], tail) if group else 0
            case "attackers" | "defenders":
                return sum([number(self._of(unit, tail)) for unit in self.who(head)])
            case "terrain" | "own_terrain" | "hexside":
                terrain = self._terrain(head)
                value = (self.game.ground.stat(terrain, tail) if terrain else None) if tail else terrain
                return int(name.endswith(FACTOR)) if value is None or isinstance(value, tuple) else value
            case "option":
                return self.game.ids[f"{head}.{tail}"] in self.state.opening.options
            case "reading":
                return self.state.readings.get(self.game.ids[f"{head}.{tail}"], "")
            case "range":
                places = [group[0].place for group in (self.attackers, self.defenders) if group]
                return self.game.ground.distance(*filter(None, places)) if len(places) == 2 and all(places) else 0
            case "bearing" | "aspect" if self.attackers and self.defenders:
                unit, target = self.attackers[0], self.defenders[0]
                return facing.angle(self.game, *((unit, target) if head == "bearing" else (target, unit)))
            case "initiative":
                return initiative.holder(self.state)
            case "left":
                return sum(tail in (stat_name(unit.kind), stat_name(unit.side)) for unit in self.state.units.values())
            case "turn":
                return self.state.turn
            case "phase":
                return self.state.phase
            case "points":
                return self.state.vp[tail.replace("_", "-") or self.side]
        return self.known.get(name.removesuffix(FACTOR), 0)

    def _of(self, unit: Unit, name: str) -> Value:
        built_in = BUILT_IN.get(name)
        return built_in(self.state, self.game, unit) if built_in else stat(self.game, unit, name)

    def _terrain(self, head: str) -> str:
        """A hexside counts only if every attacker is across one."""
        board = self.game.board
        group = self.attackers if head == "own_terrain" else self.defenders or self.attackers
        place = group[0].place if group else None
        if head != "hexside" or place is None:
            return board.terrain.get(place or "", "")
        crossed = [board.hexsides(unit.place or "", place) for unit in self.attackers]
        return crossed[0][0] if crossed and all(crossed) else ""
