"""Adds to a game's rulebook the sides, phases and dice buttons that a log is the first to name."""

import re

from hotwash.adapters.vassal.ids import Ids, slug
from hotwash.adapters.vassal.reading.turns import Turn
from hotwash.adapters.vassal.sides import Sides
from hotwash.domain import events as ev
from hotwash.domain.engine.emitter import Emitter
from hotwash.domain.rulebook import SETUP, Rule
from hotwash.domain.state import State

PLAY = "Play"
"""The phase of a turn that has no parts."""

_BUTTON = "A dice button of the module. Nothing in a log proves that its dice were really rolled."


class Book(Emitter):
    """An emitter that first logs whatever names an event needs."""

    def __init__(self, state: State, sides: Sides) -> None:
        super().__init__(state)
        self._sides = sides
        book = state.opening.rulebook
        self._ids = Ids([SETUP, *book.phases, *book.rules])
        self._phases = {name: key for key, name in book.phases.items()}
        self._buttons = {rule.title: key for key, rule in book.rules.items() if rule.text == _BUTTON}

    def emit(self, event: ev.Event) -> int:
        if not self._sides.all.keys() <= self.state.opening.rulebook.sides.keys() and not isinstance(
            event, ev.StepImported
        ):
            new = {key: side for key, side in self._sides.all.items() if key not in self.state.opening.rulebook.sides}
            super().emit(ev.RulebookExtended(sides=new))
        return super().emit(event)

    def phase(self, turn: Turn | None) -> str:
        """The id of the part of a turn that its name gives after its number: Red, in `Turn 2 Red`."""
        name = turn.name if turn else ""
        if turn and turn.number is not None:
            name = re.sub(rf"(?i)^(game )?(turn)?\W*{turn.number}\b\W*", "", name)
        name = name.strip() or PLAY
        if name not in self._phases:
            self._phases[name] = self._ids.fresh(slug(name, "phase"))
            self.emit(ev.RulebookExtended(phases={self._phases[name]: name}))
        return self._phases[name]

    def button(self, name: str) -> str:
        """The id of the rule that a button's rolls cite."""
        name = name.strip() or "Dice"
        if name not in self._buttons:
            self._buttons[name] = self._ids.fresh(slug(name, "dice"))
            rule = Rule(title=name, origin="house", text=_BUTTON, tells=f"{{unit}} rolls {name}")
            self.emit(ev.RulebookExtended(rules={self._buttons[name]: rule}))
        return self._buttons[name]
