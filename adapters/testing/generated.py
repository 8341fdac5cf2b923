"""Games played by bots, in memory."""

import functools
from collections.abc import Iterable, Mapping

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.dice import derive_key
from hotwash.domain.engine.referee import Referee
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State


@functools.cache
def referee_for(scenario: str, options: tuple[str, ...] = ()) -> tuple[ev.GameStarted, Referee]:
    opening = loading.opening(loading.built_in(scenario), options=options)
    return opening, Referee(opening)


def play_out(
    scenario: str,
    bot: str | Mapping[str, str] = "sensible",
    seed: int = 1,
    options: Iterable[str] = (),
    answers: type[Automatic] = Automatic,
) -> tuple[list[ev.Event], State]:
    """One whole game: its events and its last state. `bot` is a name, or a dict of side to name."""
    opening, referee = referee_for(scenario, tuple(options))
    seats = dict.fromkeys(opening.rulebook.sides, bot) if isinstance(bot, str) else bot
    keyed = ev.DiceKeyed(seen_by=(), key=derive_key("seed", seed))
    progress = referee.play(State.start(opening), [], answers(referee, seats), [keyed])
    assert progress.refusal is None, f"a bot's answer was refused: {progress.refusal}"
    assert progress.question is None, f"nobody answered {progress.question}"
    return [opening, *progress.events], progress.state


@functools.cache
def generated(
    scenario: str, bot: str = "sensible", seed: int = 1, options: tuple[str, ...] = ()
) -> tuple[ev.Event, ...]:
    """A game's events, shared between tests."""
    return tuple(play_out(scenario, bot, seed, options)[0])
