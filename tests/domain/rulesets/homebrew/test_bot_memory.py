from contextvars import Context

import pytest

from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.referee import Referee
from hotwash.domain.rulesets.homebrew.bot import memory
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.replays.play.answering import seed_key


class Forgetful(Automatic):
    def choose(self, question, state):
        return Context().run(super().choose, question, state)


@pytest.mark.parametrize("most_effort", [memory.MOST_EFFORT, 60])
@pytest.mark.parametrize("scenario", ["patrol", "frontier", pytest.param("quatre-bras", marks=pytest.mark.slow)])
def test_the_bot_plays_as_it_would_with_no_memory_even_when_its_effort_runs_out(scenario, most_effort, monkeypatch):
    monkeypatch.setattr(memory, "MOST_EFFORT", most_effort)
    opening = loading.opening(loading.built_in(scenario))
    referee, seats = Referee(opening), dict.fromkeys(opening.rulebook.sides, "sensible")
    remembered, afresh = (
        referee.play(State.start(opening), [], kind(referee, seats), seed_key(1), lambda state: state.turn > 2).events
        for kind in (Automatic, Forgetful)
    )
    assert remembered == afresh
