"""The table that a rule plays at. A rule asks through it (`choose`, `roll`, `draw`) and records through it."""

from collections.abc import Iterable
from typing import Final, Generic

from hotwash.domain import events as ev
from hotwash.domain.engine.choosing import Choosing
from hotwash.domain.engine.drawing import Drawing
from hotwash.domain.engine.fast_events import unchecked
from hotwash.domain.engine.questions import Answers
from hotwash.domain.engine.rolling import Outcome, Rolling
from hotwash.domain.scenarios.base import S
from hotwash.domain.state import State, Unit

__all__ = ["Outcome", "Table"]

_rule_applied: Final = unchecked(ev.RuleApplied)


class Table(Choosing, Rolling, Drawing, Generic[S]):
    """All that a rule can do: ask, roll, draw, move the pieces, and look up the scenario and what was agreed."""

    def __init__(self, state: State, scenario: S, answers: Answers, logged: Iterable[ev.Event] = ()) -> None:
        super().__init__(state, answers, logged)
        self.scenario = scenario

    def reading(self, name: str) -> str:
        """The reading in force. Look it up when it is used: it can change in the middle of a step."""
        return self.state.readings[name]

    def option(self, name: str) -> bool:
        return name in self.state.opening.options

    def act(self, actor: Unit | str) -> None:
        """Name whose step this is. When the step ends, the actor joins `state.acted`."""
        self.actor = actor.id if isinstance(actor, Unit) else actor

    def apply(self, rule: str, result: str, text: str | None = None, *, unit: Unit | None = None) -> None:
        """Record what a rule decides with no roll of its own. `text` is the story's sentence for it."""
        _, name, audience = self._who(unit or "")
        self.rule = rule
        self.cause = self.emit(
            _rule_applied(cause=self.cause, rule=rule, seen_by=audience, result=result, unit=name, text=text)
        )

    def use_allowance(self, unit: Unit, target: Unit | str) -> bool:
        """Call this once an order has its target. If the umpire allowed it, that is logged and used up: True."""
        aim = target.id if isinstance(target, Unit) else target
        if aim not in unit.allowed or not unit.in_play:
            return False
        name = other.name if (other := self.state.anyone(aim)) else self.state.opening.map.name(aim)
        self.set_allowed(unit, [other for other in unit.allowed if other != aim])
        text = f"By the umpire's allowance, {name} is within sight and range of {unit.name}."
        self.apply(self.rule or "", "allowed", text, unit=unit)
        return True
