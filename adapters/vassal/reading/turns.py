"""The turn in words: from a tracker's state and the module, or failing that from the report beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hotwash.adapters.vassal.reading.commands import Chat, SetTurn, Step
from hotwash.adapters.vassal.reading.module import Module, Tracker
from hotwash.adapters.vassal.reading.text import fields_of, filled, is_expression, plain_text

_UPDATED = re.compile(r"turn updated from (.{1,200}?) to (.{1,200})", re.IGNORECASE)
_VASL = re.compile(r"\* New: (.{0,60}?Turn ([0-9]{1,4})\b.{0,60}?) \*")


@dataclass(frozen=True)
class Turn:
    name: str
    number: int | None
    tracker: str = ""
    """A module may have several, such as one for the weather."""


class TurnReader:
    def __init__(self, module: Module | None, start: Step, steps: tuple[Step, ...]) -> None:
        self._trackers = {key: each for each in (module.trackers if module else ()) for key in (each.name, each.id)}
        self._reported: dict[SetTurn, str] = {}
        states = {command.tracker: command for command in start if isinstance(command, SetTurn)}
        first = list(states.values())
        for step in steps:
            for command in step:
                if isinstance(command, SetTurn):
                    if report := next(filter(None, map(_UPDATED.search, _reports(step))), None):
                        self._reported.setdefault(states.get(command.tracker, command), report[1])
                        self._reported[command] = report[2]
                    states[command.tracker] = command
        self._turns = {command.tracker: self._turn(command) for command in first}
        self.current = next(iter(self._turns.values()), None)

    def read(self, step: Step) -> Turn | None:
        """The new turn, if this step changes it."""
        turns = [self._turn(command) for command in step if isinstance(command, SetTurn)]
        turns = turns or [Turn(new[1], int(new[2])) for new in map(_VASL.fullmatch, _reports(step)) if new]
        changed = [turn for turn in turns if turn != self._turns.get(turn.tracker)]
        self._turns.update({turn.tracker: turn for turn in turns})
        if not changed:
            return None
        self.current = changed[-1]
        return self.current

    def _turn(self, state: SetTurn) -> Turn:
        number = next((part.value for part in state.parts if part.is_counter), None)
        tracker = self._trackers.get(state.tracker)
        name = (_worded(tracker, state) if tracker else None) or self._reported.get(state)
        counted = ".".join(str(part.value + (not part.is_counter)) for part in state.parts)
        return Turn(name or f"Turn {counted}".strip(), number, state.tracker)


def _reports(step: Step) -> Iterator[str]:
    return (chat.text for chat in step if isinstance(chat, Chat) and chat.player is None)


def _worded(tracker: Tracker, state: SetTurn) -> str | None:
    levels = tracker.levels
    words = {f"level{number}": "" for number in range(1, 16)}
    for number, part in enumerate(state.parts, 1):
        if part.level >= len(levels):
            return None
        level = levels[part.level]
        if not part.is_counter and not 0 <= part.value < len(level.names):
            return None
        value = str(part.value) if part.is_counter else level.names[part.value]
        words[f"level{number}"], levels = _filled(level.format, {"value": value}), level.levels
    return plain_text(_filled(tracker.format, words).replace("\\n", " ").replace("\\t", " "))


def _filled(form: str, values: dict[str, str]) -> str:
    """A format that needs more than these values gives way to the values themselves."""
    if is_expression(form) or not all(name in values for name in fields_of(form)):
        return " ".join(values.values())
    return filled(form, values)
