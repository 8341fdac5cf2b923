"""With no rules there is nothing to play for, so this bot only makes up a plausible log."""

from hotwash.domain.kit import Choice, State, Whim
from hotwash.domain.rulesets.freeform.scenario import Freeform

LAST_TURN = 4
_MIX = ("move", "move", "move", "roll", "roll", "casualty", "points", "end-phase")


def sensible(view: State, scenario: Freeform, question: Choice, whim: Whim) -> str:
    if question.topic != "action":
        return whim.pick(question.options)
    return "end-game" if view.turn > LAST_TURN else whim.pick([word for word in _MIX if word in question.options])
