"""Games played by bots, in memory."""

import functools
import itertools

from hotwash.domain import events as ev
from hotwash.domain import openings, registry
from hotwash.domain.bots import Automatic
from hotwash.domain.dice import derive_key
from hotwash.domain.referee import Referee
from hotwash.domain.state import State


@functools.cache
def referee_for(scenario, options=()):
    opening = openings.opening(openings.built_in(scenario), options=options)
    return opening, Referee(opening)


def play_out(scenario, bot="sensible", seed=1, options=(), answers=Automatic):
    """One whole game: its events and its last state. `bot` is a name, or a dict of side to name."""
    opening, referee = referee_for(scenario, tuple(options))
    seats = bot if isinstance(bot, dict) else dict.fromkeys(opening.rulebook.sides, bot)
    keyed = ev.DiceKeyed(seen_by=(), key=derive_key("seed", seed))
    progress = referee.play(State.start(opening), [], answers(referee, seats), [keyed])
    assert progress.refusal is None, f"a bot's answer was refused: {progress.refusal}"
    assert progress.question is None, f"nobody answered {progress.question}"
    return [opening, *progress.events], progress.state


@functools.cache
def generated(scenario, bot="sensible", seed=1, options=()):
    """A game's events, shared between tests."""
    return tuple(play_out(scenario, bot, seed, options)[0])


def source_rules_unused(ruleset, games, bots=("sensible", "random")):
    """The published rules that no event cites in this many games of each scenario by each bot, with every option on."""
    rules = registry.ruleset(ruleset)
    cited = {
        event.rule
        for scenario, bot, seed in itertools.product(rules.scenarios, bots, range(games))
        for event in play_out(scenario, bot, seed, ("all",))[0]
    }
    return sorted(name for name, rule in rules.rulebook.rules.items() if rule.origin == "source" and name not in cited)
