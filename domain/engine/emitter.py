"""Writing the log: each event gets its cause, rule and audience, and a re-run step is held to what was logged."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from mypy_extensions import mypyc_attr

from hotwash.domain.errors import Interrupt
from hotwash.domain.events import DiceKeyed, Event, Input, ReadingChanged, RulesChanged, StepEnded, same_facts
from hotwash.domain.model import Audience
from hotwash.domain.state import State

P = ParamSpec("P")
R = TypeVar("R")
AnyEmitter = TypeVar("AnyEmitter", bound="Emitter")


@mypyc_attr(native_class=False)
class Diverged(Interrupt):
    """The rules do not do what the log says that they did."""

    def __init__(self, n: int, recorded: Event, expected: Event | str) -> None:
        super().__init__(f"event {n} is {recorded!r}, but the rules give {expected!r}")
        self.n, self.recorded, self.expected = n, recorded, expected


class Emitter:
    """Applies and collects events. While logged events remain in `script`, each new one must match the next."""

    def __init__(self, state: State, logged: Iterable[Event] = ()) -> None:
        self.state = state
        self.events: list[Event] = []
        """Everything emitted so far, the logged events included."""
        self.script = deque(logged)
        """Logged events that the rules have yet to come to."""
        self.on_input: Callable[[Any, Input], None] | None = None
        """Called with this emitter and an input, when the log has one."""
        self.on_new_rules: Callable[[Any], None] | None = None
        """Called with this emitter, once a change of rules has been applied."""
        self.step_start = 0
        self.actor: str | None = None
        self.cause: int | None = None
        self.rule: str | None = None
        self.audience: Audience = None

    def emit(self, event: Event) -> int:
        """Apply an event, add it to the log, and return its number."""
        if not self.script:
            self.state.apply(event)
            self.events.append(event)
            return self.state.n
        n = self.record(event)
        self.take_inputs()
        return n

    def record(self, event: Event) -> int:
        # A branch can fork anywhere, even among an edit's consequences, and log its new key, reading or rules there.
        while (
            self.script
            and isinstance(self.script[0], DiceKeyed | ReadingChanged | RulesChanged)
            and self.script[0] is not event
        ):
            self.record(self.script[0])
        if self.script:
            if not same_facts(self.script[0], event):
                if isinstance(self.script[0], StepEnded):
                    # If an edit has made this event impossible, that is what ended the step the first time too.
                    self.state.copy().apply(event)
                raise Diverged(self.state.n + 1, self.script[0], event)
            event = self.script.popleft()
        self.state.apply(event)
        self.events.append(event)
        if self.on_new_rules and event.type == "rules_changed":
            self.on_new_rules(self)
        return self.state.n

    def take_inputs(self) -> bool:
        """Apply the inputs that come next in the log. They land before the rules look at the state again."""
        handle, taken = self.on_input, False
        # While an edit is being applied, its own consequences must come before any later input.
        self.on_input = None
        try:
            while handle and self.script and isinstance(event := self.script[0], Input):
                handle(self, event)
                taken = True
        finally:
            self.on_input = handle
        return taken

    def cite(self, rule: str) -> None:
        """What follows is done under this rule."""
        self.rule = rule

    def because(self, n: int, rule: str | None = None) -> None:
        """What follows is caused by event `n`."""
        self.cause, self.rule = n, rule or self.rule

    @contextmanager
    def secretly(self, *sides: str) -> Iterator[None]:
        """Only these sides see the choices, rolls, rulings, new units and markers inside this block."""
        before, self.audience = self.audience, sides
        try:
            yield
        finally:
            self.audience = before

    def end_step(self, ending: StepEnded) -> None:
        if self.script:
            self.record(ending)
        else:
            self.emit(ending)
        self.step_start = len(self.events)
        self.actor = self.cause = self.rule = self.audience = None

    def witnesses(self) -> Audience:
        """Who has seen anything of this step. For the others it never happened."""
        if len(self.events) > self.step_start and self.events[-1].seen_by is None:
            return None
        sides: set[str] = set()
        for event in self.events[self.step_start :]:
            if event.seen_by is None:
                return None
            sides.update(event.seen_by)
        return tuple(sorted(sides))


def procedure(rule: Callable[Concatenate[AnyEmitter, P], R]) -> Callable[Concatenate[AnyEmitter, P], R]:
    """Mark a rule that others call. When it returns, the caller's cause and rule are in force again."""

    @wraps(rule)
    def run(table: AnyEmitter, /, *args: P.args, **kwargs: P.kwargs) -> R:
        cause, cited = table.cause, table.rule
        outcome = rule(table, *args, **kwargs)
        table.cause, table.rule = cause, cited
        return outcome

    return run
