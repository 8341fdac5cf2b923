"""Who may take an action, and against whom."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from hotwash.domain.kit import Objection, State, Unit
from hotwash.domain.rulesets.homebrew import hiding
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import BETWEEN, Game, GameFile
from hotwash.domain.rulesets.homebrew.language.effects import THEIRS
from hotwash.domain.rulesets.homebrew.language.formulas import Formula, formula, number
from hotwash.domain.rulesets.homebrew.resolution import Resolution
from hotwash.domain.rulesets.homebrew.schema import each
from hotwash.domain.rulesets.homebrew.units import enemies, note_order, orders_this, set_trait

GO = "go"
TARGETED = "_targeted"
_OF_THE_TARGET = frozenset({*BETWEEN, *THEIRS, "terrain"})


@lru_cache(maxsize=1024)
def _needs_target(condition: Formula) -> bool:
    return any(name.partition(".")[0] in _OF_THE_TARGET for name in condition.names)


class Eligibility:
    """Who may take one action and against whom, as things stand for one side."""

    def __init__(self, state: State, game: GameFile, name: str, side: str) -> None:
        self.state, self.game, self.name, self.rule = state, game, name, game.actions[name]
        self.aimed = game.aims[name] != "none"
        self.stamp = f"{state.turn} {state.phase} {name}"
        self._by = each(self.rule.by) if self.rule.by else ()
        self._when = formula(self.rule.when)
        self._when_aimed = self.aimed and _needs_target(self._when)
        most = self.rule.range if self.rule.range is not None or self.rule.sight else 1
        self._range = most if most is None or isinstance(most, str) else number(most)
        friendly = game.aims[name] == "friend"
        self._others = (state.units_of(side) if friendly else enemies(state, side)) if self.aimed else []

    def bars(self, unit: Unit) -> bool:
        """Whether the action is for other kinds or sides."""
        return bool(self._by) and unit.kind not in self._by and unit.side not in self._by

    def objection(self, unit: Unit) -> str | None:
        """Why a unit cannot, whatever the target."""
        rule = self.rule
        if self.bars(unit):
            return f"This is only for: {', '.join(self._by)}."
        if rule.once and self.name in orders_this(self.state, unit, rule.once):
            return f"{unit.name} may do this only once a {rule.once}."
        if not self._when_aimed and not self._when(Facts.of(self.state, self.game, unit)):
            return f"{unit.name} may do this only when: {self._when.text}."
        return None

    def able(self, unit: Unit) -> bool:
        if not self.aimed:
            return not self.objection(unit)
        return bool(self._near(unit)) and not self.objection(unit) and next(self.targets(unit), None) is not None

    def targets(self, unit: Unit) -> Iterator[Unit]:
        return (other for other in self._near(unit) if other.id != unit.id and not self.out_of_reach(unit, other))

    def _near(self, unit: Unit, among: Sequence[Unit] | None = None) -> Sequence[Unit]:
        """A quick sifting, for the usual range of 1."""
        others = self._others if among is None else among
        if not (self._range == 1 and self.game.map and unit.place):
            return others
        near = self.game.board.neighbours[unit.place]
        allowed = unit.allowed
        return [other for other in others if other.place in near or other.place == unit.place or other.id in allowed]

    def out_of_reach(self, unit: Unit, target: Unit) -> str | None:
        """Why a unit cannot do it to this target."""
        return (None if target.id in unit.allowed else self._too_far(unit, target)) or self._barred(unit, target)

    def why_not(self, unit: Unit, word: str) -> Objection | None:
        """Why a word is not among a unit's targets."""
        target = self.state.units.get(word)
        if target is None or target.id == unit.id:
            return None
        if target not in self._others:
            # Where only one unit can act it is chosen unasked, so the name of another lands here.
            meant_to_act = target.side == unit.side and target.place and not self.able(target)
            return self.why_unable(target) if meant_to_act else None
        if reason := self._barred(unit, target):
            return Objection(self.name, reason)
        reason = self._too_far(unit, target)
        return Objection(self.name, reason).unless_allowed(unit, target) if reason else None

    def why_unable(self, unit: Unit) -> Objection:
        if reason := self.objection(unit):
            return Objection(self.name, reason)
        others = [other for other in self._others if other.id != unit.id and other.place]
        nearest = min(others, key=lambda other: self.game.ground.distance(unit.at, other.at), default=None)
        cause = nearest and self.out_of_reach(unit, nearest)
        none = Objection(self.name, f"{unit.name} has no target. {cause or ''}".rstrip())
        return none.unless_allowed(unit) if any(not self._barred(unit, other) for other in others) else none

    def _too_far(self, unit: Unit, target: Unit) -> str | None:
        """What the umpire can overrule."""
        game = self.game
        if not (game.map and unit.place and target.place):
            return None
        apart, most = game.ground.distance(unit.place, target.place), self._range
        if isinstance(most, str):
            most = Facts(self.state, game, unit.side, (unit,), (target,)).number(most)
        if most is not None and apart > most:
            return f"{target.name} is {apart} away, and the range is {most:g}."
        if self.rule.sight and not game.ground.sees(unit.place, target.place):
            return f"{unit.name} cannot see {target.name}."
        return None

    def _barred(self, unit: Unit, target: Unit) -> str | None:
        if self.rule.target_once and target.traits.get(TARGETED) == self.stamp:
            return f"{target.name} has already been the target of this in this phase."
        if not (unit.place and target.place):
            return f"{target.name} is not on the map."
        if self._when_aimed:
            facts = Facts(self.state, self.game, unit.side, (unit,), self.defenders(target))
            if not self._when(facts):
                return f"{unit.name} may do this to {target.name} only when: {self._when.text}."
        return None

    def defenders(self, target: Unit) -> list[Unit]:
        """The target, and those stacked with it."""
        stack = [other for other in self._others if other.place == target.place and other.side == target.side]
        return [target, *(other for other in stack if other.id != target.id and self.game.map)]

    def helpers(self, unit: Unit, target: Unit, ready: Sequence[Unit]) -> list[Unit]:
        """Those who could join in."""
        if self.name not in self.game.joint:
            return []
        near = ready if self.state.edited else self._near(target, ready)
        others = (other for other in near if other.id not in (unit.id, target.id) and other.side == unit.side)
        return [other for other in others if not self.out_of_reach(other, target) and not self.objection(other)]


def act(table: Game, name: str, unit: Unit, ready: Sequence[Unit]) -> None:
    eligible = Eligibility(table.state, table.scenario, name, unit.side)
    attackers, target = [unit], None
    if eligible.aimed:
        with hiding.discreetly(table, unit.side):
            prompt, why_not = f"What is the target of {unit.name}?", partial(eligible.why_not, unit)
            target = table.pick(name, unit, "target", prompt, eligible.targets(unit), why_not=why_not)
            helpers = eligible.helpers(unit, target, ready)
            while helpers and (joins := table.pick(name, unit, "join", "Who joins in?", helpers, or_else=_GO_AHEAD)):
                attackers.append(joins)
                helpers.remove(joins)
    carry_out(Resolution(table), eligible, attackers, target)


def carry_out(resolution: Resolution, eligible: Eligibility, attackers: Sequence[Unit], target: Unit | None) -> None:
    table, side, defenders = resolution.table, attackers[0].side, []
    state, game = table.state, table.scenario
    if target:
        defenders = eligible.defenders(target)
        if game.map and target.side != side:
            defenders += [other for other in state.units_at(target.at) if not other.is_seen_by(side)]
        if target.side != side or any(one.seen_by is None for one in (*attackers, *defenders)):
            for one in (*attackers, *defenders):
                table.reveal(one)
        for one in attackers:
            table.use_allowance(one, target)
    for one in attackers:
        note_order(table, one, eligible.name)
    for one in defenders if eligible.rule.target_once else ():
        set_trait(table, one, TARGETED, eligible.stamp)
    resolution.carry_out(eligible.name, Facts(state, game, side, attackers, defenders))


_GO_AHEAD = (GO, "nobody more")
