"""Catching a rule or a bot that changes the state without an event."""

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Choice, Chosen
from hotwash.domain.engine.referee import Referee
from hotwash.domain.state import State
from hotwash.replays.play.answering import seed_key
from hotwash.replays.play.unlogged import differences


class _WatchedState(State):
    """A state that is compared, before each event, with a second one that no rule can reach."""

    __slots__ = ("folded",)
    folded: State

    def apply(self, event: ev.Event) -> None:
        self.check("A rule")
        self.folded.apply(event)
        State.apply(self, event)

    def check(self, culprit: str) -> None:
        if change := next(differences(self, self.folded), None):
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
