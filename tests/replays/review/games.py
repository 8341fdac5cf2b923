"""Small games for the review's tests, whose every expectation can be worked out by hand."""

import dataclasses

from hotwash.domain import registry
from tests.replays.whatif import wager


def covers(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


def event_of(line, **fields):
    return next(n for n, e in enumerate(line.events, 1) if fields.items() <= e.model_dump().items())


def steady(found):
    return found | {"seconds": 0}


def bot_folds_when(monkeypatch, tempted, **kind):
    """The wager, with a bot that folds in the views that tempt it."""

    def sensible(view, scenario, question, whim):
        return "fold" if question.topic == "bet" and tempted(view) else wager.sensible(view, scenario, question, whim)

    rules = dataclasses.replace(wager.rules(**kind), sensible=sensible)
    monkeypatch.setattr(registry, "ruleset", lambda name: rules)
