"""Play that changes the state without an event is never written."""

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.errors import Refused
from hotwash.replays.play import answering


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda state: setattr(state.units["red-1"], "strength", 99), "the strength of red-1"),
        (lambda state: state.units["red-1"].traits.update(pinned=True), "the traits of red-1"),
        (lambda state: state.vp.update(red=7), "state.vp"),
    ],
)
def test_a_change_without_an_event_is_refused_and_leaves_no_trace(monkeypatch, change, named):
    log = new_log()
    answering.do(log, log.line(), "move blue-1 c3 move blue-1 c4 " * 15)
    rows, before, roll = log.rows(), repr(log.line().state().units), Automatic.roll

    def careless(self, question, state):
        change(state)
        return roll(self, question, state)

    monkeypatch.setattr(Automatic, "roll", careless)
    with pytest.raises(Refused, match=f"changed {named}.* without an event"):
        answering.do(log, log.line(), "roll blue d6 roll")
    assert (log.rows(), repr(log.line().state().units)) == (rows, before)
