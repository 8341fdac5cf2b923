"""Whole games on the same seeds, with one thing changed."""

from dataclasses import replace

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.dice import derive_key
from hotwash.domain.engine.referee import Referee
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State

FIGHTING = {"fire", "melee", "call-support"}


class NeverFires(Automatic):
    """The sensible bot, with no order to fire, melee or call a helicopter, and no reaction, since one may be a shot."""

    def choose(self, question, state):
        if question.topic == "action":
            question = replace(question, options=[word for word in question.options if word not in FIGHTING])
        elif question.topic == "reaction":
            question = replace(question, options=["none"])
        return super().choose(question, state)


def games(scenario, seeds, answers=Automatic, values=None, bot="sensible"):
    """Each game's events and last state."""
    opening = loading.opening(loading.varied(loading.built_in(scenario), values or {}))
    referee = Referee(opening)
    for seed in seeds:
        keyed = ev.DiceKeyed(seen_by=(), key=derive_key("seed", seed))
        progress = referee.play(State.start(opening), [], answers(referee, {"us": bot}), [keyed])
        assert progress.state.over, progress.refusal
        yield progress.events, progress.state
