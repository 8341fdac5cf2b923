"""Catching a rule or a bot that changes the state without an event."""

from collections.abc import Iterator, Mapping
from dataclasses import fields

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Choice, Chosen
from hotwash.domain.engine.referee import Referee
from hotwash.domain.state import State, Unit
from hotwash.replays.play.answering import seed_key


class _WatchedState(State):
    """A state that is compared, before each event, with a second one that no rule can reach."""

    __slots__ = ("folded",)
    folded: State

    def apply(self, event: ev.Event) -> None:
        self.check("A rule")
        self.folded.apply(event)
        State.apply(self, event)

    def check(self, culprit: str) -> None:
        if change := next(_differences(self, self.folded), None):
            raise AssertionError(f"{culprit} changed {change} without an event. Make every change through the table")


class _WatchedBots(Automatic):
    def choose(self, question: Choice, state: State) -> Chosen:
        assert isinstance(state, _WatchedState)
        state.check("A rule")
        chosen = super().choose(question, state)
        state.check(f"The bot in {self._sensible.__module__}, asked {question.prompt!r},")
        return chosen


def check_only_events_change_the_state(opening: ev.GameStarted, referee: Referee, bot: str, seed: int = 1) -> None:
    """Play a game. The failure names what changed, and the line of the rules that came next."""
    state = _WatchedState.start(opening)
    assert isinstance(state, _WatchedState)
    state.folded = State.start(opening)
    table = referee.table(state, _WatchedBots(referee, dict.fromkeys(opening.rulebook.sides, bot)), seed_key(seed))
    while not state.over:
        referee.step(table)


_PARTS = [field.name for field in fields(State) if field.name != "opening"]


def _differences(live: State, folded: State) -> Iterator[str]:
    for part in _PARTS:
        ours, theirs = getattr(live, part), getattr(folded, part)
        if ours == theirs:
            continue
        if not isinstance(ours, Mapping):
            yield f"state.{part}"
            continue
        for name in {**ours, **theirs}:
            now, before = ours.get(name), theirs.get(name)
            if isinstance(now, Unit) and isinstance(before, Unit):
                changed = (
                    field.name for field in fields(Unit) if getattr(now, field.name) != getattr(before, field.name)
                )
                yield from (f"the {field} of {name}" for field in changed)
            elif now != before:
                yield f"state.{part}[{name!r}]"
