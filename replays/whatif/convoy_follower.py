"""A convoy as it follows a later order: some unit calls for it in each turn, and then says where it goes."""

from collections.abc import Sequence

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice
from hotwash.domain.engine.referee import Referee
from hotwash.domain.ruleset import Convoy
from hotwash.domain.state import State
from hotwash.replays.whatif.follower import UNLISTED, VAGUE, Follower
from hotwash.replays.whatif.lookahead import Lookahead
from hotwash.replays.whatif.plan import LaterOrder


def convoys_in(referee: Referee, state: State) -> dict[str, Convoy]:
    listed = referee.rules.convoys
    return {convoy.id: convoy for convoy in listed(state, referee.scenario_in(state.opening))} if listed else {}


class ConvoyFollower(Follower):
    """`unit` is whichever vehicle leads, so the order outlasts the loss of any one."""

    def __init__(self, order: LaterOrder, referee: Referee) -> None:
        super().__init__(order, order.units[0])
        self._referee, self._title = referee, "The convoy"

    def word(self, ahead: Lookahead) -> str | None:
        now, order = ahead.now, self.order
        state, question, convoy = now.state, now.question, self._find(now.state)
        if not (convoy and order.goal and question and question.side == order.side and self._is_active(state)):
            return None
        if self._is_there(state) and not order.on_arrival:
            return None
        if ahead.steers(now, convoy.units[:1]):
            if word := self._way(now, question, convoy.units[0]):
                self._due[state.turn] = True
            return word
        self._note(VAGUE, state, f"{convoy.name} did not move, and no unit could call for it.")
        if word := _call(ahead, question, convoy):
            self._note(UNLISTED, state, f"{convoy.name} was called for, but the dice kept it from moving.")
        return word

    def after_step(self, events: Sequence[ev.Event], state: State) -> None:
        self._find(state)
        super().after_step(events, state)

    def _name(self, state: State) -> str:
        return self._title

    def _find(self, state: State) -> Convoy | None:
        if convoy := convoys_in(self._referee, state).get(self.order.convoy or ""):
            self.unit, self._title = convoy.units[0], convoy.name
        return convoy


def _call(ahead: Lookahead, question: Choice, convoy: Convoy) -> str | None:
    """The call, or the first unit that would be offered it."""
    if question.unit:
        return convoy.call if question.unit in convoy.callers and convoy.call in question.options else None
    for caller in filter(question.options.__contains__, convoy.callers):
        if any(then.question and convoy.call in then.question.options for then in ahead.after(ahead.now, caller)):
            return caller
    return None
