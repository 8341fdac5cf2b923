"""The one loop: run the rules step by step, with answers from wherever they come."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Any, Final, Literal, TypeAlias

from mypy_extensions import mypyc_attr

from hotwash.domain import events as ev
from hotwash.domain import limits, registry
from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.emitter import Diverged, procedure
from hotwash.domain.engine.fast_events import gc_paused, unchecked
from hotwash.domain.engine.faults import describe_fault
from hotwash.domain.engine.questions import Answers, Past, Question, Unanswered
from hotwash.domain.engine.table import Table
from hotwash.domain.engine.umpire import END_GAME, read_edit
from hotwash.domain.errors import Illegal, Impossible, Interrupt, Refused
from hotwash.domain.model import plain
from hotwash.domain.rulebook import SETUP
from hotwash.domain.ruleset import GameOver
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.scenarios.loading import scenario_of
from hotwash.domain.state import State

MOST_SCENARIOS = 32
SINK_BATCH: Final = 64
"""Few enough events that they are still in the processor's cache when they are counted and freed."""

Sink: TypeAlias = Callable[[Sequence[ev.Event]], None]

_turn_started: Final = unchecked(ev.TurnStarted)
_phase_started: Final = unchecked(ev.PhaseStarted)
_step_ended: Final = unchecked(ev.StepEnded)


@dataclass(slots=True)
class Progress:
    """How far play got: to an open question, to an answer that was refused, or to the end."""

    events: list[ev.Event]
    """What is new, after the logged events."""
    state: State
    question: Question | None = None
    refusal: Illegal | None = None


@mypyc_attr(native_class=False)
class _Closed(Exception):
    """Raised when an umpire's edit removes a unit of this step or ends its phase."""


class Referee:
    """Runs a game's rules on its scenario.

    Games that nobody will read are quicker if it `explains` no roll, and quicker still with a `sink`. That is handed
    the events a few whole steps at a time, which are not kept. Play returns only the rest, and no question has a past.
    """

    def __init__(self, opening: ev.GameStarted, *, explains: bool = True, sink: Sink | None = None) -> None:
        self._explains, self._sink = explains, sink
        self.rules = registry.ruleset(opening.ruleset)
        self.scenario = scenario_of(opening)
        """The scenario that the game began with."""
        self._first = opening.scenario
        self._others: dict[int, tuple[object, Scenario]] = {}
        """By the identity of their data, which each entry keeps alive."""

    def scenario_in(self, opening: ev.GameStarted) -> Scenario:
        """The scenario of `state.opening`, which a ruling may have changed."""
        data = opening.scenario
        if data is self._first:
            return self.scenario
        if (found := self._others.get(id(data))) is None:
            if len(self._others) >= MOST_SCENARIOS:
                self._others.clear()
            found = self._others[id(data)] = data, scenario_of(opening)
        return found[1]

    def table(self, state: State, answers: Answers, logged: Sequence[ev.Event] = ()) -> Table[Any]:
        """A table at the start of a step. It takes the state over, and will change it."""
        table = Table(state, self.scenario_in(state.opening), answers, logged)
        table.on_input, table.on_new_rules = self._apply_input, self._follow_rules
        table.explains = self._explains
        return table

    def play(
        self,
        start: State,
        logged: Sequence[ev.Event],
        answers: Answers,
        inputs: Sequence[ev.Input] = (),
        until: Callable[[State], bool] | None = None,
    ) -> Progress:
        """Play on from the start of a step, through its logged events and any new inputs, as far as answers last.

        `until` is shown the state after each step, and may end play there.
        """
        table = self.table(start.copy(), answers, [*logged, *inputs])
        try:
            return self._run(table, start, len(logged), until)
        except Diverged:
            actor = table.actor
        # The rules have changed since these events were logged. They stand, and play goes on after them.
        table = self.table(start.copy(), answers)
        for event in logged:
            table.record(event)
        table.actor = actor
        self._end_step(table, "rules-changed")
        table.script.extend(inputs)
        return self._run(table, start, len(logged), until)

    def step(self, table: Table[Any]) -> None:
        """Run one whole step. Raises `Unanswered`, `Illegal` or `Diverged`, or `Impossible` if a rule fails."""
        if table.script:
            self._anticipate_rules(table)
        self._step(table)

    def _anticipate_rules(self, table: Table[Any]) -> None:
        """Run a step under the rules that it adopts half-way, from its start, if what came before them still holds.

        A rule looks its numbers up when it begins, so the roll that a ruling was about would else use the old table.
        """
        logged = list(takewhile(lambda event: event.type != "step_ended", table.script))
        for stop in range(len(logged), 1, -1):
            if isinstance(change := logged[stop - 1], ev.RulesChanged):
                trial = self.table(table.state.copy(), Answers(), logged[:stop])
                with suppress(Interrupt, Impossible, Refused):
                    trial.scenario = scenario = self.scenario_in(change.applied_to(table.state.opening))
                    self._step(trial)
                if not trial.script:
                    table.scenario = scenario
                    return

    def _follow_rules(self, table: Table[Any]) -> None:
        table.scenario = self.scenario_in(table.state.opening)

    def _step(self, table: Table[Any]) -> None:
        closed: Literal["umpire"] | None = None
        try:
            try:
                # An edit between steps is a step of its own, and so is any input once the game is over.
                if not (table.script and table.take_inputs() and (table.state.over or _edited(table))):
                    self._advance(table)
            except GameOver:
                self._finish(table)
        except _Closed:
            closed = "umpire"
        except (Interrupt, Refused):
            raise
        except Exception as fault:
            # An edit may leave a rule half-way through something that no longer makes sense.
            if not (_edited(table) and isinstance(fault, Impossible | LookupError | ValueError)):
                secret = table.state.has_secrets or table.audience is not None
                cause = describe_fault(fault, self.rules.package, secret=secret)
                raise Impossible(f"after event {table.state.n}, {cause}") from fault
            closed = "umpire"
        self._end_step(table, closed)

    @gc_paused()
    def _run(self, table: Table[Any], start: State, logged: int, until: Callable[[State], bool] | None) -> Progress:
        progress = Progress([], table.state)
        sink = self._sink
        table.past = None if sink else Past(start, table.events)
        try:
            idle, state = 0, table.state
            while state.ending is None or table.script:
                questions = table.questions
                self.step(table)
                if until and not table.script and until(state):
                    break
                if sink and len(table.events) > SINK_BATCH and not table.script:
                    sink(table.events[logged:])
                    table.events, table.step_start, logged = [], 0, 0
                idle = idle + 1 if table.questions == questions else 0
                if idle > limits.STEPS_UNASKED or (state.n > limits.EVENTS and not state.over):
                    raise Refused(
                        f"The game has not ended after {state.n:,} events, and Hotwash stops here. "
                        "Play fewer turns at a time, or end it with: umpire end-game."
                    )
        except Unanswered as waiting:
            progress.question = waiting.question
        except Illegal as refusal:
            progress.refusal = refusal
        progress.events = table.events[logged:]
        return progress

    def _advance(self, table: Table[Any]) -> None:
        state = table.state
        if state.ending is not None:
            raise Diverged(state.n + 1, table.script[0], "nothing, as the game is over")
        if table.script and self.rules.imports and isinstance(table.script[0], ev.StepImported):
            while table.script and not isinstance(table.script[0], ev.StepEnded):
                table.emit(table.script[0])
            return
        if not state.phase_over:
            self.rules.step(table)
            return
        phase = None if state.phase == SETUP else self.rules.next_phase(state)
        if phase is None:
            if state.turn and self.rules.end_turn:
                self.rules.end_turn(table)
            if state.opening.turns and state.turn >= state.opening.turns:
                raise GameOver
            table.emit(_turn_started(turn=state.turn + 1))
        table.emit(_phase_started(phase=phase or next(iter(state.opening.rulebook.phases))))

    def _finish(self, table: Table[Any]) -> None:
        table.audience = None
        cause, verdict = table.cause, self.rules.finish(table)
        table.emit(
            ev.GameEnded(cause=cause, result=verdict.result, winner=verdict.winner, objectives=verdict.objectives)
        )

    def _end_step(self, table: Table[Any], closed: Literal["umpire", "rules-changed"] | None) -> None:
        seen_by = table.witnesses()
        if seen_by is None and closed is None:
            table.end_step(_public_ending(table.actor))
        else:
            table.end_step(_step_ended(seen_by=seen_by, actor=table.actor, closed=closed))

    def _apply_input(self, table: Table[Any], event: ev.Input) -> None:
        if not isinstance(event, ev.UmpireEdited):
            n = table.record(event)
            if isinstance(event, ev.DiceKeyed) and event.redeal and self.rules.redeal:
                table.cause = n
                self.rules.redeal(table, event.redeal, Whim(event.key, "redeal"))
                table.cause = table.rule = None
            return
        state, earlier = table.state, table.events[table.step_start :]
        was_over = state.phase_over
        self._edit(table, event)
        if plain(event.words[0]) == END_GAME and not state.over:
            table.cause, table.rule = state.n, None
            raise GameOver
        lost = {e.unit for e in table.events[table.step_start + len(earlier) :] if isinstance(e, ev.UnitRemoved)}
        if earlier and (state.phase_over != was_over or lost & _units_involved(earlier, table.actor)):
            raise _Closed

    def _edit(self, table: Table[Any], event: ev.UmpireEdited) -> None:
        try:
            edit = read_edit(table.state, event.words)
        except Refused as refusal:
            raise Diverged(table.state.n + 1, event, str(refusal)) from None

        @procedure
        def make(table: Table[Any]) -> None:
            audience = table.audience
            table.cause, table.rule, table.audience = table.record(event), None, edit.seen_by
            edit.make(table)
            table.audience = None
            if self.rules.settle:
                self.rules.settle(table)
            table.audience = audience

        make(table)


@lru_cache(maxsize=4096)
def _public_ending(actor: str | None) -> ev.StepEnded:
    """One event in six is a step's end, and they repeat."""
    return ev.StepEnded(actor=actor)


def _edited(table: Table[Any]) -> bool:
    return any(isinstance(event, ev.UmpireEdited) for event in table.events[table.step_start :])


def _units_involved(events: Sequence[ev.Event], actor: str | None) -> set[str | None]:
    """Every unit that has had a part in a step."""
    return {actor} | {getattr(event, field, None) for event in events for field in ("unit", "against", "choice")}
