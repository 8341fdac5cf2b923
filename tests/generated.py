"""Games played by bots, in memory."""

import functools

from hotwash.domain import events as ev
from hotwash.domain import openings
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
